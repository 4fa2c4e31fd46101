"""Writes teaching/idle.npy: cluster centres of everyday hand motion in the SHREC training splits.

    python tools/fit_idle.py DIR

DIR holds shrec2021 and shrec2022. No labelled gesture is used, nor anything within a second of one.
"""

import sys
from pathlib import Path

import numpy as np

from handcue.datasets import read_set
from handcue.stretches import stretches
from handcue.teaching import traits
from handcue.teaching.traces import describe

CENTRES, ROUNDS = 200, 10


def main(root: str) -> None:
    idle = []
    for kind in ("shrec2021", "shrec2022"):
        for recording in read_set(kind, Path(root, kind), "training"):
            for steps in stretches(recording, "right", traits.RATE):
                rows = describe(np.array([window for _, window in steps]))
                near = [
                    any(span.start - 1 < time < span.end + 1 for span in recording.spans) for time, _ in steps
                ]
                idle.append(rows[~np.array(near)])
    rows = np.vstack(idle)[::3]
    centres = rows[np.random.default_rng(0).choice(len(rows), CENTRES, replace=False)]
    for _ in range(ROUNDS):
        nearest = traits.distances(rows, centres, pose=False).argmin(1)
        # A centre with few members would be an excerpt of a recording rather than a statistic.
        centres = np.array([rows[nearest == at].mean(0) for at in np.flatnonzero(np.bincount(nearest) >= 8)])
    np.save(traits.IDLE, centres.astype(np.float16))
    print(f"{len(centres)} centres from {len(rows)} steps")


if __name__ == "__main__":
    main(*sys.argv[1:])
