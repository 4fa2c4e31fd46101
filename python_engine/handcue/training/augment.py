"""Makes other performers out of the few in the data: other hands, postures, paths and trackers."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from handcue.frames import Floats
from handcue.geometry import rotations
from handcue.training.features import KNUCKLES, PARENTS

Doubles = NDArray[np.float64]

_BONES = (np.eye(20) - np.eye(20)[PARENTS])[1:].astype(np.float32)
_CHAINS = np.vstack([np.zeros(19), np.linalg.inv(_BONES[:, 1:])]).astype(np.float32)


def palm_axes(skeletons: Floats) -> Floats:
    """Rows (..., 3, 3) along, across and out of the palm, each about one unit long for an adult."""
    forward = (skeletons[..., KNUCKLES[1], :] - skeletons[..., 0, :]) / 0.085
    across = (skeletons[..., KNUCKLES[0], :] - skeletons[..., KNUCKLES[-1], :]) / 0.06
    return np.stack([forward, across, np.cross(forward, across)], -2)


def _wander(rng: Generator, lanes: int, steps: int, every: float) -> Doubles:
    """Smooth unit noise (lanes, steps, 3) that changes course about once in `every` steps."""
    knots = np.arange(-every, steps + 2 * every, every)
    basis = np.exp(-(((np.arange(steps)[:, None] - knots) / every) ** 2))
    return np.asarray(basis @ rng.normal(size=(lanes, len(knots), 3)))


def reshape(skeletons: Floats, rate: float, rng: Generator) -> Floats:
    """Give each lane of (lanes, steps, 20, 3) another hand, posture, path and amount of jitter."""
    lanes, steps = skeletons.shape[:2]

    def normal(spread: float | tuple[float, ...], *shape: int) -> Floats:
        return rng.standard_normal((lanes, *shape), np.float32) * np.asarray(spread, np.float32)

    bones, palm = _BONES @ skeletons, palm_axes(skeletons)
    bones = bones * np.exp(normal(0.06, 1, 19, 1)) + normal(0.0022, 1, 19, 3) @ palm
    bones += normal(0.005, 1, 1, 3) @ palm * (_BONES[:, :1] < 0)  # trackers disagree on where the wrist is
    posture = rotations(normal(0.2, 1, 3) + 0.07 * _wander(rng, lanes, steps, rate))
    hand = (_CHAINS @ bones) @ posture * np.exp(normal(0.1, 1, 1, 1))

    path = skeletons[:, :, 0] * np.exp(normal(0.25, 1, 1) + normal(0.15, 1, 3))
    path = path @ rotations(normal(0.1, 3))
    path += (normal(0.012, 1, 1) * _wander(rng, lanes, steps, rate)).astype(np.float32)
    path += (normal(0.002, 1, 1) * _wander(rng, lanes, steps, rate / 5)).astype(np.float32)
    whole = (hand + path[:, :, None]).reshape(lanes, -1, 3) @ rotations(
        normal((0.15, 0.25, 0.1), 3).astype(float)
    )
    jitter = normal(1.0, steps * 20, 3) * normal(0.0005, 1, 1)
    return np.asarray((whole + jitter).reshape(skeletons.shape), np.float32)


def break_tracking(windows: Floats, rng: Generator) -> None:
    """Add the lone jumps of a tracker that is losing or finding a hand. They mean nothing."""
    jumps = rng.random(windows.shape[:2]) < 0.003
    windows[jumps, 0] += rng.normal(0, 0.07, (int(jumps.sum()), 1, 3))
