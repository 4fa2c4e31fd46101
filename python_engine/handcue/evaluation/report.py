"""Runs recordings through the engine that serves, and gathers every measure."""

import time
from dataclasses import dataclass

import numpy as np

from handcue.engine import Engine
from handcue.evaluation.live import LiveScores, score_grabs
from handcue.evaluation.segments import Segment, SegmentScores, score_2021, score_2022
from handcue.evaluation.wearers import WEARERS
from handcue.events import Event
from handcue.frames import SIDES
from handcue.labelled import Recording


@dataclass
class Report:
    figures: dict[str, float]
    segments: SegmentScores
    live: LiveScores

    def classes(self) -> dict[str, dict[str, int]]:
        """Each gesture's counts."""
        columns = {
            "true": self.segments.true,
            "segments_matched": self.segments.matched,
            "segments_false": self.segments.false,
            "fired_right": self.live.right,
            "fired_false": self.live.false,
        }
        names = sorted(self.live.true + self.live.false)
        return {name: {heading: counts[name] for heading, counts in columns.items()} for name in names}


def evaluate(engine: Engine, recordings: list[Recording], kind: str) -> Report:
    """Each recording is played alone, frame by frame, as the paper's real-time factor requires."""
    began = time.process_time()
    events = [list(engine.recognize(recording.frames)) for recording in recordings]
    seconds = time.process_time() - began
    report = score(list(zip(recordings, events, strict=True)), kind)
    report.figures["real_time_factor"] = seconds / max(3600 * report.live.hours, 1e-9)
    return report


def f1_lost(engine: Engine, recordings: list[Recording], f1: float) -> dict[str, float]:
    """How far live F1 falls below `f1` for each of `WEARERS`."""
    lost = {}
    for name, wear in WEARERS.items():
        worn = [wear(recording) for recording in recordings]
        events = engine.recognize_together([recording.frames for recording in worn])
        lost[f"f1_lost_{name}"] = f1 - LiveScores.of(zip(worn, events, strict=True)).f1
    return lost


def score(results: list[tuple[Recording, list[Event]]], kind: str) -> Report:
    """Segments are scored as in SHREC 2021 for that set, and as in SHREC 2022 for any other."""
    scorer = score_2021 if kind == "shrec2021" else score_2022
    segments, figures = scorer(pair for result in results for pair in _segments(*result))
    live = LiveScores.of(results)
    return Report(figures | live.summary() | score_grabs(results), segments, live)


def _segments(recording: Recording, events: list[Event]) -> list[tuple[list[Segment], list[Segment]]]:
    """Each hand's true and predicted segments, at the nearest frames."""
    times = np.array([frame.time for frame in recording.frames])

    def segment(name: str, *instants: float) -> Segment:
        return Segment(name, *np.interp(instants, times, np.arange(len(times))).round().astype(int).tolist())

    pairs = []
    for side in SIDES:
        own = [event for event in events if event.kind == "gesture" and event.hand == side]
        performed = [event for event in own if event.phase == "performed"]
        ends = [(event.start, event.end) for event in own if event.end is not None]
        truths = [segment(span.name, span.start, span.end) for span in recording.spans if span.hand == side]
        guesses = [
            segment(event.name, *ended, event.time) for event, ended in zip(performed, ends, strict=True)
        ]
        pairs.append((truths, guesses))
    return pairs
