"""The engine's input: OpenXR's joints, axes (+X right, +Y up, -Z forward) and metres."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from handcue.errors import SettingError

Floats = NDArray[np.float32]
Side = Literal["left", "right"]

RESTART_SECONDS = 0.5  # a clock that falls back further belongs to a new stream
MAX_TIME, MAX_METRES = 1e12, 1e6  # beyond these a number is garbage, and arithmetic on it overflows

SIDES: tuple[Side, Side] = ("left", "right")
FINGERS = ("index", "middle", "ring", "little")
JOINTS = (
    "palm",
    "wrist",
    *(f"thumb_{part}" for part in ("metacarpal", "proximal", "distal", "tip")),
    *(
        f"{finger}_{part}"
        for finger in FINGERS
        for part in ("metacarpal", "proximal", "intermediate", "distal", "tip")
    ),
)

# The 20 joints that every tracker gives. The engine reads no others.
SKELETON = tuple(name for name in JOINTS if name != "palm" and not name.endswith("metacarpal"))
SKELETON_ROWS = np.array([JOINTS.index(name) for name in SKELETON])
_SHAPE = (len(JOINTS), 3)
_MIDDLE_KNUCKLE = SKELETON.index("middle_proximal")


def skeleton_of(joints: Floats | None) -> Floats | None:
    """A copy of the `SKELETON` joints, or None if they are missing, not finite or not a hand's size."""
    if joints is None:
        return None
    if getattr(joints, "shape", None) != _SHAPE:
        raise SettingError("A hand must be a NumPy array of shape (26, 3), in the order of `handcue.JOINTS`.")
    skeleton = joints.take(SKELETON_ROWS, 0)
    numbers = skeleton.ravel().tolist()
    palm = math.dist(numbers[:3], numbers[3 * _MIDDLE_KNUCKLE : 3 * _MIDDLE_KNUCKLE + 3])
    return skeleton if 0.02 < palm < 0.3 and math.hypot(*numbers) < MAX_METRES else None


@dataclass(slots=True)
class Frame:
    """What a headset saw at one instant, in tracking space.

    Attributes:
        time: Capture time in seconds, from any origin.
        left, right: Positions of `JOINTS`, shape (26, 3), or None while the hand is not tracked.
            The palm and the metacarpals may be NaN.
        head: x, y, z, qx, qy, qz, qw. Without it the user is taken to stand still and face -Z.
        left_system, right_system: That hand is making the platform's system gesture.
        recentered: The tracking origin moved since the previous frame.
    """

    time: float
    left: Floats | None = None
    right: Floats | None = None
    head: Floats | None = None
    left_system: bool = False
    right_system: bool = False
    recentered: bool = False

    def hand(self, side: Side) -> Floats | None:
        return self.left if side == "left" else self.right
