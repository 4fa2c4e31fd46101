"""Turned squares of a picture, which is what the networks look at.

A point in a picture is the complex number x + iy, in pixels from the top left corner with y downward.
"""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from handcue.pictures import Pixels

Spots = NDArray[np.complex128]

# MediaPipe's 21 landmarks: the wrist, then four for each digit from the thumb to the little finger.
WRIST = 0
KNUCKLES = [5, 9, 13, 17]
_STEADY = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]  # all but the ends of the digits
_PALM_ROOM, _HAND_ROOM = 3.1, 2.0  # a crop's side over the box's; the first leaves room for a pointing finger


class Crop(NamedTuple):
    """A square's centre, and the vector along its top edge."""

    centre: complex
    edge: complex

    @classmethod
    def whole(cls, pixels: Pixels) -> "Crop":
        height, width = pixels.shape[:2]
        return cls(complex(width, height) / 2, max(width, height))

    @classmethod
    def around_palm(cls, centre: complex, size: float, upward: complex) -> "Crop":
        """The framing that the landmark network was trained on, from a palm's box."""
        upward /= abs(upward) or 1
        return cls(centre + 0.5 * size * upward, _PALM_ROOM * size * upward * 1j)

    @classmethod
    def around_hand(cls, spots: Spots) -> "Crop":
        """The same framing, from landmarks."""
        across = np.exp(1j * np.angle((spots[5] + 2 * spots[9] + spots[13]) / 4 - spots[WRIST])) * 1j
        upright = spots[_STEADY] / across
        low = complex(upright.real.min(), upright.imag.min())
        extent = complex(upright.real.max(), upright.imag.max()) - low
        return cls(
            (low + extent / 2 - 0.1j * extent.imag) * across,
            _HAND_ROOM * max(extent.real, extent.imag) * across,
        )

    def cut(self, pixels: Pixels, side: int, border: int = cv2.BORDER_REPLICATE) -> Pixels:
        step = self.edge / side
        first = self.centre + (step - self.edge - 1) * (0.5 + 0.5j)  # OpenCV counts from a pixel's centre
        matrix = np.array([[step.real, -step.imag, first.real], [step.imag, step.real, first.imag]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return np.asarray(cv2.warpAffine(pixels, matrix, (side, side), flags=flags, borderMode=border))

    def to_picture(self, fractions: Spots) -> Spots:
        """Points given as fractions of the square, from its top left corner."""
        return self.centre + (fractions - (0.5 + 0.5j)) * self.edge

    def to_fractions(self, spots: Spots) -> Spots:
        return (spots - self.centre) / self.edge + (0.5 + 0.5j)

    def moved(self, shift: complex) -> "Crop":
        return Crop(self.centre + shift, self.edge)

    def overlaps(self, other: "Crop") -> bool:
        """Whether the two frame the same hand."""
        return abs(self.centre - other.centre) < 0.2 * max(abs(self.edge), abs(other.edge))
