"""All the templates of one hand or of the pair, packed so that a step is a few array operations."""

from typing import NamedTuple

import numpy as np

from handcue.frames import Floats
from handcue.teaching.gesture import Limits
from handcue.teaching.templates import Template
from handcue.teaching.traits import WIDTH, distances, everyday, weights

UNIT = 1 << 20  # of distance, in a path's cost
_ROUNDING = 1e-3  # added to each squared distance, which could otherwise come out below zero

_EVERYDAY_COST, _STRANGE = 0.53, 2.0
_LEAST_PROGRESS = 0.12
_HOLD_STEPS, _LONGEST_HOLD = 12, 40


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
        width = entries[0].template.rows.shape[1]
        hands = width // WIDTH
        # The kinds of distance: to a motion, to a pose, and from each hand alone to everyday motion.
        alone = np.pad(np.kron(np.eye(hands), weights(1, False)), ((0, 0), (0, width - hands * WIDTH)))
        kinds = np.vstack([weights(hands, False), weights(hands, True), alone]) ** 2
        self._squares = np.pad(kinds, ((0, 0), (0, 1 + len(kinds)))).astype(np.float32)
        self._padding = [1.0] + [0.0] * len(kinds)

        # A blank state, where a path may begin at any step, precedes each chain. Two precede the first.
        lengths = np.array([len(entry.template.rows) for entry in self.motions], int)
        self.ends = np.cumsum(lengths + 1)
        self.blanks = self.ends - lengths
        self.chain = np.repeat(np.arange(len(lengths)), np.diff(self.ends, prepend=-1))
        self.states = len(self.chain)
        self.depth = np.arange(self.states) - self.blanks[self.chain]
        progress = self.depth / lengths[self.chain]
        self.unfinished = (self.depth >= 3) & (progress >= _LEAST_PROGRESS) & (progress < 1)

        # A path's ratio is its cost times `scale`, less the `allowance` for the template's own everydayness.
        tolerances = np.array([_tolerance(entry) for entry in self.motions])
        expected = np.array([everyday_cost(entry.template.strangeness) for entry in self.motions])
        self.scale = 1 / (np.maximum(self.depth, 1) * tolerances[self.chain] * UNIT)
        self.allowance = (expected / tolerances)[self.chain]
        self.end_scale, self.end_allowance = self.scale[self.ends], self.allowance[self.ends]

        chains = [
            self._terms(entry.template.rows[[0, *range(len(entry.template.rows))]], 0)
            for entry in self.motions
        ]
        poses = [self._terms(entry.template.rows, 1) / _tolerance(entry) ** 2 for entry in self.poses]
        centres = np.pad(np.tile(everyday(), hands), ((0, 0), (0, width - hands * WIDTH)))
        idle = [self._terms(centres, 2 + hand) for hand in range(hands if chains else 0)]
        columns = np.vstack([*(chain * UNIT**2 for chain in chains), *poses, *idle])[bool(chains) :]
        self._matrix = columns.astype(np.float32).T.copy()
        self._poses = slice(max(0, self.states - 2), max(0, self.states - 2) + len(poses))
        self._idle = [
            slice(at, at + len(centres)) for at in range(self._poses.stop, len(columns), len(centres))
        ]
        self.holds = self._holds(waits)

    def compare(self, row: list[float]) -> tuple[Floats, Floats, float]:
        """A row's distance to each state from the third on, its ratio for each pose, and its strangeness."""
        values = np.array(row + self._padding, np.float32)
        values[len(row) + 1 :] = self._squares.dot(values * values)
        apart = np.sqrt(values.dot(self._matrix))
        strangeness = 0.0
        for hand in self._idle:
            strangeness += apart.item(hand.start + apart[hand].argmin()) / len(self._idle)
        return apart[: self._poses.start], apart[self._poses], strangeness

    def _terms(self, rows: Floats, kind: int) -> Floats:
        """Rows whose product with (x, 1, each kind's weighted square of x) is the squared distance to x."""
        squares = self._squares[kind, : rows.shape[1]]
        constant = rows**2 @ squares * (1 + _ROUNDING / 100) + _ROUNDING
        return np.column_stack(
            [-2 * rows * squares, constant, np.tile(np.eye(len(self._squares))[kind], (len(rows), 1))]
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


def everyday_cost(strangeness: float) -> float:
    """`strangeness` is a row's distance from the nearest everyday motion."""
    return _EVERYDAY_COST * max(0.0, _STRANGE - strangeness)
