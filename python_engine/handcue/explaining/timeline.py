"""A whole recording, replayed under a probe."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from handcue.events import Event
from handcue.explaining.investigator import Investigator, Stage, StageName
from handcue.explaining.misses import Miss
from handcue.explaining.probe import Observation, Probe, Reading
from handcue.frames import SIDES, Frame, Side
from handcue.pictures import Picture
from handcue.stream import Stream


@dataclass
class Timeline:
    """What happened from `start` to `end`, in seconds on the recording's clock."""

    start: float = math.inf
    end: float = -math.inf
    stages: list[Stage] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    misses: list[Miss] = field(default_factory=list)

    @classmethod
    def of(cls, stream: Stream, frames: Iterable[Frame | Picture]) -> "Timeline":
        timeline, investigator = cls(), Investigator(lambda: stream.repertoire)

        def note(seen: Observation) -> None:
            for each in (seen, *investigator.take(seen)):
                if (kept := lists.get(type(each))) is not None:
                    kept.append(each)

        lists: dict[type, list[Any]] = {
            Stage: timeline.stages,
            Reading: timeline.readings,
            Event: timeline.events,
            Miss: timeline.misses,
        }
        stream.probe = Probe(stream, note)
        for frame in frames:
            timeline.start, timeline.end = min(timeline.start, frame.time), max(timeline.end, frame.time)
            stream.feed(frame)
        stream.finish()
        timeline.misses.sort(key=lambda miss: miss.start)
        return timeline

    def between(self, start: float, end: float) -> "Timeline":
        start, end = max(start, self.start), min(end, self.end)
        return Timeline(
            start,
            end,
            self.stages,
            [each for each in self.readings if start <= each.time <= end],
            [each for each in self.events if start <= each.time and each.start <= end],
            [each for each in self.misses if start <= each.end and each.start <= end],
        )

    @property
    def performed(self) -> list[Event]:
        return [each for each in self.events if each.phase == "performed" and each.time <= self.end]

    def spans(self, side: Side) -> Iterator[tuple[float, float, StageName]]:
        changes = [each for each in self.stages if each.hand == side]
        for change, until in zip(changes, [*(each.time for each in changes[1:]), self.end], strict=False):
            if (start := max(change.time, self.start)) < (end := min(until, self.end)):
                yield start, end, change.stage

    def summary(self) -> list[str]:
        """A sentence for each hand that was seen."""
        sentences = []
        for side in SIDES:
            shares: dict[str, float] = defaultdict(float)
            for start, end, stage in self.spans(side):
                shares[stage] += (end - start) / (self.end - self.start)
            if tracked := shares["detector"] + shares["recognizer"]:
                woke = (
                    f"the recognizer was awake for {shares['recognizer']:.0%}"
                    if shares["recognizer"]
                    else "the detector slept throughout: it saw nothing like a built-in gesture"
                )
                sentences.append(f"The {side} hand was tracked for {tracked:.0%} of the time, and {woke}.")
        return sentences or (["No hand was tracked."] if self.stages else [])
