"""The two SHREC contests' measures, which compare predicted and true stretches of frames."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple


class Segment(NamedTuple):
    """A gesture in frame numbers. `decided` is the last frame that a prediction used."""

    name: str
    start: int
    end: int
    decided: int = 0

    @property
    def length(self) -> int:
        return self.end - self.start

    def overlap(self, other: "Segment") -> int:
        return min(self.end, other.end) - max(self.start, other.start)


Streams = Iterable[tuple[list[Segment], list[Segment]]]  # each stream's true and predicted segments


@dataclass
class SegmentScores:
    """Counts per gesture. Rates are averaged over the gestures that truly occur."""

    true: Counter[str] = field(default_factory=Counter)
    matched: Counter[str] = field(default_factory=Counter)
    false: Counter[str] = field(default_factory=Counter)

    def rate(self, counts: Counter[str]) -> float:
        """Counts of a gesture that the set lacks have no class to go to, so they are spread over all."""
        foreign = sum(count for name, count in counts.items() if name not in self.true)
        return fmean(counts[name] / true for name, true in self.true.items()) + foreign / self.true.total()


def score_2022(streams: Streams) -> tuple[SegmentScores, dict[str, float]]:
    """A prediction matches if it covers half of a true gesture and is at most twice as long."""
    scores, excused = SegmentScores(), Counter[str]()
    delays = defaultdict(list)
    for truths, predictions in streams:
        scores.true.update(truth.name for truth in truths)
        waiting = list(truths)
        for guess in predictions:
            fitting = [
                truth
                for truth in waiting
                if truth.name == guess.name and guess.length <= 2 * truth.length and guess.overlap(truth) > 0
            ]
            match = next((truth for truth in fitting if 2 * guess.overlap(truth) >= truth.length), None)
            if match:
                waiting.remove(match)
                scores.matched[guess.name] += 1
                delays[guess.name].append(guess.decided - guess.start)
            else:
                (excused if fitting else scores.false)[guess.name] += 1
    return scores, {
        "detection_rate": scores.rate(scores.matched),
        "false_positive_rate": scores.rate(scores.false),
        "strict_false_positive_rate": scores.rate(scores.false + excused),
        "jaccard": fmean(
            scores.matched[name] / (true + scores.false[name]) for name, true in scores.true.items()
        ),
        "delay_frames": fmean(map(fmean, delays.values())) if delays else float("nan"),
    }


def score_2021(streams: Streams) -> tuple[SegmentScores, dict[str, float]]:
    """A prediction matches if it covers more than half of a true gesture."""
    scores, tight = SegmentScores(), Counter[str]()
    overlaps = defaultdict(list)
    for truths, predictions in streams:
        scores.true.update(truth.name for truth in truths)
        waiting = list(truths)
        for guess in predictions:
            same = (truth for truth in waiting if truth.name == guess.name)
            if match := next((truth for truth in same if 2 * guess.overlap(truth) > truth.length), None):
                waiting.remove(match)
                scores.matched[guess.name] += 1
                union = max(guess.end, match.end) - min(guess.start, match.start)
                tight[guess.name] += 2 * guess.overlap(match) >= union
            else:
                scores.false[guess.name] += 1
        for name in {segment.name for segment in (*truths, *predictions)}:
            true, predicted = (
                {at for each in side if each.name == name for at in range(each.start, each.end + 1)}
                for side in (truths, predictions)
            )
            overlaps[name].append(len(true & predicted) / len(true | predicted))
    return scores, {
        "detection_rate": scores.rate(scores.matched),
        "detection_rate_iou": scores.rate(tight),
        "false_positive_rate": scores.rate(scores.false),
        "jaccard": fmean(fmean(overlaps[name]) for name in scores.true),
    }
