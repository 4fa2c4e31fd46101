"""How far the camera itself has turned."""

import math

import cv2
import numpy as np

from handcue.frames import Floats
from handcue.pictures import DEFAULT_FIELD_OF_VIEW, Picture, Pixels
from handcue.video.footage import shrink

_SIZE = (160, 120)
_GRID = np.array([(x, y) for x in np.linspace(16, 144, 8) for y in np.linspace(14, 106, 6)], np.float32)
_FAINTEST = 1e-5  # of the texture that is followed: the shading of a bare wall will do
_AGREEMENT = 0.5  # points move together if they differ by less than this share of their shift


class Gaze:
    """Follows the camera's pose if it has one, and otherwise the background."""

    def __init__(self) -> None:
        self._grey: Pixels | None = None
        self._place: Floats = np.zeros(3, np.float32)

    def follow(self, picture: Picture) -> Floats:
        """Where the camera points, from any origin. Two places one apart are about a whole view apart."""
        if picture.pose is not None:
            x, y, z, w = picture.pose[3:]
            backward = (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y))
            return np.array(np.divide(backward, math.radians(DEFAULT_FIELD_OF_VIEW)), np.float32)
        grey = np.asarray(cv2.cvtColor(shrink(picture.pixels, _SIZE), cv2.COLOR_BGR2GRAY), np.uint8)
        if self._grey is not None:
            self._place = self._place + np.append(_shift(self._grey, grey) / _SIZE, 0)
        self._grey = grey
        return self._place


def _shift(before: Pixels, after: Pixels) -> Floats:
    """The pixels by which most of the picture moved together. A hand covers too little of it to count."""
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        before, after, _GRID, _GRID.copy(), winSize=(15, 15), minEigThreshold=_FAINTEST
    )
    shifts = (moved - _GRID)[found[:, 0] > 0]
    if 2 * len(shifts) > len(_GRID):
        common: Floats = np.median(shifts, 0)
        if 2 * np.sum(np.hypot(*(shifts - common).T) < _AGREEMENT * np.hypot(*common)) > len(_GRID):
            return common
    return np.zeros(2, np.float32)
