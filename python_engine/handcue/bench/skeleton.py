"""The shipped model beside the paper's, in this process."""

from collections.abc import Callable
from time import thread_time

import numpy as np

from handcue.bench.workloads import Result, alternate, as_headset
from handcue.engine import Engine
from handcue.frames import SIDES, SKELETON_ROWS, Floats, Side
from handcue.labelled import Recording, Span
from handcue.stretches import stretches

Playlist = list[tuple[Floats, list[bool]]]  # each stretch's windows, and which of them are labelled


def step(recordings: list[Recording]) -> Result:
    """Mean time of one hand's step, on the same windows. Our recognizer wakes when our detector says so."""
    model = Engine().model
    playlist = [
        (
            np.array([window for _, window in steps]),
            _labelled([time for time, _ in steps], recording.spans, "right"),
        )
        for recording in recordings
        for steps in stretches(recording, "right", model.card.rate)
    ]

    def ours() -> None:
        for windows, _ in playlist:
            state = model.fresh_state()
            for window in windows:
                model.step([window], [state])

    return _compare(ours, playlist, 1e6 / sum(len(windows) for windows, _ in playlist), "us")


def stream(recordings: list[Recording]) -> Result:
    """CPU per second of a two-hand stream: our whole pipeline, grabs included, against the model alone."""
    engine, streams = Engine(), as_headset(recordings)
    playlist = []
    for frames, spans in streams:
        for side in SIDES:
            skeletons = np.nan_to_num(np.array([frame.hand(side) for frame in frames])[:, SKELETON_ROWS])
            playlist.append(
                (np.stack([skeletons, skeletons], 1), _labelled([f.time for f in frames], spans, side))
            )

    def ours() -> None:
        for frames, _ in streams:
            list(engine.recognize(frames))

    return _compare(
        ours, playlist, 1e3 / sum(frames[-1].time - frames[0].time for frames, _ in streams), "ms/s"
    )


def _labelled(times: list[float], spans: list[Span], side: Side) -> list[bool]:
    return [any(span.hand == side and span.start <= time <= span.end for span in spans) for time in times]


def _compare(ours: Callable[[], None], playlist: Playlist, scale: float, unit: str) -> Result:
    from handcue.bench.eager import EagerPaper

    paper = EagerPaper()
    prepared = [(paper.prepare(windows), awake) for windows, awake in playlist]

    def baseline() -> None:
        for steps, awake in prepared:
            paper.play(steps, awake)

    def cost(work: Callable[[], None]) -> float:
        began = thread_time()
        work()
        return (thread_time() - began) * scale

    return *alternate(lambda: cost(ours), lambda: cost(baseline)), unit
