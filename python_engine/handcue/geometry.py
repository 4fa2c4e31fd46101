"""Rotations of arrays of points."""

import numpy as np
from numpy.typing import ArrayLike

from handcue.frames import Floats


def rotations(vectors: ArrayLike) -> Floats:
    """Matrices (..., 3, 3) that turn row vectors about each axis (..., 3) by its length in radians."""
    axes = np.asarray(vectors, float)
    angle = np.linalg.norm(axes, axis=-1)[..., None, None] + 1e-9
    skew = np.cross(axes[..., None, :], np.eye(3)) / angle
    return np.asarray(np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew, np.float32)
