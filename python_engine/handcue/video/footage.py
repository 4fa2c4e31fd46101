"""A clip's frames at a network's size, for reading in any order."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from handcue.pictures import Pixels
from handcue.video.clips import Clip, read_image

Size = tuple[int, int]  # width, height
Times = NDArray[np.float64]

_CLOSEST_SECONDS = 1 / 16  # a video's frames are thinned to this spacing, to save memory


def shrink(pixels: Pixels, size: Size) -> Pixels:
    """The whole picture at `size`. The mean of 16 samples a pixel is far quicker than the exact mean."""
    samples = cv2.resize(pixels, (4 * size[0], 4 * size[1]))
    return np.asarray(cv2.resize(samples, size, interpolation=cv2.INTER_AREA))


def segment_shares(segments: int, rng: np.random.Generator | None = None) -> Times:
    """Where each equal segment is sampled, from 0 to 1: at its centre, or with `rng` anywhere in it."""
    return (np.arange(segments) + (rng.random(segments) if rng else 0.5)) / segments


class Footage:
    """A video is decoded once and kept. A frame folder is read as needed, since Jester has five million."""

    def __init__(self, clip: Clip, size: Size) -> None:
        self.clip, self._size = clip, size
        self._decoded: list[Pixels] = []
        self._times: list[float] = []
        if not clip.frame_rate:
            for picture in clip.pictures():
                if not self._times or picture.time - self._times[-1] >= _CLOSEST_SECONDS:
                    self._decoded.append(shrink(picture.pixels, size))
                    self._times.append(picture.time)

    @property
    def seconds(self) -> float:
        if self.clip.frame_rate:
            return (len(self.clip.frames()) - 1) / self.clip.frame_rate
        return self._times[-1] - self._times[0]

    def at(self, shares: Times) -> list[Pixels]:
        """The frames nearest to these shares of the clip's length."""
        if self.clip.frame_rate:
            paths = self.clip.frames()
            return [_read(paths[index], self._size) for index in _nearest(range(len(paths)), shares)]
        return [self._decoded[index] for index in _nearest(self._times, shares)]


def _nearest(times: Sequence[float], shares: Times) -> list[int]:
    places = np.interp(times[0] + shares * (times[-1] - times[0]), times, np.arange(len(times)))
    return [round(place) for place in places]


@lru_cache(maxsize=16384)
def _read(path: Path, size: Size) -> Pixels:
    return shrink(read_image(path), size)
