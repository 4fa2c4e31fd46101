"""Joining takes, in time and side by side."""

from dataclasses import replace

import numpy as np

from handcue.errors import SettingError
from handcue.frames import SIDES, Frame

_DEFAULT_STEP = 1 / 72


def chain(*takes: list[Frame]) -> list[Frame]:
    """The takes one after another on one clock, from 0."""
    frames: list[Frame] = []
    for take in filter(None, takes):
        step = take[1].time - take[0].time if len(take) > 1 else _DEFAULT_STEP
        start = frames[-1].time + step if frames else 0.0
        frames += [replace(frame, time=start + (frame.time - take[0].time)) for frame in take]
    return frames


def together(left_take: list[Frame], right_take: list[Frame]) -> list[Frame]:
    """Both hands at once, on the longer take's clock. The hand that finishes first keeps its last pose."""
    for side, take in zip(SIDES, (left_take, right_take), strict=True):
        if all(frame.hand(side) is None for frame in take):
            raise SettingError(f"The {side} take has no {side} hand. Make it with side={side!r}.")
    clock = max(left_take, right_take, key=lambda take: take[-1].time)

    def on_clock(take: list[Frame]) -> list[Frame]:
        latest = np.searchsorted([frame.time for frame in take[1:]], [frame.time for frame in clock], "right")
        return [take[at] for at in latest]

    return [
        replace(frame, left=left.left, right=right.right)
        for frame, left, right in zip(clock, on_clock(left_take), on_clock(right_take), strict=True)
    ]
