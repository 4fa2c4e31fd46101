"""Scores a video model on labelled clips, through the code that serves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from handcue.errors import RecordingError
from handcue.evaluation.live import NOTHING, LiveScores
from handcue.events import Event
from handcue.frames import Frame
from handcue.labelled import Recording, Span
from handcue.pictures import Picture
from handcue.video.clips import Clip, is_gesture
from handcue.video.footage import Footage, segment_shares
from handcue.video.model import VideoModel


@dataclass
class VideoReport:
    """`live` is empty for a model that has no streaming variant."""

    ranks: list[tuple[str, int]] = field(default_factory=list)  # each clip's label, and its rank
    live: LiveScores = field(default_factory=LiveScores)

    @property
    def figures(self) -> dict[str, float]:
        ranks = np.array([rank for _, rank in self.ranks])
        clips = {"top1": float(np.mean(ranks < 1)), "top5": float(np.mean(ranks < 5))}
        return clips | (self.live.summary() if self.live.true else {})

    def classes(self) -> dict[str, dict[str, int]]:
        """Each class's counts."""
        columns = {
            "true": Counter(label for label, _ in self.ranks),
            "top1_right": Counter(label for label, rank in self.ranks if rank == 0),
        }
        if self.live.true:
            columns |= {"fired_right": self.live.right, "fired_false": self.live.false}
        names = sorted(columns["true"] + self.live.false)
        return {name: {heading: counts[name] for heading, counts in columns.items()} for name in names}


def evaluate(model: VideoModel, clips: Iterable[Clip]) -> VideoReport:
    """No-gesture clips always count against live F1, and toward top-1 only if the model has their class."""
    report, played = VideoReport(), []
    for clip in clips:
        if clip.label in model.card.classes:
            scores = model.classify(np.stack(Footage(clip, model.size).at(segment_shares(model.segments))))
            beaten = np.sum(scores < scores[model.card.classes.index(clip.label)])
            report.ranks.append((clip.label, len(scores) - 1 - int(beaten)))
        elif is_gesture(clip.label):
            raise RecordingError(
                f"{clip.path} is a {clip.label!r}, which {model.path} was not trained on. "
                f"Give it clips of {', '.join(model.card.classes)}."
            )
        if model.streams:
            played.append(play(model, clip.pictures(), clip.label))
    report.live = LiveScores.of(played)
    return report


def play(
    model: VideoModel, pictures: Iterable[Picture], label: str = NOTHING
) -> tuple[Recording, list[Event]]:
    """A take as a stream of its own, in the form that `LiveScores` reads. The whole take is the gesture."""
    stream, times, events = model.stream(), [], []
    for picture in pictures:
        times.append(picture.time)
        events += stream.feed(picture)
    events += stream.finish()
    spans = [Span(label, times[0], times[-1])] if label and is_gesture(label) else []
    recording = Recording(label, [Frame(times[0]), Frame(times[-1])], spans)
    return recording, [event._replace(hand="right") for event in events]  # a span's default hand
