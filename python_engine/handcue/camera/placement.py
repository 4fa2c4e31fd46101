"""From landmarks in a picture to OpenXR's joints in tracking space.

One camera cannot tell a small hand from a far one, so every hand is taken to be an adult's.
"""

import math

import numpy as np

from handcue.camera.crops import KNUCKLES, WRIST, Spots
from handcue.camera.smoothing import Array, Smoother
from handcue.frames import FINGERS, JOINTS, Floats
from handcue.pictures import Lens

_PALM = [WRIST, 1, *KNUCKLES]
_LANDMARKS = [name for name in JOINTS[1:] if name == "thumb_metacarpal" or not name.endswith("metacarpal")]
_METACARPAL = 0.23  # how far from the wrist to its knuckle a finger's first bone begins
_NEAREST, _FARTHEST = 0.1, 10.0  # metres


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


def distance(spots: Spots, shape: Floats, lens: Lens) -> float:
    """Metres along the camera's axis: the palm's real size over its apparent one, both foreshortened alike."""
    seen, real = _slopes(spots[_PALM], lens), shape[_PALM, 0] + 1j * shape[_PALM, 1]
    return min(_FARTHEST, max(_NEAREST, float(real.std() / (seen.std() + 1e-9))))


class Placement:
    """One hand's joints, smoothed in tracking space so that a turning camera does not drag them."""

    def __init__(self) -> None:
        self._distance, self._joints = Smoother(0.5, 0.5), Smoother(1.5, 30.0)

    def place(self, time: float, spots: Spots, shape: Floats, lens: Lens, pose: Floats) -> Floats:
        (logarithm,) = self._distance.feed(time, np.log([distance(spots, shape, lens)]))
        depths = math.exp(logarithm) + shape[:, 2] - shape[_PALM, 2].mean()
        across = _slopes(spots, lens) * depths
        points = np.array([across.real, -across.imag, -depths]).T @ _axes(pose) + pose[:3]
        return (_BLEND @ self._joints.feed(time, points)).astype(np.float32)


def _slopes(spots: Spots, lens: Lens) -> Spots:
    """Each ray's run to the right and downward, for a metre ahead."""
    return (spots.real - lens.cx) / lens.fx + 1j * (spots.imag - lens.cy) / lens.fy


def _axes(pose: Floats) -> Array:
    """The camera's axes in tracking space, as rows."""
    x, y, z, w = pose[3:].tolist()
    return (
        np.array(
            [
                (w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y)),
                (2 * (x * y - w * z), w * w - x * x + y * y - z * z, 2 * (y * z + w * x)),
                (2 * (x * z + w * y), 2 * (y * z - w * x), w * w - x * x - y * y + z * z),
            ]
        )
        / math.hypot(x, y, z, w) ** 2
    )
