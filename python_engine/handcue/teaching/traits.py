"""What is compared between a take and a live hand: one row of traits for each step."""

from collections.abc import Sequence
from functools import cache
from math import dist, hypot
from pathlib import Path

import numpy as np

from handcue.frames import Floats
from handcue.palm import INDEX, INDEX_TIP, LITTLE, MIDDLE, RING, THUMB_TIP, WRIST, Points, cross, minus, unit

RATE = 25  # steps per second; the counts of steps in this package assume it

# Each group's width, and its weight in the distance between motions and between poses. People agree
# little on which way the palm faces in a pose, and trackers guess at a hidden ring and little finger.
_GROUPS = {
    "index and middle reach": (2, 0.47, 0.75),
    "ring and little reach": (2, 0.89, 0.37),
    "thumb to fingertips": (2, 0.98, 1.53),
    "thumb to little knuckle": (1, 1.37, 2.08),
    "thumb to index joint": (1, 0.93, 1.52),
    "spread": (2, 0.84, 2.43),
    "hand's direction": (3, 0.94, 0.66),
    "palm's direction": (3, 1.19, 0.46),
    "index finger's direction": (3, 0.4, 0.81),
    "palm's heading": (3, 1.2, 1.01),
    "fingertip's heading": (3, 2.46, 0.85),
    "turning": (6, 0.68, 0.74),
    "velocity and speed, for trimming only": (4, 0.0, 0.0),
}
_WIDTHS, _MOTION, _POSE = zip(*_GROUPS.values(), strict=True)
WIDTH: int = sum(_WIDTHS)
SHAPE, POSTURE, RATES, TURNING = slice(0, 10), slice(0, 16), slice(19, 31), slice(25, 31)
VELOCITY, SPEED = slice(31, 34), 34  # the index fingertip's; and the faster of that and the fingers' own
HEADING = slice(22, 25)  # the fingertip's

_SOFT_SPEED, _SOFT_TURN = 0.08, 0.85  # above these, only a rate's direction counts
_RELATION_WEIGHT = 3.0
IDLE = Path(__file__).with_name("idle.npy")


class Describer:
    """Follows one hand. Rates are smoothed over about two steps."""

    def __init__(self) -> None:
        self._changing: list[float] = []
        self._rates = [0.0] * 17

    def describe(self, window: Floats) -> list[float]:
        before, now = window.tolist()
        row = _posture(now)
        changing = row[:5] + row[10:16]
        old = before[MIDDLE] + before[INDEX_TIP] + (self._changing or changing)
        new = now[MIDDLE] + now[INDEX_TIP] + changing
        rates = [rate * 0.5 + (b - a) * (RATE / 2) for rate, a, b in zip(self._rates, old, new)]  # noqa: B905
        self._changing, self._rates = changing, rates

        px, py, pz, x, y, z, *fingers, a, b, c, d, e, f = rates
        palm, tip = hypot(_SOFT_SPEED, px, py, pz), hypot(_SOFT_SPEED, x, y, z)
        turn = hypot(_SOFT_TURN, a, b, c, d, e, f)
        row += px / palm, py / palm, pz / palm, x / tip, y / tip, z / tip
        row += a / turn, b / turn, c / turn, d / turn, e / turn, f / turn
        row += x, y, z, max(hypot(x, y, z), 0.06 * hypot(*fingers))
        return row


def _posture(points: Points) -> list[float]:
    wrist, thumb, index, middle, ring = (
        points[at] for at in (WRIST, THUMB_TIP, INDEX_TIP, MIDDLE + 3, RING + 3)
    )
    palm = (
        dist(wrist, points[INDEX])
        + dist(wrist, points[MIDDLE])
        + dist(wrist, points[RING])
        + dist(wrist, points[LITTLE])
    ) / 4 + 1e-6
    return [
        dist(wrist, index) / palm,
        dist(wrist, middle) / palm,
        dist(wrist, ring) / palm,
        dist(wrist, points[LITTLE + 3]) / palm,
        dist(thumb, index) / palm,
        dist(thumb, middle) / palm,
        dist(thumb, points[LITTLE]) / palm,
        dist(thumb, points[INDEX + 1]) / palm,
        dist(index, middle) / palm,
        dist(middle, ring) / palm,
        *unit(minus(points[MIDDLE], wrist)),
        *unit(cross(minus(points[INDEX], wrist), minus(points[LITTLE], wrist))),
        *unit(minus(index, points[INDEX])),
    ]


def paired(
    left: Sequence[float], right: Sequence[float], left_hand: Floats, right_hand: Floats
) -> list[float]:
    """Two hands' traits, then how far apart their wrists and index fingertips are and which is higher."""
    (left_wrist, left_tip), (right_wrist, right_tip) = (
        hand[[WRIST, INDEX_TIP]].tolist() for hand in (left_hand, right_hand)
    )
    return [
        *left,
        *right,
        dist(left_wrist, right_wrist),
        dist(left_tip, right_tip),
        right_wrist[1] - left_wrist[1],
    ]


def each_hand(rows: Floats) -> Floats:
    """Rows of one or two hands, as (..., hands, WIDTH)."""
    return rows[..., : rows.shape[-1] // WIDTH * WIDTH].reshape(*rows.shape[:-1], -1, WIDTH)


def speeds(rows: Floats) -> Floats:
    return np.asarray(each_hand(rows)[..., SPEED].max(-1))


def at_rest(rows: Floats) -> Floats:
    """The same postures with no movement."""
    still = rows.copy()
    for start in range(0, rows.shape[-1] - WIDTH + 1, WIDTH):
        still[..., start + RATES.start : start + WIDTH] = 0
    return still


@cache
def weights(hands: int, pose: bool) -> Floats:
    one = np.repeat(_POSE if pose else _MOTION, _WIDTHS)
    both = np.r_[one, one, [_RELATION_WEIGHT * 2**0.5] * 3] / 2**0.5
    return np.asarray(one if hands == 1 else both, np.float32)


def distances(first: Floats, second: Floats, pose: bool) -> Floats:
    """Between every row of one array and every row of the other."""
    scale = weights(first.shape[-1] // WIDTH, pose)
    first, second = first * scale, second * scale
    squares = (first**2).sum(1)[:, None] + (second**2).sum(1) - 2 * first @ second.T
    return np.asarray(np.sqrt(np.maximum(squares, 0)))


def rarity(rows: Floats, pose: bool) -> tuple[float, float]:
    """How far the rows lie from everyday motion: from its third nearest cluster centre, and its nearest."""
    idle = at_rest(everyday()) if pose else everyday()
    nearest = np.partition(distances(each_hand(rows).reshape(-1, WIDTH), idle, pose), 2, 1)[:, :3]
    return float(nearest[:, 2].mean()), float(nearest.min(1).mean())


@cache
def everyday() -> Floats:
    """Cluster centres of the rows of hands that are making no gesture."""
    return np.asarray(np.load(IDLE), np.float32)
