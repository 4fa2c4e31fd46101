"""An adult right hand: bones, and the forward kinematics from joint angles to OpenXR's joints.

The hand's own axes start at the wrist: +X toward the little finger, +Y out of the back of the hand and
-Z along the fingers, so that they match tracking space when the hand points forward, palm down.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from handcue.frames import JOINTS

Array = NDArray[np.float64]

# Metres, thumb to little finger. The thumb's three bones start at its base, a finger's at its knuckle.
_ROOTS = np.array([(-20, -12, -22), (-22, -4, -86), (0, 0, -87), (19, -2, -81), (37, -6, -72)]) / 1000
_BONES = np.array([(45, 31, 21), (41, 24, 18), (45, 27, 20), (41, 25, 19), (30, 19, 17)]) / 1000
_METACARPALS = np.array([(-10, -5, -20), (0, -4, -20), (10, -4, -19), (20, -5, -17)]) / 1000

# Where each digit's hinges carry it: the thumb across the palm, the fingers into it.
_CURLS = np.array([(1, 0, 0), *[(0, -1, 0)] * 4])
_FORWARD = np.array([0, 0, -1])
_DIGIT_ROWS = np.array([range(tip - 3, tip + 1) for tip, name in enumerate(JOINTS) if name.endswith("tip")])


def yaw(degrees: ArrayLike) -> Array:
    """Matrices that turn forward toward the right."""
    return _turn(degrees, 0, 2)


def pitch(degrees: ArrayLike) -> Array:
    """Matrices that turn forward toward up."""
    return _turn(degrees, 1, 2)


def roll(degrees: ArrayLike) -> Array:
    """Matrices that turn clockwise, looking forward."""
    return _turn(degrees, 1, 0)


def aimed(degrees: Array) -> Array:
    """Matrices from the hand's own axes to tracking space, given yaw, pitch and roll on the last axis."""
    return yaw(degrees[..., 0]) @ pitch(degrees[..., 1]) @ roll(degrees[..., 2])


def _turn(degrees: ArrayLike, start: int, end: int) -> Array:
    angle = np.radians(degrees)
    matrix = np.tile(np.eye(3), (*np.shape(angle), 1, 1))
    matrix[..., start, start] = matrix[..., end, end] = np.cos(angle)
    matrix[..., end, start] = np.sin(angle)
    matrix[..., start, end] = -np.sin(angle)
    return matrix


def joints(angles: ArrayLike) -> Array:
    """Positions (..., 26, 3) on the hand's own axes, from angles (..., 5, 4) laid out as in `Shape`."""
    degrees = np.asarray(angles, float)
    bend = np.radians(np.cumsum(degrees[..., 1:] * [0, 1, 1], axis=-1))[..., None]  # From the first bone.
    bones = _BONES[..., None] * (np.cos(bend) * _FORWARD + np.sin(bend) * _CURLS[:, None])
    bones = bones @ (pitch(-degrees[..., 1]) @ yaw(degrees[..., 0])).swapaxes(-1, -2)

    hand = np.zeros((*degrees.shape[:-2], len(JOINTS), 3))
    hand[..., 0, :] = (_METACARPALS[1] + _ROOTS[2]) / 2  # OpenXR's palm is the middle metacarpal's centre.
    hand[..., _DIGIT_ROWS[1:, 0] - 1, :] = _METACARPALS
    hand[..., _DIGIT_ROWS[:, 0], :] = _ROOTS
    hand[..., _DIGIT_ROWS[:, 1:], :] = _ROOTS[:, None] + np.cumsum(bones, axis=-2)
    return hand
