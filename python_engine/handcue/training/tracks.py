"""Labelled recordings as the model would see them: one right hand on the body's axes, evenly sampled."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from handcue.frames import SIDES, Floats
from handcue.labelled import Recording, Span
from handcue.stretches import stretches
from handcue.vocabulary import mirrored

TRACK_HZ = 50


@dataclass
class Track:
    """An unbroken stretch of one hand: skeletons (N, 20, 3), and its gestures in rows of that array."""

    skeletons: Floats
    spans: list[Span]


def tracks_of(recording: Recording) -> Iterator[Track]:
    for side in SIDES:
        for steps in stretches(recording, side, TRACK_HZ):
            if len(steps) >= TRACK_HZ // 2:
                yield _track(steps, [span for span in recording.spans if span.hand == side])


def _track(steps: list[tuple[float, Floats]], spans: list[Span]) -> Track:
    times = [time for time, _ in steps]
    windows = np.array([window for _, window in steps])
    wrists = windows[:, :, :1]
    path = wrists[0, 0] + np.cumsum(wrists[:, 1] - wrists[:, 0], 0)
    inside = []
    for name, start, end, hand in spans:
        if times[0] < end and start < min(times[-1], end):
            first, last = np.interp([start, end], times, np.arange(len(times))).tolist()
            cut_off = min(0.0, start + 2 / TRACK_HZ - times[0]) * TRACK_HZ
            inside.append(Span(mirrored(name) if hand == "left" else name, first + cut_off, last))
    return Track(windows[:, 1] - wrists[:, 1] + path, inside)
