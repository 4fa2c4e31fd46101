"""What a user teaches: the takes and their settings, with nothing fitted."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

import numpy as np

from handcue.errors import TeachingError
from handcue.frames import JOINTS, RESTART_SECONDS, SIDES, SKELETON_ROWS, Floats, Frame, skeleton_of

Hands = Literal["auto", "left", "right", "both"]
OtherHand = Literal["either", "mirrored", "same_direction", "off"]
Range = tuple[float, float] | None

MAX_TAKES, MAX_TAKE_SECONDS, MAX_COUNTER_EXAMPLES = 10, 15.0, 20
_FRAME_SECONDS = 0.025  # frames closer than this add nothing


@dataclass(frozen=True)
class Limits:
    """Where a gesture works. The defaults accept anyone, anywhere, at any pace.

    Attributes:
        other_hand: What the hand that did not teach it must do: the mirror image, the same path, either
            of those, or nothing.
        tolerance: Below 1, a performance must be closer to the takes.
        seconds, metres: The range of a motion's duration, and of the index fingertip's travel.
        heading: The range of the body's heading, in degrees anticlockwise from -Z.
    """

    other_hand: OtherHand = "either"
    tolerance: float = 1.0
    seconds: Range = None
    metres: Range = None
    heading: Range = None

    def __post_init__(self) -> None:
        _check_choice("other_hand", self.other_hand, OtherHand)
        if not (isinstance(self.tolerance, int | float) and 0.1 <= self.tolerance <= 3):
            raise TeachingError("`tolerance` must be a number from 0.1 to 3.")
        for key in ("seconds", "metres", "heading"):
            bounds = getattr(self, key)
            if bounds is not None and not (len(bounds) == 2 and -1e6 < bounds[0] <= bounds[1] < 1e6):
                raise TeachingError(f"`{key}` must be null, or the least and the greatest value.")

    def allow(self, heading: float, seconds: float | None = None, metres: float | None = None) -> bool:
        if self.heading and (heading - self.heading[0]) % 360 > self.heading[1] - self.heading[0]:
            return False
        pairs = (self.seconds, seconds), (self.metres, metres)
        return all(bounds[0] <= value <= bounds[1] for bounds, value in pairs if bounds and value is not None)


@dataclass(frozen=True, eq=False)
class Gesture:
    """A pose or motion, defined by its takes. A counter-example is a stretch that must not fire it."""

    name: str
    takes: tuple[list[Frame], ...]
    counter_examples: tuple[list[Frame], ...] = ()
    hands: Hands = "auto"
    limits: Limits = field(default_factory=Limits)

    def __post_init__(self) -> None:
        check_name(self.name)
        _check_choice("hands", self.hands, Hands)
        if not 1 <= len(self.takes) <= MAX_TAKES:
            raise TeachingError(
                f"A gesture needs 1 to {MAX_TAKES} takes, and {self.name!r} has {len(self.takes)}."
            )
        if len(self.counter_examples) > MAX_COUNTER_EXAMPLES:
            raise TeachingError(f"A gesture keeps at most {MAX_COUNTER_EXAMPLES} counter-examples.")

    def refuting(self, stretches: Iterable[list[Frame]]) -> "Gesture":
        """With more counter-examples. The oldest make room."""
        return replace(self, counter_examples=(*self.counter_examples, *stretches)[-MAX_COUNTER_EXAMPLES:])


@dataclass(frozen=True)
class Sequence:
    """Gestures performed in order, the last at most `within` seconds after the first."""

    name: str
    steps: tuple[str, ...]
    within: float = 3.0

    def __post_init__(self) -> None:
        for name in (self.name, *self.steps):
            check_name(name)
        if not 2 <= len(self.steps) <= 16 or self.name in self.steps:
            raise TeachingError(f"The sequence {self.name!r} needs 2 to 16 steps, none of them itself.")
        if not 0 < self.within <= 60:
            raise TeachingError("A sequence's time limit must be over 0 and at most 60 seconds.")


Definition = Gesture | Sequence


def check_name(name: str) -> None:
    if (
        not (isinstance(name, str) and 0 < len(name) <= 64 and name.isprintable())
        or "," in name
        or name != name.strip()
    ):
        raise TeachingError(
            f"{name!r:.80} cannot be a name. Use 1 to 64 printable characters, "
            "with no comma and no space at either end."
        )


def _check_choice(key: str, value: str, choices: object) -> None:
    if value not in get_args(choices):
        raise TeachingError(f"`{key}` must be one of {', '.join(get_args(choices))}.")


def as_take(frames: Iterable[Frame], label: str) -> list[Frame]:
    """The frames as a gesture file keeps them: from time 0, at most 40 a second, to 0.1 mm."""
    take: list[Frame] = []
    first = None
    for frame in frames:
        first = frame.time if first is None else first
        time = round(frame.time - first, 3)
        if not time <= MAX_TAKE_SECONDS:
            raise TeachingError(
                f"{label} is over {MAX_TAKE_SECONDS:g} seconds long. Record one gesture per take."
            )
        if take and (frame.recentered or time < take[-1].time - RESTART_SECONDS):
            raise TeachingError(f"{label} has a recentring or a clock reset in it. Record it again.")
        if not take or time - take[-1].time >= _FRAME_SECONDS:
            left, right = (with_all_joints(skeleton_of(frame.hand(side))) for side in SIDES)
            head = frame.head if frame.head is not None and np.abs(frame.head).max() < 1e4 else None
            take.append(Frame(time, left, right, None if head is None else _rounded(head)))
    return take


def with_all_joints(skeleton: Floats | None) -> Floats | None:
    if skeleton is None:
        return None
    joints = np.full((len(JOINTS), 3), np.nan, np.float32)
    joints[SKELETON_ROWS] = _rounded(skeleton)
    return joints


def _rounded(values: Floats) -> Floats:
    return values.astype(float).round(4).astype(np.float32)
