"""A take's traits, step by step, as a live stream would give them."""

from typing import NamedTuple

import numpy as np

from handcue.events import Hand
from handcue.frames import SIDES, SKELETON_ROWS, Floats, Frame, Side
from handcue.labelled import Recording
from handcue.stretches import stretches
from handcue.teaching.traits import RATE, WIDTH, Describer, paired

_MIRROR = np.array([-1, 1, 1], np.float32)


class Trace(NamedTuple):
    """One hand's longest unbroken stretch in a take."""

    times: list[float]
    windows: Floats
    rows: Floats

    @classmethod
    def of(cls, take: list[Frame], side: Side) -> "Trace":
        steps = max(stretches(Recording("", take, []), side, RATE), key=len, default=[])
        windows = np.array([window for _, window in steps], np.float32)
        return cls([time for time, _ in steps], windows, describe(windows))


def describe(windows: Floats) -> Floats:
    describer = Describer()
    return np.array([describer.describe(window) for window in windows], np.float32).reshape(-1, WIDTH)


def rows_of(take: list[Frame], traces: dict[Side, Trace], hand: Hand) -> Floats:
    if hand != "both":
        return traces[hand].rows
    left, right = (dict(zip(traces[side].times, traces[side].rows.tolist(), strict=True)) for side in SIDES)
    seen = [
        (frame.time, frame.left, frame.right)
        for frame in take
        if frame.left is not None and frame.right is not None
    ]
    times = sorted(left.keys() & right.keys()) if seen else []
    nearest = np.searchsorted([time for time, *_ in seen], times).clip(max=len(seen) - 1)
    rows = [
        paired(left[time], right[time], seen[at][1][SKELETON_ROWS], seen[at][2][SKELETON_ROWS])
        for time, at in zip(times, nearest, strict=True)
    ]
    return np.array(rows, np.float32).reshape(-1, 2 * WIDTH + 3)


def swapped(rows: Floats) -> Floats:
    """Two hands' rows as their mirror image would give them."""
    left, right, relation = np.split(rows, [WIDTH, 2 * WIDTH], 1)
    return np.hstack([right, left, relation * _MIRROR[::-1]])


def same_direction(windows: Floats) -> Floats:
    """The rows of the other hand taking the same path and turning the same way, from the mirrored posture.

    The sampler mirrors a left hand, so that is these hand shapes with the path and the turning mirrored.
    """
    wrists = windows[:, :, :1]
    hands = windows - wrists
    postures = hands[:, :, [4, 8, 12, 16]]
    usual = postures.mean((0, 1))
    u, _, v = np.linalg.svd(usual.T @ postures)  # the rotation from the usual posture to each step's
    u[..., 2] *= np.linalg.det(u @ v)[..., None]
    turns = u @ v
    return describe(hands @ turns.swapaxes(2, 3) @ (turns * _MIRROR * _MIRROR[:, None]) + wrists * _MIRROR)
