"""The engine's input: OpenXR's joints, axes (+X right, +Y up, -Z forward) and metres."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Side = Literal["left", "right"]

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
