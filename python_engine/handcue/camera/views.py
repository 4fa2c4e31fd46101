"""Whether a camera looks out from the user or at them."""

import math
from typing import Literal

import numpy as np

from handcue.camera.networks import Networks
from handcue.pictures import Lens, Pixels

View = Literal["first_person", "facing"]

# Where a camera with no pose is taken to be. The user's head is at (0, 1.6, 0) and faces -Z.
POSES = {
    "first_person": np.array([0, 1.6, 0, 0, 0, 0, 1], np.float32),
    "facing": np.array([0, 1.5, -1, 0, 1, 0, 0], np.float32),
}

_FACE_METRES = 0.17  # the detector's box
_BEHIND = (-0.5, 0.9)  # metres by which someone's face can seem to lie behind their own hand
_FACING_SHARE = 0.3
_FIRST_SECONDS, _LAST_SECONDS = 0.25, 4.0  # the wait between looks doubles from one to the other


class ViewFinder:
    """A camera faces the user if it often sees a face within an arm's length of the hand."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._looks = self._faces = 0
        self._due, self._wait = -math.inf, _FIRST_SECONDS

    @property
    def view(self) -> View:
        return "facing" if self._faces > _FACING_SHARE * self._looks else "first_person"

    def look(self, time: float, pixels: Pixels, lens: Lens, hand_metres: float) -> None:
        if time < self._due:
            return
        self._due, self._wait = time + self._wait, min(2 * self._wait, _LAST_SECONDS)
        self._looks += 1
        self._faces += any(
            _BEHIND[0] < _FACE_METRES * lens.fx / face.size - hand_metres < _BEHIND[1]
            for face in self._networks.faces(pixels)
        )
