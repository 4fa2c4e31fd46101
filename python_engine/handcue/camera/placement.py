"""From landmarks in a picture to OpenXR's joints in tracking space.

One camera cannot tell a small hand from a far one, so every hand is taken to be an adult's.
"""

import math

import numpy as np

from handcue.camera.crops import WRIST, Spots
from handcue.camera.networks import Reading
from handcue.camera.smoothing import Array, Smoother
from handcue.frames import FINGERS, JOINTS, Floats
from handcue.pictures import Lens

_LANDMARKS = [name for name in JOINTS[1:] if name == "thumb_metacarpal" or not name.endswith("metacarpal")]
_METACARPAL = 0.23  # how far from the wrist to its knuckle a finger's first bone begins
_CAUTION = 4  # a reading counts by its presence to this power
_NEAREST, _FARTHEST = 0.15, 10.0  # metres

# Pairs of landmarks whose distance no gesture changes, and that distance in millimetres.
_BONES = {
    **{(WRIST, 5): 89, (WRIST, 9): 87, (WRIST, 13): 83, (WRIST, 17): 81, (5, 17): 61},
    **{(1, 2): 40, (2, 3): 31, (3, 4): 25, (5, 6): 41, (6, 7): 24, (9, 10): 45, (10, 11): 27},
    **{(13, 14): 41, (14, 15): 25, (17, 18): 30, (18, 19): 19},
}
_STARTS, _ENDS = np.array(list(_BONES)).T
_LENGTHS = np.array(list(_BONES.values())) / 1000
_POWER = 6  # of the mean over bones, which makes it a soft maximum


def _blend() -> Array:
    """Each joint as a mix of landmarks, which lack the palm and the fingers' metacarpals."""
    rows = dict(zip(_LANDMARKS, np.eye(len(_LANDMARKS)), strict=True))
    for finger in FINGERS:
        rows[f"{finger}_metacarpal"] = (1 - _METACARPAL) * rows["wrist"] + _METACARPAL * rows[
            f"{finger}_proximal"
        ]
    rows["palm"] = (rows["middle_metacarpal"] + rows["middle_proximal"]) / 2
    return np.array([rows[name] for name in JOINTS])


_BLEND = _blend()


def distance(spots: Spots, lens: Lens) -> float:
    """Metres along the camera's axis. The bones that look longest for their length lie across the view."""
    slopes = _slopes(spots, lens)
    nearness = abs(slopes[_STARTS] - slopes[_ENDS]) / _LENGTHS
    longest = float(_LENGTHS @ nearness**_POWER / _LENGTHS.sum()) ** (1 / _POWER)
    return max(_NEAREST, 1 / max(longest, 1 / _FARTHEST))


class Placement:
    """One hand's joints, smoothed in tracking space so that a turning camera does not drag them.

    Its distance, its position and its shape are smoothed apart: a travelling hand keeps steady fingers.
    """

    def __init__(self) -> None:
        self._distance = Smoother(0.5, 0.5)  # of its logarithm
        self._centre = Smoother(1.5, 30.0)
        self._shape = Smoother(0.5, 10.0)

    def place(self, time: float, spots: Spots, reading: Reading, lens: Lens, pose: Floats) -> Floats:
        """`spots` are the reading's landmarks, where they are now."""
        trust = reading.presence**_CAUTION
        (logarithm,) = self._distance.feed(time, np.log([distance(spots, lens)]), trust)
        behind = reading.shape[:, 2].astype(float)
        depths = math.exp(logarithm) + behind - behind.mean()
        across = _slopes(spots, lens) * depths
        points = np.array([across.real, -across.imag, -depths]).T @ _axes(pose) + pose[:3]
        centre = points.mean(0)
        points = self._centre.feed(time, centre) + self._shape.feed(time, points - centre, trust)
        return (_BLEND @ points).astype(np.float32)


def _slopes(spots: Spots, lens: Lens) -> Spots:
    """Each ray's run to the right and downward, for a metre ahead."""
    return np.asarray((spots.real - lens.cx) / lens.fx + 1j * (spots.imag - lens.cy) / lens.fy, complex)


def _axes(pose: Floats) -> Array:
    """The camera's axes in tracking space, as rows."""
    x, y, z, w = (pose[3:] / math.hypot(*pose[3:])).tolist()
    return np.array(
        [
            (1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
            (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
            (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)),
        ]
    )
