"""Finds the gesture in a take: which hands, whether it is held or made, and where it starts and ends."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handcue.events import Hand
from handcue.frames import SIDES, Floats, Side
from handcue.teaching.traces import Trace
from handcue.teaching.traits import (
    POSTURE,
    RATE,
    SHAPE,
    TURNING,
    VELOCITY,
    at_rest,
    each_hand,
    rarity,
    speeds,
)

_MOVING = 0.08  # m/s
_ACTIVE_SHARE, _RESTING_SHARE = 0.6, 0.16  # of a take's brisk speed
_FOREIGN_SHAPE, _LONGEST_APPROACH = 0.34, 9
_MARGINS = (0.04, 0.09)
_REPEATS, _CYCLES = 0.61, 1.45


class Stillness(NamedTuple):
    is_pose: bool
    held: slice  # the take's main stretch without movement


def taking_part(traces: dict[Side, Trace], apart: float, left_above: float) -> Hand:
    """A hand takes part if it is in view and does about as much as the other, or touches it.

    Args:
        apart: The least distance between the index fingertips, in metres.
        left_above: How much higher the left wrist usually is.
    """
    steps = {side: len(trace.rows) for side, trace in traces.items()}
    if min(steps.values()) <= 0.6 * max(steps.values()):
        return max(SIDES, key=lambda side: steps[side])
    effort = {}
    for side, above in zip(SIDES, (left_above, -left_above), strict=True):
        rows = traces[side].rows
        unusual = max(0.0, rarity(at_rest(np.median(rows, 0, keepdims=True)), pose=True)[0] - 0.6)
        effort[side] = (_travel(speeds(rows)) + 0.2 * unusual + 0.02) * (0.2 if above < -0.25 else 1)
    if apart < 0.08 or min(effort.values()) > 0.45 * max(effort.values()):
        return "both"
    return max(SIDES, key=lambda side: effort[side])


def stillness(rows: Floats) -> Stillness:
    """A pose is a stillness that the hand goes into and out of, or one that fills the take."""
    speed = speeds(rows)
    smooth = np.median(np.lib.stride_tricks.sliding_window_view(np.pad(speed, 2, "edge"), 5), 1)
    moving, slowest = smooth > _MOVING, int(smooth.argmin())
    rests = [run for run in _runs(~moving) if _length(run) >= 3] or [slice(slowest, slowest + 1)]
    speed = speed * moving
    inner = [
        run
        for run in rests
        if min(_travel(speed[: run.start]), _travel(speed[run.stop :])) > 0.03
        and _length(run) >= np.clip(moving[: run.start].sum() + 1, 0.6 * RATE, 1.2 * RATE)
    ]
    held = max(inner or rests, key=_length)
    elsewhere = any(run != held and _length(run) >= 6 and _differ(rows, run, held) for run in rests)
    filling = _travel(speed) < 0.05 or (moving.sum() < 0.3 * _length(held) and not elsewhere)
    return Stillness(bool(inner) or (_length(held) >= RATE // 2 and filling), held)


def motion(rows: Floats) -> tuple[slice, int]:
    """The steps of a motion, and how many steps the hand waited before it."""
    speed = speeds(rows)
    brisk = float(np.percentile(speed, 90))
    active = np.flatnonzero(speed > max(0.06, _ACTIVE_SHARE * brisk))
    start, stop = 0, len(rows)
    if len(active) > 3:
        resting = np.flatnonzero(speed < max(0.04, _RESTING_SHARE * brisk))
        start = resting[resting < active[0]].max(initial=0)
        stop = resting[resting > active[-1]].min(initial=stop - 1) + 1
    waited, length = int(start) + 3, stop - start
    if length >= 20:
        start, stop = start + _own_shape(each_hand(rows[start:stop])[..., SHAPE])
        start, stop = start + int(_MARGINS[0] * (stop - start)), stop - int(_MARGINS[1] * (stop - start))
    return _one_cycle(rows, int(start), int(stop)), waited


def _own_shape(shapes: Floats) -> NDArray[np.int64]:
    """The start and stop without the way there and back, where the hand has a shape that the middle lacks."""
    length = len(shapes)
    edge = min(int(0.3 * length), _LONGEST_APPROACH)
    gaps = np.linalg.norm(shapes[:, None] - shapes[edge:-edge], axis=3).max(2)
    foreign = np.flatnonzero(gaps.min(1) > _FOREIGN_SHAPE)
    return np.array(
        [foreign[foreign < edge].max(initial=-1) + 1, foreign[foreign >= edge].min(initial=length)]
    )


def _one_cycle(rows: Floats, start: int, stop: int) -> slice:
    """Of a motion that repeats, such as a wave, keep little more than one round. Any number then match."""
    hands, length = each_hand(rows[start:stop]), stop - start
    if length < RATE:
        return slice(start, stop)
    signal = np.concatenate([hands[..., VELOCITY] / 0.1, 2 * hands[..., TURNING]], 2).reshape(length, -1)
    signal = signal - signal.mean(0)
    products = signal @ signal.T
    energy, lags = products.diagonal().cumsum(), np.arange(1, int(length / 1.9))
    likeness = [products.trace(lag) for lag in lags] / np.sqrt(
        (energy[-1] - energy[lags - 1]) * energy[-lags - 1] + 1e-9
    )
    likeness[~np.logical_or.accumulate(likeness < 0)] = 0  # a round must first have gone the other way
    if likeness.max() < _REPEATS:
        return slice(start, stop)
    kept = min(length, int(_CYCLES * lags[np.argmax(likeness > 0.85 * likeness.max())]))
    start += (length - kept) // 3
    return slice(start, start + kept)


def _differ(rows: Floats, first: slice, second: slice) -> bool:
    """Whether the hand rests in another posture or place in the two stretches."""
    hands = each_hand(rows)
    change = np.median(hands[first], 0) - np.median(hands[second], 0)
    moved = hands[min(first.start, second.start) : max(first.stop, second.stop), :, VELOCITY].sum(0) / RATE
    return bool(
        np.linalg.norm(change[:, POSTURE], axis=1).max() > 0.6 or np.linalg.norm(moved, axis=1).max() > 0.08
    )


def _travel(speed: Floats) -> float:
    return float(speed[speed > _MOVING].sum()) / RATE


def _length(run: slice) -> int:
    return int(run.stop - run.start)


def _runs(mask: NDArray[np.bool_]) -> list[slice]:
    return [slice(*edges) for edges in np.flatnonzero(np.diff(np.r_[0, mask, 0])).reshape(-1, 2).tolist()]
