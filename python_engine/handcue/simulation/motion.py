"""Keyframes of a right hand, and the frames that they give."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from handcue.errors import SettingError
from handcue.frames import SIDES, Frame, Side
from handcue.simulation import anatomy, shapes
from handcue.simulation.anatomy import Array

Vector = tuple[float, float, float]

_HEAD = np.array([0, 1.6, 0, 0, 0, 0, 1], np.float32)
_SWAY_HZ = (0.1, 0.5)
_TREMOR_HZ = (6.0, 10.0)
_SETTLE_SECONDS = 0.4


class Pose(NamedTuple):
    """A right hand at one instant, in metres and degrees.

    Attributes:
        wrist: Its place in tracking space before the twist.
        aim: Yaw to the right, pitch up, then roll clockwise about the fingers. At zero the fingers point
            forward with the palm down.
        twist: A last turn, clockwise about the user's forward axis through `pivot`.
        pivot: A point on the hand's own axes.
    """

    shape: shapes.Shape
    wrist: Vector
    aim: Vector
    twist: float = 0.0
    pivot: Vector = (0.0, 0.0, 0.0)

    def moved(self, right: float = 0.0, up: float = 0.0, back: float = 0.0) -> "Pose":
        x, y, z = self.wrist
        return self._replace(wrist=(x + right, y + up, z + back))


# The seconds that the hand takes to get to a pose from the one before.
Key = tuple[float, Pose]

REST = Pose(shapes.RELAXED, (0.2, 1.27, -0.33), (-20, 25, 10))


def sweep(seconds: float, pose_at: Callable[[float], Pose], steps: int = 24) -> list[Key]:
    """Keys along a curved path, as the argument of `pose_at` eases from 0 to 1."""
    return [(seconds / steps, pose_at(_ease(step / steps))) for step in range(1, steps + 1)]


def render(
    keys: Sequence[Key], side: Side, rate: float, seed: int, speed: float = 1.0, size: float = 1.0
) -> list[Frame]:
    """Play `keys` from the resting pose. A left hand plays their mirror image."""
    if side not in SIDES:
        raise SettingError(f"The side is {side!r}. Use 'left' or 'right'.")
    require_positive(rate=rate, speed=speed, size=size)
    key_times = np.cumsum([0, *(seconds for seconds, _ in keys)]) / speed
    times = np.arange(math.ceil(key_times[-1] * rate - 1e-9) + 1) / rate
    poses = [REST, *(pose for _, pose in keys)]
    angles, wrist, aim, twist, pivot = (
        _interpolate(key_times, np.array(field, float), times) for field in zip(*poses, strict=True)
    )

    rng = np.random.default_rng(seed)
    wrist += 0.003 * _wobble(rng, times, _SWAY_HZ, (3,)) + 0.0002 * _wobble(rng, times, _TREMOR_HZ, (3,))
    aim += 1.0 * _wobble(rng, times, _SWAY_HZ, (3,))
    angles += 0.7 * _wobble(rng, times, _SWAY_HZ, (5, 4)) + 0.1 * _wobble(rng, times, _TREMOR_HZ, (5, 4))

    aimed = anatomy.aimed(aim).swapaxes(1, 2)
    centre = size * pivot[:, None] @ aimed
    hands = (size * anatomy.joints(angles) @ aimed - centre) @ anatomy.roll(-twist) + centre + wrist[:, None]
    if side == "left":
        hands[..., 0] *= -1
    return [
        Frame(time, hand if side == "left" else None, hand if side == "right" else None, _HEAD.copy())
        for time, hand in zip(times.tolist(), hands.astype(np.float32), strict=True)
    ]


def require_positive(**settings: float) -> None:
    for name, value in settings.items():
        if not 0 < value < math.inf:
            raise SettingError(f"The simulated hand's {name} is {value}. Give a number above zero.")


def _ease(fraction: float) -> float:
    return fraction * fraction * (3 - 2 * fraction)


def _interpolate(key_times: Array, values: Array, times: Array) -> Array:
    """Monotone cubics: they flow through a key on the way, and stop without overshoot at a turn or a hold."""
    flat = values.reshape(len(values), -1)
    spans = np.diff(key_times)[:, None]
    steps = np.diff(flat, axis=0)
    before, after = (steps / spans)[:-1], (steps / spans)[1:]
    slopes = np.zeros_like(flat)
    np.divide(2 * before * after, before + after, out=slopes[1:-1], where=before * after > 0)

    key = np.searchsorted(key_times[1:-1], times, side="right")
    u = np.minimum((times - key_times[key])[:, None] / spans[key], 1)
    bulge = spans[key] * u * (1 - u) * ((1 - u) * slopes[key] - u * slopes[key + 1])
    curve: Array = flat[key] + steps[key] * u * u * (3 - 2 * u) + bulge
    return curve.reshape(len(times), *values.shape[1:])


def _wobble(
    rng: np.random.Generator, times: Array, hertz: tuple[float, float], shape: tuple[int, ...]
) -> Array:
    """Smooth noise within 1 either way. It fades at both ends of a take, so that takes join."""
    frequencies = rng.uniform(*hertz, (math.prod(shape), 2))
    phases = rng.uniform(0, 1, frequencies.shape)
    waves = np.sin(2 * np.pi * (times[:, None, None] * frequencies + phases)).mean(axis=2)
    fade = np.minimum(np.minimum(times, times[-1] - times) / _SETTLE_SECONDS, 1)
    noise: Array = waves * np.sin(fade * np.pi / 2)[:, None] ** 2
    return noise.reshape(len(times), *shape)
