"""Writes teaching/idle.npy: cluster centres of everyday hand motion in the SHREC training splits.

    python tools/fit_idle.py DIR

DIR holds shrec2021 and shrec2022. No labelled gesture is used, nor anything within a second of one.
Each HoloLens stream also counts once more, with another hand, posture and path.
"""

import sys
from pathlib import Path

import numpy as np

from handcue.datasets import read_set
from handcue.stretches import stretches
from handcue.teaching import traits
from handcue.teaching.traces import describe
from handcue.training.augment import reshape

CENTRES, ROUNDS = 200, 10


def main(root: str) -> None:
    idle, rng = [], np.random.default_rng(0)
    for kind in ("shrec2021", "shrec2022"):
        for recording in read_set(kind, Path(root, kind), "training"):
            for steps in stretches(recording, "right", traits.RATE):
                windows = np.array([window for _, window in steps])
                quiet = [
                    all(not span.start - 1 < time < span.end + 1 for span in recording.spans)
                    for time, _ in steps
                ]
                idle.append(describe(windows)[quiet])
                if kind == "shrec2022":
                    other = 0.3 * windows[:, 1] + 0.7 * reshape(windows[None, :, 1], traits.RATE, rng)[0]
                    idle.append(describe(np.stack([other[:-1], other[1:]], 1))[quiet[1:]])
    rows = np.vstack(idle)[::3]
    centres = rows[rng.choice(len(rows), CENTRES, replace=False)]
    for _ in range(ROUNDS):
        nearest = traits.distances(rows, centres, pose=False).argmin(1)
        # A centre with few members would be an excerpt of a recording rather than a statistic.
        centres = np.array([rows[nearest == at].mean(0) for at in np.flatnonzero(np.bincount(nearest) >= 8)])
    np.save(traits.IDLE, centres.astype(np.float16))
    print(f"{len(centres)} centres from {len(rows)} steps")


if __name__ == "__main__":
    main(*sys.argv[1:])
