"""Recordings whose gestures are known, for training and scoring."""

from dataclasses import dataclass
from typing import NamedTuple

from handcue.frames import Frame, Side


class Span(NamedTuple):
    """A gesture from the time of its first frame to the time of its last."""

    name: str
    start: float
    end: float
    hand: Side = "right"


@dataclass
class Recording:
    name: str
    frames: list[Frame]
    spans: list[Span]
