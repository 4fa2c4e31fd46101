"""Google's three networks, which find palms, read a hand's landmarks and find faces."""

from functools import cache
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np
from ai_edge_litert.interpreter import Interpreter

from handcue.camera.crops import Crop, Spots
from handcue.camera.weights import FACES, LANDMARKS, PALMS, read_weights
from handcue.frames import Floats
from handcue.pictures import Pixels

_MOST_BOXES = 4
_FACE = 0.75  # the probability needed; a hand can reach 0.6


class Reading(NamedTuple):
    """What the landmark network makes of a crop.

    Attributes:
        spots: The 21 landmarks in the picture.
        shape: The same in metres, shape (21, 3), on the crop's axes: right, down and away.
        presence: The probability that the crop holds a hand.
        rightness: The probability that it is a right hand, if the picture is not mirrored.
    """

    spots: Spots
    shape: Floats
    presence: float
    rightness: float


class Box(NamedTuple):
    centre: complex
    size: float
    keypoints: Spots


class _Network:
    """One model on one thread. Its input runs from `darkest` to 1."""

    def __init__(self, name: str, darkest: float = 0.0) -> None:
        self._interpreter = Interpreter(model_content=read_weights(name), num_threads=1)
        self._interpreter.allocate_tensors()
        (entry,) = self._interpreter.get_input_details()
        self._input = self._interpreter.tensor(entry["index"])
        self._outputs = [output["index"] for output in self._interpreter.get_output_details()]
        self._darkest, self._lock = darkest, Lock()
        self.side = int(entry["shape"][1])

    def run(self, square: Pixels) -> list[Floats]:
        colours = cv2.cvtColor(square, cv2.COLOR_BGR2RGB)
        with self._lock:
            np.multiply(colours, np.float32((1 - self._darkest) / 255), out=self._input()[0])
            if self._darkest:
                self._input()[0] += self._darkest
            self._interpreter.invoke()
            return [self._interpreter.get_tensor(index)[0] for index in self._outputs]


class _Detector(_Network):
    """A single-shot detector. Each of its `grids` is a number of cells across and of anchors in a cell."""

    def __init__(self, name: str, grids: list[tuple[int, int]], darkest: float = 0.0) -> None:
        super().__init__(name, darkest)
        rows = [((np.arange(cells) + 0.5) / cells, anchors) for cells, anchors in grids]
        self._anchors = np.concatenate([(row + 1j * row[:, None]).repeat(anchors) for row, anchors in rows])

    def find(self, pixels: Pixels, crop: Crop, threshold: float) -> list[Box]:
        """The surest first. Each is the weighted mean of the anchors that agree on it."""
        offsets, logits = self.run(crop.cut(pixels, self.side, cv2.BORDER_CONSTANT))
        (sure,) = np.nonzero(logits[:, 0] > np.log(threshold / (1 - threshold)))
        scores = 1 / (1 + np.exp(-logits[sure, 0]))
        pairs = offsets[sure].view(np.complex64) / self.side  # the centre, the size, then the keypoints
        sizes = np.maximum(pairs[:, 1].real, pairs[:, 1].imag) * abs(crop.edge)
        points = crop.to_picture(pairs + self._anchors[sure, None])
        boxes: list[Box] = []
        while scores.any() and len(boxes) < _MOST_BOXES:
            best = scores.argmax()
            weights = scores * (abs(points[:, 0] - points[best, 0]) <= 0.5 * abs(sizes[best]))
            scores = scores - weights
            weights /= weights.sum()
            mean = weights @ points
            boxes.append(Box(mean[0], weights @ sizes, mean[2:]))
        return boxes


class Networks:
    """Safe to share between threads. `load` gives the process's one copy."""

    def __init__(self) -> None:
        self._palms = _Detector(PALMS, [(24, 2), (12, 6)])
        self._faces = _Detector(FACES, [(48, 1)], darkest=-1.0)
        self._landmarks = _Network(LANDMARKS)

    def palms(self, pixels: Pixels, within: Crop, threshold: float) -> list[Crop]:
        """Where to read each hand that there may be."""
        return [
            Crop.around_palm(centre, size, keypoints[2] - keypoints[0])  # wrist to middle knuckle
            for centre, size, keypoints in self._palms.find(pixels, within, threshold)
        ]

    def faces(self, pixels: Pixels) -> list[Box]:
        return self._faces.find(pixels, Crop.whole(pixels), _FACE)

    def read(self, pixels: Pixels, crop: Crop) -> Reading:
        side = self._landmarks.side
        landmarks, presence, rightness, shape = self._landmarks.run(crop.cut(pixels, side))
        x, y, _ = landmarks.reshape(-1, 3).T.astype(float) / side
        return Reading(crop.to_picture(x + 1j * y), shape.reshape(-1, 3), presence.item(), rightness.item())


load = cache(Networks)
