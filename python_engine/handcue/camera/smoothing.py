"""The 1€ filter (Casiez, Roussel and Vogel, CHI 2012): steady at rest, with little lag in motion."""

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_SPEED_HZ = 2.0


class Smoother:
    """Filters vectors on the last axis. The cutoff is `resting_hz`, plus `hz_per_speed` times their speed."""

    def __init__(self, resting_hz: float, hz_per_speed: float) -> None:
        self._resting_hz, self._hz_per_speed = resting_hz, hz_per_speed
        self._state: tuple[float, Array, Array] | None = None

    def feed(self, time: float, value: Array, trust: float = 1.0) -> Array:
        """A `trust` under 1 lowers the cutoffs for this value."""
        velocity = np.zeros_like(value)
        if self._state:
            before, smooth, velocity = self._state
            elapsed = time - before
            turn, change = math.tau * elapsed * trust, value - smooth
            velocity = velocity + (change / elapsed - velocity) / (1 + 1 / (turn * _SPEED_HZ))
            speed = np.sqrt((velocity * velocity).sum(-1, keepdims=True))
            value = smooth + change / (1 + 1 / (turn * (self._resting_hz + self._hz_per_speed * speed)))
        self._state = time, value, velocity
        return value
