"""Templates: what live rows are matched against. A pose's is one row, a motion's a chain of them."""

from typing import NamedTuple

import numpy as np

from handcue.frames import Floats
from handcue.teaching.traits import at_rest, distances, rarity

_MOST_STATES = 40
_REDUNDANT = 0.45
_BLEND = 1.03

# The mean distance allowed is scale * (rarity + floor) ** power: the further a gesture is from everyday
# motion, the more loosely it may be performed.
_MOTION_TOLERANCE, _POSE_TOLERANCE = (1.19, 0.25, 0.62), (0.76, 0.59, 0.61)
_LENGTH_POWER = 0.07  # a long chain is less likely to match by chance
_ONE_TAKE = 1.2


class Template(NamedTuple):
    rows: Floats
    tolerance: float
    strangeness: float

    @property
    def is_pose(self) -> bool:
        return len(self.rows) == 1

    def repeats(self, other: "Template") -> bool:
        """Whether it is so like the other that it would cost time and match nothing new."""
        return aligned(self.rows, other.rows)[0] < _REDUNDANT * self.tolerance


def condensed(rows: Floats, pose: bool) -> Floats:
    """The rows of a trimmed take, as a template's."""
    if pose:
        return at_rest(np.median(rows, 0, keepdims=True))
    states = min(len(rows), 12 + 2 * len(rows) // 5, _MOST_STATES)
    edges = np.linspace(0, len(rows), states + 1).astype(int)
    return np.asarray(np.add.reduceat(rows, edges[:-1]) / np.diff(edges)[:, None], np.float32)


def templates_of(takes: list[Floats]) -> list[Template]:
    """One per condensed take, each drawn toward the others so that it loses its own accidents."""
    pose = len(takes[0]) == 1
    if pose:
        blended = [*takes, np.mean(takes, 0)] if len(takes) > 1 else takes
    else:
        blended = [_blended(take, [other for other in takes if other is not take]) for take in takes]
    scale, floor, power = _POSE_TOLERANCE if pose else _MOTION_TOLERANCE
    scale *= _ONE_TAKE if len(takes) == 1 else 1
    templates: list[Template] = []
    for rows in blended:
        length = 1 if pose else (len(rows) / 14) ** _LENGTH_POWER
        rare, strange = rarity(rows, pose)
        template = Template(rows, scale * length * (rare + floor) ** power, strange)
        if pose or not any(map(template.repeats, templates)):
            templates.append(template)
    return templates


def aligned(rows: Floats, other: Floats) -> tuple[float, Floats]:
    """Dynamic time warping: the best path's mean distance, and the row of `other` for each of `rows`."""
    apart = distances(rows, other, len(rows) == 1)
    along = apart.cumsum(1)
    totals = np.empty_like(apart)
    totals[0] = along[0]
    for at in range(1, len(rows)):
        above = totals[at - 1]
        entry = np.minimum(above, np.concatenate((above[:1], above[:-1] + 0.7 * apart[at, 1:]))) + apart[at]
        totals[at] = np.minimum.accumulate(entry - along[at]) + along[at]
    costs, partners = totals.tolist(), [0] * len(rows)
    row, column = len(rows) - 1, len(other) - 1
    while row:
        partners[row] = column
        moves = ((row - 1, column - 1), (row - 1, column), (row, column - 1)) if column else ((row - 1, 0),)
        row, column = min(moves, key=lambda cell: costs[cell[0]][cell[1]])
    return costs[-1][-1] / (0.85 * (len(rows) + len(other) - 1)), other[partners]


def _blended(rows: Floats, others: list[Floats]) -> Floats:
    pairs = [
        (1.0, rows),
        *(
            (_BLEND * np.exp(-cost), partners)
            for cost, partners in (aligned(rows, other) for other in others)
        ),
    ]
    shares, parts = zip(*pairs, strict=True)
    return np.asarray(np.average(parts, 0, shares), np.float32)
