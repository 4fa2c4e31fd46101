"""Measures taught gestures, through the code that serves. docs/figures.md gives the method.

python tools/teaching_figures.py DIR [quest|shrec|video|idle|speed]...
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from itertools import cycle
from pathlib import Path
from statistics import fmean, median

import numpy as np
from numpy.random import Generator

from handcue import Engine, Frame, read_recording, read_source, write_recording
from handcue.bench.workloads import alternate, as_headset
from handcue.datasets import read_set
from handcue.evaluation.live import LiveScores, Results
from handcue.evaluation.wearers import WEARERS
from handcue.eye import joints_of
from handcue.labelled import Recording, Span
from handcue.teaching.fit import Fit
from handcue.teaching.folder import GestureFolder
from handcue.teaching.gesture import Gesture, as_take

DRAWS = 5
MARGIN_SECONDS = 0.3

Takes = Mapping[str, list[list[Frame]]]


def drawn(takes: Takes, count: int, rng: Generator) -> Takes:
    return {name: [each[at] for at in rng.permutation(len(each))[:count]] for name, each in takes.items()}


def gestures(takes: Takes) -> Iterable[Gesture]:
    return (Gesture(name, tuple(as_take(take, name) for take in each)) for name, each in takes.items())


def recognized(takes: Takes, recordings: list[Recording]) -> Results:
    """With just these gestures enabled."""
    engine = Engine()
    for gesture in gestures(takes):
        engine.library.add(Fit(gesture))
    events = engine.recognize_together([recording.frames for recording in recordings], only=takes)
    return zip(recordings, events, strict=True)


def scores(takes: Takes, recordings: list[Recording]) -> LiveScores:
    return LiveScores.of(recognized(takes, recordings))


def report(what: str, values: list[float]) -> None:
    print(f"{what}: mean {fmean(values):.3f} of", *(f"{value:.3f}" for value in values), flush=True)


def quest_takes(root: Path) -> Takes:
    """The eleven gestures that have ten clips or more."""
    listed = {folder.name: sorted(folder.iterdir()) for folder in sorted((root / "quest_clips").iterdir())}
    return {
        name: [list(read_recording(each)) for each in paths] for name, paths in listed.items() if paths[9:]
    }


def as_recordings(clips: Takes, but: Takes) -> list[Recording]:
    """In a folder of single takes, the whole take is the gesture."""
    return [
        Recording(name, clip, [Span(name, clip[0].time, clip[-1].time, "right")] * (name in but))
        for name, each in clips.items()
        for clip in each
        if not any(clip is take for take in but.get(name, ()))
    ]


def quest(root: Path) -> None:
    clips = quest_takes(root)
    for count in (3, 1):
        f1: dict[str, list[float]] = {"": [], ", clips 06 and later only": []}
        for draw in range(2 * DRAWS):
            for part, first in zip(f1, (0, 5), strict=True):
                pool = {name: each[first:] for name, each in clips.items()}
                takes = drawn(pool, count, np.random.default_rng(draw))
                f1[part].append(scores(takes, as_recordings(pool, but=takes)).f1)
        for part, values in f1.items():
            report(f"quest_clips F1, {count} takes{part}", values)


def shrec_takes(root: Path) -> Takes:
    takes: dict[str, list[list[Frame]]] = {}
    for recording in read_set("shrec2022", root / "shrec2022", "training"):
        for name, start, end, _ in recording.spans:
            frames = [f for f in recording.frames if start - MARGIN_SECONDS <= f.time <= end + MARGIN_SECONDS]
            takes.setdefault(name, []).append(frames)
    return dict(sorted(takes.items()))


def shrec(root: Path) -> None:
    takes, test = shrec_takes(root), read_set("shrec2022", root / "shrec2022", "test")
    for wearer, recordings in ("as recorded", test), ("left-handed", list(map(WEARERS["left_handed"], test))):
        results = [scores(drawn(takes, 3, np.random.default_rng(draw)), recordings) for draw in range(DRAWS)]
        for key in ("live_f1", "median_delay_seconds", "idle_triggers_per_hour"):
            report(f"SHREC 2022 {wearer}, 16 gestures, {key}", [each.summary()[key] for each in results])


def video(root: Path) -> None:
    """Takes are training clips with a right hand in 95% of their frames. Either hand's event counts."""

    def tracked(pattern: str) -> Takes:
        return {
            folder.name: [list(joints_of(read_source(path))) for path in sorted(folder.glob("*.mp4"))]
            for folder in sorted((root / "egogestar").glob(pattern))
        }

    good = {
        name: [clip for clip in clips if fmean(frame.right is not None for frame in clip) >= 0.95]
        for name, clips in tracked("train/*").items()
    }
    test = as_recordings(tracked("test/*") | tracked("no_gesture"), but={name: [] for name in good})
    alone, with_idle = [], []
    for draw in range(2 * DRAWS):
        results = recognized(drawn(good, 3, np.random.default_rng(draw)), test)
        results = [(clip, [event._replace(hand="right") for event in events]) for clip, events in results]
        alone.append(LiveScores.of((clip, events) for clip, events in results if clip.spans).f1)
        with_idle.append(LiveScores.of(results).f1)
    report("egogestar F1 from landmarks, 3 takes", alone)
    report("The same with the no-gesture clips", with_idle)


def idle(root: Path) -> None:
    test = read_set("shrec2022", root / "shrec2022", "test")
    for source, takes in ("SHREC 2022", shrec_takes(root)), ("quest_clips", quest_takes(root)):
        rates = []
        for rng in map(np.random.default_rng, range(2 * DRAWS)):
            five = {name: takes[name] for name in rng.permutation(list(takes))[:5].tolist()}
            rates.append(scores(drawn(five, 3, rng), test).summary()["idle_triggers_per_hour"])
        report(f"Idle triggers an hour, five gestures from {source}", rates)


def speed(root: Path) -> None:
    takes, rng = shrec_takes(root), np.random.default_rng(0)
    streams = as_headset(read_set("shrec2022", root / "shrec2022", "test")[:6])

    def cost(engine: Engine) -> float:
        began = time.process_time()
        for frames, _ in streams:
            list(engine.recognize(frames))
        return time.process_time() - began

    for size in (20, 200):
        with tempfile.TemporaryDirectory() as folder:
            many = {f"{name}_{at}": takes[name] for at, name in zip(range(size), cycle(takes))}
            for gesture in gestures(drawn(many, 3, rng)):
                GestureFolder(folder).save(gesture)
            files = [Path(folder, f"{at}.csv") for at in range(3)]
            for file, take in zip(files, takes["circle"], strict=False):
                write_recording(file, take)
            seconds = []
            for _ in range(5):
                began = time.perf_counter()
                command = [sys.executable, "-m", "handcue", "teach", "new", *files, "--gestures", folder]
                subprocess.run(command, check=True, capture_output=True)
                seconds.append(time.perf_counter() - began)
            print(f"Teaching into {size}: first {seconds[0]:.2f} s, median {median(seconds):.2f} s")
            GestureFolder(folder).remove("new")
            taught, plain = Engine(gestures=folder), Engine()
            ours, without = alternate(lambda engine=taught: cost(engine), lambda engine=plain: cost(engine))
            print(f"A two-hand 72 Hz stream with {size}: {ours / without:.2f} times the cost of none")


if __name__ == "__main__":
    for part in (quest, shrec, video, idle, speed):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(Path(sys.argv[1]))
