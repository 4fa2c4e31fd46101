"""Follows a hand from one picture to a later one by optical flow, at a small part of a network's cost."""

from typing import NamedTuple

import cv2
import numpy as np

from handcue.camera.crops import Crop, Spots
from handcue.pictures import Pixels

_SIDE = 64  # pixels, of which the hand spans about half
_WINDOW, _LEVELS = (8, 8), 2
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 10, 0.03)
_ENOUGH = 7  # landmarks that must agree
_AGREEING = 0.04  # of the crop's side


class Move(NamedTuple):
    """Where the landmarks went, and how far any strayed from the rest as a share of the crop's side."""

    spots: Spots
    strain: float


class Patch:
    """How a hand looked in one picture."""

    def __init__(self, pixels: Pixels, spots: Spots) -> None:
        self._spots, self._crop = spots, Crop.around_hand(spots)
        self._grey = _grey(pixels, self._crop)
        points = self._crop.to_fractions(spots) * _SIDE - (0.5 + 0.5j)
        self._points = points.astype(np.complex64).view(np.float32).reshape(-1, 2)

    def find(self, pixels: Pixels, near: Spots) -> Move | None:
        """The same hand in a later picture, or None if its landmarks do not move together."""
        guess = complex((near - self._spots).mean())
        after, found, _ = cv2.calcOpticalFlowPyrLK(
            self._grey,
            _grey(pixels, self._crop.moved(guess)),
            self._points,
            self._points.copy(),
            winSize=_WINDOW,
            maxLevel=_LEVELS,
            criteria=_STOP,
        )
        steps = np.asarray(after - self._points, np.float32).view(np.complex64).ravel() / _SIDE
        found = found.ravel() > 0
        apart = abs(steps - steps[:, None])
        strays = apart[apart[found].sum(0).argmin()]  # from the most typical step
        agreeing = found & (strays < _AGREEING)
        if np.count_nonzero(agreeing) < _ENOUGH:
            return None
        return Move(
            self._spots + guess + complex(steps[agreeing].mean()) * self._crop.edge,
            float(strays[found].max()),
        )


def _grey(pixels: Pixels, crop: Crop) -> Pixels:
    return np.asarray(cv2.pyrDown(cv2.cvtColor(crop.cut(pixels, 2 * _SIDE), cv2.COLOR_BGR2GRAY)))
