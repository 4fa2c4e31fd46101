"""Looks for hands that are not being followed."""

import cmath
import math
from collections.abc import Iterator
from itertools import cycle

import cv2
import numpy as np

from handcue.camera.crops import Crop
from handcue.camera.networks import Networks, Reading
from handcue.pictures import Pixels

# With no hand in view, and with one.
_SECONDS = (0.06, 0.3)
_PALM = (0.2, 0.5)  # a palm this probable is worth reading

_CANDIDATES = 2
_HOPEFUL, _PRESENT = 0.25, 0.55  # the presence needed in a palm's rough crop, then in the hand's own

# The detector misses the same hand in picture after picture, so each search looks in another way:
# whether shadows are lifted, and how the square is turned and scaled.
_WAYS = (
    (False, 1),
    (True, 1),
    (False, cmath.rect(1, -0.5)),
    (True, 1.3),
    (False, 0.75),
    (True, cmath.rect(1, 0.5)),
)
_LIFTED = np.sqrt(np.arange(256) * 255).astype(np.uint8)


class Search:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._ways = cycle(_WAYS)
        self._time = -math.inf

    def find(self, time: float, pixels: Pixels, known: list[Crop]) -> Iterator[Reading]:
        """Hands other than the `known` ones, up to two in all, if a search is due."""
        if len(known) == 2 or time - self._time < _SECONDS[len(known)]:
            return
        self._time = time
        lifted, turn = (False, 1) if known else next(self._ways)
        whole = Crop.whole(pixels)
        palms = self._networks.palms(
            np.asarray(cv2.LUT(pixels, _LIFTED)) if lifted else pixels,
            Crop(whole.centre, whole.edge * turn),
            _PALM[len(known)],
        )
        for rough in palms[:_CANDIDATES]:
            if len(known) == 2 or any(map(rough.overlaps, known)):
                continue
            reading = self._networks.read(pixels, rough)
            crop = Crop.around_hand(reading.spots)
            if reading.presence < _HOPEFUL or any(map(crop.overlaps, known)):
                continue
            reading = self._networks.read(pixels, crop)
            if reading.presence > _PRESENT:
                known = [*known, Crop.around_hand(reading.spots)]
                yield reading
