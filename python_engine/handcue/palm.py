"""The palm's own axes, on plain floats: for three-vectors that is several times faster than NumPy."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Vector = tuple[float, float, float]
Points = Sequence[Sequence[float]]  # the joints of `SKELETON`

WRIST, THUMB_TIP, INDEX_TIP = 0, 3, 7
INDEX, MIDDLE, RING, LITTLE = 4, 8, 12, 16  # knuckles; each finger's tip is three further on


def minus(a: Sequence[float], b: Sequence[float]) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def between(a: Sequence[float], b: Sequence[float]) -> Vector:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Vector) -> Vector:
    length = math.hypot(*a) or 1.0
    return a[0] / length, a[1] / length, a[2] / length


class Palm(NamedTuple):
    """An orthonormal frame at the wrist, which the fingers cannot move."""

    origin: Sequence[float]
    forward: Vector
    across: Vector
    normal: Vector

    @classmethod
    def of(cls, points: Points) -> "Palm":
        forward = unit(minus(points[MIDDLE], points[WRIST]))
        normal = unit(cross(forward, minus(points[INDEX], points[LITTLE])))
        return cls(points[WRIST], forward, cross(normal, forward), normal)

    def to_local(self, point: Vector) -> Vector:
        offset = minus(point, self.origin)
        return dot(offset, self.forward), dot(offset, self.across), dot(offset, self.normal)

    def to_world(self, local: Vector) -> Vector:
        (x, y, z), f, a, n = self
        u, v, w = local
        return (
            x + u * f[0] + v * a[0] + w * n[0],
            y + u * f[1] + v * a[1] + w * n[1],
            z + u * f[2] + v * a[2] + w * n[2],
        )
