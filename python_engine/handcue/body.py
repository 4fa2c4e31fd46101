"""Where the body faces and how it moves, inferred from the head and one hand.

A headset tracks no torso, and the head is a poor stand-in: it glances about while the body keeps still.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from handcue.frames import MAX_METRES

Point = Sequence[float]

_FACING_ANGLE = math.radians(30)  # a head this near the hand's bearing is looking where the body faces
_FACING_SECONDS, _GLANCING_SECONDS = 0.6, 5.0  # how fast the heading follows the head in either case
_WALK_SECONDS = 0.4
_SWAY_SPEED, _WALK_SPEED = 0.12, 0.25  # m/s; a head that turns or nods moves no faster than the first
_TURN_MISMATCH = 0.2
# A hand that has mostly swung round with the head for a while is on a turning body, whatever it does next.
_TURN_SECONDS, _TURNING = 2.0, 0.45


class Head(NamedTuple):
    """A head's position, and its yaw in radians anticlockwise from -Z, seen from above."""

    x: float
    y: float
    z: float
    yaw: float

    @classmethod
    def from_pose(cls, pose: Sequence[float]) -> "Head | None":
        """None if the pose is not finite. Yaw comes from the ears' axis, so looking down keeps it."""
        x, y, z, qx, qy, qz, qw = pose
        if not math.hypot(*pose) < MAX_METRES:
            return None
        return cls(x, y, z, math.atan2(2 * (qw * qy - qx * qz), qw * qw + qx * qx - qy * qy - qz * qz))

    def toward(self, other: "Head", share: float) -> "Head":
        x, y, z, yaw = self
        return Head(
            x + share * (other.x - x),
            y + share * (other.y - y),
            z + share * (other.z - z),
            yaw + share * wrap(other.yaw - yaw),
        )

    def bearing(self, point: Point) -> float:
        """The yaw at which this head would face the point."""
        return math.atan2(self.x - point[0], self.z - point[2])


def wrap(radians: float) -> float:
    return math.remainder(radians, math.tau)


class Body:
    """Follows the body from one model step to the next."""

    def __init__(self, head: Head, wrist: Point, step_seconds: float) -> None:
        self.heading = head.yaw
        self._head, self._wrist, self._bearing = head, wrist, head.bearing(wrist)
        self._step = step_seconds
        self._velocity, self._turning = (0.0, 0.0, 0.0), 0.0

    def advance(self, head: Head, wrist: Point) -> tuple[tuple[float, float, float], float]:
        """Update `heading`, and return how far the body moved and turned since the last step."""
        shift = self._shift(head, wrist)
        bearing = head.bearing(wrist)
        turn = wrap(head.yaw - self._head.yaw)
        swing = wrap(bearing - self._bearing)
        along = abs(swing - turn) < abs(swing) and abs(swing) < 2 * abs(turn)
        self._turning += (along - self._turning) * self._step / _TURN_SECONDS
        if self._turning < _TURNING and abs(swing - turn) > _TURN_MISMATCH * abs(turn):
            turn = 0.0  # the hand did not swing round with the head, so this was a glance
        seconds = _FACING_SECONDS if abs(wrap(bearing - head.yaw)) < _FACING_ANGLE else _GLANCING_SECONDS
        self.heading += turn + wrap(head.yaw - self.heading - turn) * self._step / seconds
        self._head, self._wrist, self._bearing = head, wrist, bearing
        return shift, turn

    def _shift(self, head: Head, wrist: Point) -> tuple[float, float, float]:
        """All of the head's movement while walking; otherwise the part of it that the hand shares."""
        before, step = self._head, self._step
        dx, dy, dz = head.x - before.x, head.y - before.y, head.z - before.z
        vx, vy, vz = self._velocity
        self._velocity = (
            vx + (dx - vx * step) / _WALK_SECONDS,
            vy + (dy - vy * step) / _WALK_SECONDS,
            vz + (dz - vz * step) / _WALK_SECONDS,
        )
        walking = (math.hypot(*self._velocity) - _SWAY_SPEED) / (_WALK_SPEED - _SWAY_SPEED)
        x, y, z = self._wrist
        along = (wrist[0] - x) * dx + (wrist[1] - y) * dy + (wrist[2] - z) * dz
        share = min(1.0, max(0.0, walking, along / (dx * dx + dy * dy + dz * dz + 1e-12)))
        return dx * share, dy * share, dz * share
