"""All the templates of one hand or of the pair, packed so that a step is a few array operations."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handcue.frames import Floats
from handcue.teaching.gesture import Limits
from handcue.teaching.templates import Template
from handcue.teaching.traits import STRANGENESS, WIDTH, distances, weights

# A path's cost and the step at which it began share one integer, so that `minimum` carries both.
CLOCK = 1 << 12
_UNIT = 256 * CLOCK
_UNREACHED = 1 << 30

_ORDINARY_DISTANCE, _STAY_COST, _SKIP_COST = 1.34, 0.02, 0.9
_EVERYDAY_COST, _STRANGE = 0.49, 2.0
_LEAST_PROGRESS = 0.12
_HOLD_STEPS, _LONGEST_HOLD = 10, 40

Costs = NDArray[np.int32]


class Entry(NamedTuple):
    """A template and what it stands for. A decoy stands for a counter-example, and wins in silence."""

    name: str
    template: Template
    limits: Limits
    decoy: bool = False


class Bank:
    """Read-only, so any number of streams share one.

    Args:
        waits: The rows of hands that were about to begin a motion. A pose that looks like such a wait
            must be held for longer than it.
    """

    def __init__(self, entries: list[Entry], waits: list[Floats]) -> None:
        self.motions = [entry for entry in entries if not entry.template.is_pose]
        self.poses = [entry for entry in entries if entry.template.is_pose]
        hands = entries[0].template.rows.shape[1] // WIDTH
        self._squares = np.stack([weights(hands, False), weights(hands, True)]) ** 2

        # Each chain is preceded by a blank state, from which a path may begin at any step.
        lengths = np.array([len(entry.template.rows) for entry in self.motions], int)
        self._ends = np.cumsum(lengths + 1) - 1
        self._blanks = self._ends - lengths
        self.states = int(lengths.sum() + len(lengths))
        self._chain = np.repeat(np.arange(len(lengths)), lengths + 1)
        self._depth = np.arange(self.states) - self._blanks[self._chain]
        progress = self._depth / lengths[self._chain]
        tolerances = np.array([_tolerance(entry) for entry in self.motions])
        self._to_ratio = 1 / (np.maximum(self._depth, 1) * tolerances[self._chain] * _UNIT)
        expected = np.array([_everyday(entry.template.strangeness) for entry in self.motions])
        self._allowance = (expected / tolerances)[self._chain]
        self._end_ratio, self._end_allowance = self._to_ratio[self._ends], self._allowance[self._ends]
        self._unfinished = (self._depth >= 3) & (progress >= _LEAST_PROGRESS) & (progress < 1)

        chains = [
            self._terms(entry.template.rows[[0, *range(len(entry.template.rows))]], 0)
            for entry in self.motions
        ]
        poses = [self._terms(entry.template.rows, 1) / _tolerance(entry) ** 2 for entry in self.poses]
        self._matrix = (
            np.vstack([*(chain * _UNIT**2 for chain in chains), *poses]).astype(np.float32).T.copy()
        )
        self.holds = self._holds(waits)

    def fresh_costs(self) -> Costs:
        return np.full(self.states, _UNREACHED, np.int32)

    def step(self, row: list[float], costs: Costs, clock: int) -> tuple[Floats, Floats]:
        """Advance every path by one row, in place. Returns the motions' and poses' ratios to their tolerance.

        A path stays in its state, moves on, or skips one. Each state adds its distance once, so the
        total does not depend on the pace. What exceeds an ordinary distance counts twice, and is all that
        staying costs. A row that looks more like everyday motion than the template does costs extra.
        """
        values = np.array([*row, 1.0, 0.0, 0.0], np.float32)
        values[-2:] = self._squares @ (values[:-3] * values[:-3])
        apart = np.sqrt(np.abs(values @ self._matrix))
        if not self.states:
            return apart[:0], apart
        step = np.minimum(apart[: self.states], 16 * _UNIT).astype(np.int32) & -2 * CLOCK
        costs[self._blanks] = clock % CLOCK
        strangeness = row[STRANGENESS::WIDTH]
        excess = np.maximum(step - _ORDINARY, 0)
        entering = (step + excess)[1:] + _quantised(_everyday(sum(strangeness) / len(strangeness)))
        onward = costs[:-1].copy()
        np.minimum(onward[1:], costs[:-2] + entering[1:] + _SKIP, out=onward[1:])
        onward += entering
        costs += (excess >> 1) + _STAY
        np.minimum(costs[1:], onward, out=costs[1:])
        return costs[self._ends] * self._end_ratio - self._end_allowance, apart[self.states :]

    def age(self, motion: int, costs: Costs, clock: int) -> int:
        """Steps since the best whole path through this motion began."""
        return (clock - int(costs[self._ends[motion]])) % CLOCK

    def under_way(self, costs: Costs, clock: int, age: int, ratio: float) -> dict[int, int]:
        """How far each unfinished motion has got, if it is `age` steps old and matches within `ratio`."""
        margins = ratio + self._allowance - costs * self._to_ratio
        near = np.flatnonzero((margins > 0) & self._unfinished)
        near = near[(clock - costs[near]) % CLOCK >= age]
        near = near[(margins[near] * self._depth[near]).argsort()]  # the best supported comes last
        return dict(zip(self._chain[near].tolist(), self._depth[near].tolist(), strict=True))

    def _terms(self, rows: Floats, kind: int) -> Floats:
        """Rows whose product with (x, 1, both weighted squares of x) is the squared distance to x."""
        squares = self._squares[kind]
        return np.column_stack(
            [-2 * rows * squares, rows**2 @ squares, np.tile(np.eye(2)[kind], (len(rows), 1))]
        )

    def _holds(self, waits: list[Floats]) -> list[int]:
        holds = dict.fromkeys((entry.name for entry in self.poses), _HOLD_STEPS)
        if self.poses:
            rows = np.vstack([entry.template.rows for entry in self.poses])
            tolerances = np.array([_tolerance(entry) for entry in self.poses])
            alike = [
                (distances(wait, rows, True) < 1.2 * tolerances).sum(0) for wait in waits if len(wait) > 6
            ]
            for entry, steps in zip(self.poses, np.max([[0] * len(rows), *alike], 0).tolist(), strict=True):
                holds[entry.name] = max(holds[entry.name], min(_LONGEST_HOLD, int(1.3 * steps) + 3))
        return [holds[entry.name] for entry in self.poses]


def _tolerance(entry: Entry) -> float:
    return entry.template.tolerance * entry.limits.tolerance


def _everyday(strangeness: float) -> float:
    return _EVERYDAY_COST * max(0.0, _STRANGE - strangeness)


def _quantised(cost: float) -> int:
    return round(cost * _UNIT / (2 * CLOCK)) * 2 * CLOCK


_ORDINARY, _STAY, _SKIP = map(_quantised, (_ORDINARY_DISTANCE, _STAY_COST, _SKIP_COST))
