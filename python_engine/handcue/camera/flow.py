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
    """Where the crop went, and how far any landmark strayed from the rest as a share of its side."""

    centre: complex
    strain: float


class Patch:
    """How a hand looked in one picture."""

    def __init__(self, pixels: Pixels, spots: Spots, crop: Crop) -> None:
        self._crop, self._grey = crop, _grey(pixels, crop)
        points = crop.to_fractions(spots) * _SIDE - (0.5 + 0.5j)
        self._points = points.astype(np.complex64).view(np.float32).reshape(-1, 2)

    def find(self, pixels: Pixels, guess: complex) -> Move | None:
        """The hand in a later picture, near a guess at its centre. None if its landmarks disagree."""
        after, status, _ = cv2.calcOpticalFlowPyrLK(
            self._grey,
            _grey(pixels, Crop(guess, self._crop.edge)),
            self._points,
            self._points.copy(),
            winSize=_WINDOW,
            maxLevel=_LEVELS,
            criteria=_STOP,
        )
        steps = np.asarray(after - self._points, np.float32).view(np.complex64).ravel() / _SIDE
        found = status.ravel() > 0
        apart = abs(steps - steps[:, None])
        strays = apart[apart[found].sum(0).argmin()]  # from the most typical step
        agreeing = found & (strays < _AGREEING)
        if np.count_nonzero(agreeing) < _ENOUGH:
            return None
        centre = guess + complex(steps[agreeing].mean()) * self._crop.edge
        return Move(centre, float(strays[found].max()))


def _grey(pixels: Pixels, crop: Crop) -> Pixels:
    return np.asarray(cv2.pyrDown(cv2.cvtColor(crop.cut(pixels, 2 * _SIDE), cv2.COLOR_BGR2GRAY)))
