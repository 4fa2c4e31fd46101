"""Simulated resting, grabbing and turning."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from handcue.errors import SettingError
from handcue.frames import JOINTS, SIDES, Frame, Side
from handcue.simulation import anatomy, shapes
from handcue.simulation.editing import together
from handcue.simulation.motion import REST, Key, Pose, Vector, render, require_positive, sweep


def _grip(shape: shapes.Shape, *between: str) -> Pose:
    """A closed hand that pivots midway between the named joints."""
    x, y, z = anatomy.joints(shape)[[JOINTS.index(name) for name in between]].mean(axis=0)
    return Pose(shape, (0.2, 1.33, -0.38), (-20, 40, 10), pivot=(x, y, z))


# Each grip, open and closed.
_GRIPS = {
    "pinch": (shapes.PINCH_OPEN, _grip(shapes.PINCHED, "thumb_tip", "index_tip")),
    "fist": (shapes.REACHING, _grip(shapes.FIST, "palm")),
}
_UNWIND_DEGREES_PER_SECOND = 90


def rest(
    seconds: float, sides: Sequence[Side] = ("right",), rate: float = 72.0, seed: int = 0
) -> list[Frame]:
    """Relaxed hands that only sway."""
    require_positive(seconds=seconds)
    if isinstance(sides, str) or not sides:
        raise SettingError(f"The sides are {sides!r}. Give one or both, as in ('left', 'right').")
    takes = {side: render([(seconds, REST)], side, rate, seed + at) for at, side in enumerate(sides)}
    return together(takes["left"], takes["right"]) if len(takes) == 2 else takes[sides[0]]


def grab(
    grip: Literal["pinch", "fist"] = "pinch",
    side: Side = "right",
    move: Vector = (0.0, 0.0, 0.0),
    twist: float = 0.0,
    hold: float = 1.0,
    rate: float = 72.0,
    seed: int = 0,
) -> list[Frame]:
    """Close the hand, move and twist it, and open it.

    Args:
        move: Metres in tracking space.
        twist: Degrees clockwise as the user sees it, about the forward axis through the grip.
        hold: Seconds that the move and the twist take. The closed hand pauses before and after.
    """
    if grip not in _GRIPS:
        raise SettingError(f"The grip is {grip!r}. Use 'pinch' or 'fist'.")
    require_positive(hold=hold)
    opened, closed = _GRIPS[grip]
    mirror = -1 if side == "left" else 1
    end = closed.moved(mirror * move[0], move[1], move[2])._replace(twist=mirror * twist)
    return render(_holding(opened, closed, [(hold, end)]), side, rate, seed)


def two_handed(
    angle: float = 0.0, scale: float = 1.0, hold: float = 1.0, rate: float = 72.0, seed: int = 0
) -> list[Frame]:
    """Pinch with both hands, turn them like a steering wheel and spread them, and let go.

    Args:
        angle: Degrees clockwise as the user sees it.
        scale: The pinches' last distance over their first.
        hold: Seconds that the turn and the spread take.
    """
    require_positive(scale=scale, hold=hold)
    opened, closed = _GRIPS["pinch"]
    radius = closed.wrist[0] + (anatomy.aimed(np.array(closed.aim)) @ closed.pivot)[0]

    def take(side: Side, clockwise: float) -> list[Frame]:
        def pose_at(done: float) -> Pose:
            reach, turn = radius * (1 + (scale - 1) * done), math.radians(clockwise * done)
            return closed.moved(reach * math.cos(turn) - radius, -reach * math.sin(turn))

        return render(_holding(opened, closed, sweep(hold, pose_at)), side, rate, seed + SIDES.index(side))

    return together(take("left", -angle), take("right", angle))


def _holding(opened: shapes.Shape, closed: Pose, carry: list[Key]) -> list[Key]:
    """Reach, close, follow `carry`, open and go back to rest."""
    end = carry[-1][1]
    if not math.isfinite(sum(end.wrist) + end.twist):
        raise SettingError("The simulated hand cannot go there. Give finite metres and degrees.")
    released = end._replace(shape=opened)
    return [
        (0.3, REST),
        (0.6, closed._replace(shape=opened)),
        (0.3, closed),
        (0.3, closed),
        *carry,
        (0.3, end),
        (0.3, released),
        (0.9 + abs(end.twist) / _UNWIND_DEGREES_PER_SECOND, REST),
        (0.3, REST),
    ]
