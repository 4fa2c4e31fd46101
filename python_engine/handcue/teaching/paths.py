"""One stream's progress through a bank: dynamic time warping, one live row at a time."""

import numpy as np

from handcue.frames import Floats
from handcue.teaching.bank import UNIT, Bank, everyday_cost

# A path's cost and the step at which it began share one integer, so that `minimum` carries both.
_CLOCK = 1 << 12
_GRAIN = 2 * _CLOCK
_UNREACHED, _FARTHEST = 1 << 30, 8 * UNIT

_ORDINARY_DISTANCE, _STAY_COST, _SKIP_COST = 1.45, 0.03, 1.09


class Paths:
    """A path stays in its state, moves on, or skips one.

    Each state adds its distance once, so the total does not depend on the pace. What exceeds an ordinary
    distance counts twice, and is all that staying costs. A row that looks more like everyday motion than the
    template does costs extra.
    """

    def __init__(self, bank: Bank) -> None:
        self._bank, self._clock = bank, 0
        self._costs = costs = np.full(bank.states, _UNREACHED, np.int32)
        self._views = costs[2:], costs[1:-1], costs[:-2]
        # NumPy is several times quicker with two arrays than with an array and a number.
        ones = np.ones_like(costs[2:])
        stay = _quantised(_STAY_COST) - _ORDINARY // 2
        self._constants = [ones * value for value in (-_GRAIN, _ORDINARY, _quantised(_SKIP_COST), stay, 1)]
        self._farthest = ones.astype(np.float32) * _FARTHEST

    def reset(self) -> None:
        self._costs[:] = _UNREACHED

    def step(self, row: list[float], clock: int) -> tuple[Floats, Floats]:
        """Each motion's and each pose's distance, as a ratio to its tolerance."""
        bank, self._clock = self._bank, clock
        to_states, poses, strangeness = bank.compare(row)
        if not bank.motions:
            return poses[:0], poses
        (own, previous, before), (mask, ordinary, skip, stay, one) = self._views, self._constants
        self._costs.put(bank.blanks, clock % _CLOCK)

        entering = np.minimum(to_states, self._farthest).astype(np.int32)
        entering &= mask
        staying = np.maximum(entering, ordinary)
        entering += staying
        entering += _quantised(everyday_cost(strangeness)) - _ORDINARY
        onward = entering + skip
        onward += before
        np.minimum(onward, previous, out=onward)
        onward += entering
        staying >>= one
        staying += stay
        staying += own
        np.minimum(staying, onward, out=own)
        return self._costs.take(bank.ends) * bank.end_scale - bank.end_allowance, poses

    def age(self, motion: int) -> int:
        """Steps since the best whole path through this motion began."""
        return (self._clock - self._costs.item(self._bank.ends[motion])) % _CLOCK

    def under_way(self, age: int, ratio: float) -> dict[int, int]:
        """How far each unfinished motion has got, if it is `age` steps old and matches within `ratio`."""
        bank, costs = self._bank, self._costs
        margins = ratio + bank.allowance - costs * bank.scale
        near = np.flatnonzero((margins > 0) & bank.unfinished)
        near = near[(self._clock % _CLOCK - costs[near]) % _CLOCK >= age]
        near = near[(margins[near] * bank.depth[near]).argsort()]  # the best supported comes last
        return dict(zip(bank.chain[near].tolist(), bank.depth[near].tolist(), strict=True))


def _quantised(cost: float) -> int:
    return round(cost * UNIT / _GRAIN) * _GRAIN


_ORDINARY = _quantised(_ORDINARY_DISTANCE)
