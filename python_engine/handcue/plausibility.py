"""Mistakes in a recording that parse well and would give wrong events: units, axes and swapped hands."""

from collections.abc import Sequence

import numpy as np

from handcue.frames import JOINTS, SIDES, Floats, Frame, Side

_ENOUGH = 10  # Frames that a verdict needs.
_PALM_METRES = (0.02, 0.4)  # Wrist to middle knuckle: a child's is 0.06, a large adult's 0.11.
_STEP_SECONDS = 1.0
_THUMB_DEPTH = 0.08  # In palm lengths. The thumb's knuckle typically lies 0.23 to the palm's side.

_WRIST, _THUMB, _INDEX, _MIDDLE, _LITTLE = (
    JOINTS.index(name)
    for name in ("wrist", "thumb_proximal", "index_proximal", "middle_proximal", "little_proximal")
)


class Plausibility:
    """Judges the clock and each hand of one recording, until it has seen enough of each."""

    def __init__(self) -> None:
        self._clock_passed = False
        self._sides = list(SIDES)

    def mistake(self, frames: Sequence[Frame]) -> str | None:
        """The likely cause and its remedy if these consecutive frames cannot be right, else None."""
        if not self._clock_passed and len(frames) >= _ENOUGH:
            if found := _wrong_clock(frames):
                return found
            self._clock_passed = True
        for side in self._sides.copy():
            hands = [hand for frame in frames if (hand := frame.hand(side)) is not None]
            if hands and (found := _wrong_unit(np.stack(hands))):
                return found
            if len(hands) >= _ENOUGH:
                if _is_mirror_image(np.stack(hands), side):
                    return _why_mirrored(frames, side)
                self._sides.remove(side)
        return None


def _wrong_clock(frames: Sequence[Frame]) -> str | None:
    step = np.median(np.diff([frame.time for frame in frames]))
    if step < _STEP_SECONDS:
        return None
    unit = "frame numbers" if step == 1 else "milliseconds" if step < 1000 else "microseconds or ticks"
    return f"frames are {step:.3g} apart, so `time` probably holds {unit}. Give it in seconds"


def _palm_lengths(hands: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(hands[:, _MIDDLE] - hands[:, _WRIST], axis=1)
    return lengths


def _wrong_unit(hands: Floats) -> str | None:
    palm = np.median(_palm_lengths(hands))
    if _PALM_METRES[0] <= palm <= _PALM_METRES[1]:
        return None
    if 5 <= palm <= 20:
        remedy = "The file is probably in centimetres: divide positions by 100"
    elif 50 <= palm <= 200:
        remedy = "The file is probably in millimetres: divide positions by 1000"
    else:
        remedy = "Give positions in metres, all in tracking space"
    return f"the wrist is {palm:.3g} from the middle knuckle, where a hand has about 0.09 m. {remedy}"


def _is_mirror_image(hands: Floats, side: Side) -> bool:
    """Whether the thumb grows from the back of the hand. Fingers are no guide: they can bend backwards."""
    thumb, index, little = (hands[:, joint] - hands[:, _WRIST] for joint in (_THUMB, _INDEX, _LITTLE))
    palm_side = np.cross(index, little) if side == "right" else np.cross(little, index)
    depth = np.sum(thumb * palm_side, axis=1)
    margin = _THUMB_DEPTH * _palm_lengths(hands) * np.linalg.norm(palm_side, axis=1)
    return bool(np.mean(depth < 0) >= 0.95 and np.mean(depth < -margin) >= 0.5)


def _why_mirrored(frames: Sequence[Frame], side: Side) -> str:
    """Both causes mirror a hand, but Unity's axes also put it behind the head."""
    unity = "on Unity's left-handed axes (negate every z, and head_qx and head_qy)"
    swapped = "written with its hands swapped (exchange `left` and `right` in the `hand` column)"
    behind = [
        np.dot(hand[_WRIST] - frame.head[:3], _backward(frame.head)) > 0
        for frame in frames
        if frame.head is not None and (hand := frame.hand(side)) is not None
    ]
    cause = f"{unity} or {swapped}" if not behind else unity if np.mean(behind) > 0.5 else swapped
    return f"the {side} hand has the shape of the other hand, so the file is probably {cause}"


def _backward(head: Floats) -> tuple[float, float, float]:
    x, y, z, w = head[3:]
    return 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)
