"""A camera's frames, as the engine takes them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handcue.frames import Floats

Pixels = NDArray[np.uint8]

DEFAULT_FIELD_OF_VIEW = 65.0  # degrees across the longer side, as on most webcams and phones


class Lens(NamedTuple):
    """Pinhole intrinsics in pixels, from the top left corner with y downward."""

    fx: float
    fy: float
    cx: float
    cy: float

    @classmethod
    def default(cls, width: int, height: int) -> "Lens":
        focal = max(width, height) / 2 / math.tan(math.radians(DEFAULT_FIELD_OF_VIEW) / 2)
        return cls(focal, focal, width / 2, height / 2)


@dataclass(slots=True)
class Picture:
    """What a camera saw at one instant.

    Attributes:
        time: Capture time in seconds, on the same clock as any joints.
        pixels: Shape (height, width, 3), in OpenCV's order: blue, green, red.
        pose: The camera in tracking space, as x, y, z, qx, qy, qz, qw. It looks along its -Z, with +Y up.
        lens: Without it, `Lens.default`.
        mirrored: Left and right are flipped, as in a selfie preview.
    """

    time: float
    pixels: Pixels
    pose: Floats | None = None
    lens: Lens | None = None
    mirrored: bool = False
