"""All the templates that one hand, or the pair, is matched against, packed so that a step is a few array operations."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handcue.frames import Floats
from handcue.teaching.gesture import Limits
from handcue.teaching.templates import Template
from handcue.teaching.traits import WIDTH, distances, weights

# A path's cost and the step at which it began share one integer, so that `minimum` carries both.
CLOCK = 1 << 12
_UNIT = 256 * CLOCK
_UNREACHED = 1 << 30

_STAY_ABOVE, _STAY_COST, _SKIP_COST = 1.0, 0.02, 0.75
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
        self._progress = self._depth / lengths[self._chain]
        tolerances = np.array([_tolerance(entry) for entry in self.motions])
        self._to_ratio = 1 / (np.maximum(self._depth, 1) * tolerances[self._chain] * _UNIT)
        self._end_ratio = self._to_ratio[self._ends]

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
        """Advance every path by one row, in place. Returns each motion's and each pose's distance over its tolerance.

        A path stays in its state, moves on, or skips one. Each state adds its distance once, so the
        total does not depend on the pace; staying costs only what exceeds an ordinary distance.
        """
        values = np.array([*row, 1.0, 0.0, 0.0], np.float32)
        values[-2:] = self._squares @ (values[:-3] * values[:-3])
        apart = np.sqrt(np.abs(values @ self._matrix))
        if not self.states:
            return apart[:0], apart
        step = np.minimum(apart[: self.states], 16 * _UNIT).astype(np.int32) & -2 * CLOCK
        costs[self._blanks] = clock % CLOCK
        onward = costs[:-1].copy()
        np.minimum(onward[1:], costs[:-2] + step[2:] + _SKIP, out=onward[1:])
        onward += step[1:]
        costs += (np.maximum(step, _ORDINARY) >> 1) + _STAY
        np.minimum(costs[1:], onward, out=costs[1:])
        return costs[self._ends] * self._end_ratio, apart[self.states :]

    def age(self, motion: int, costs: Costs, clock: int) -> int:
        """Steps since the best whole path through this motion began."""
        return (clock - int(costs[self._ends[motion]])) % CLOCK

    def under_way(self, costs: Costs, clock: int, age: int, ratio: float, progress: float) -> list[Entry]:
        """Unfinished motions, at least `age` steps old and `progress` done, that match better than `ratio` so far."""
        near = np.flatnonzero(costs * self._to_ratio < ratio)
        done = self._progress[near]
        near = near[
            (self._depth[near] >= 3)
            & (done >= progress)
            & (done < 1)
            & ((clock - costs[near]) % CLOCK >= age)
        ]
        return [self.motions[at] for at in set(self._chain[near].tolist())]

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


def _quantised(cost: float) -> int:
    return round(cost * _UNIT / (2 * CLOCK)) * 2 * CLOCK


_ORDINARY, _SKIP = _quantised(_STAY_ABOVE), _quantised(_SKIP_COST)
_STAY = _quantised(_STAY_COST) - _ORDINARY // 2
