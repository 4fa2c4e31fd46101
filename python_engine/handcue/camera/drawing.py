"""Draws tracked hands and captions over a picture."""

from collections.abc import Iterable

import cv2
import numpy as np

from handcue.camera.crops import KNUCKLES, WRIST
from handcue.camera.tracker import HandTracker
from handcue.pictures import Picture, Pixels

_CHAINS = [[WRIST, *KNUCKLES, WRIST], [WRIST, 1, 2, 3, 4], *(list(range(at, at + 4)) for at in KNUCKLES)]
_COLOURS = {"left": (255, 190, 60), "right": (60, 170, 255)}
_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)


def draw(picture: Picture, tracker: HandTracker | None, captions: Iterable[str] = ()) -> Pixels:
    """A copy of the picture that the tracker saw last, with its hands and a line for each caption."""
    canvas = picture.pixels.copy()
    unit = max(1, round(max(canvas.shape) / 400))
    for side, landmarks in tracker.landmarks.items() if tracker else ():
        points = landmarks.round().astype(np.int32)
        cv2.polylines(canvas, [points[chain] for chain in _CHAINS], False, _COLOURS[side], unit, cv2.LINE_AA)
        for point in points.tolist():
            cv2.circle(canvas, point, unit + 1, _WHITE, cv2.FILLED, cv2.LINE_AA)
        x, y = points[WRIST].tolist()
        _write(canvas, side, x + 4 * unit, y + 12 * unit, unit, _COLOURS[side])
    for line, caption in enumerate(captions, 1):
        _write(canvas, caption, 5 * unit, 15 * unit * line, unit, _WHITE)
    return canvas


def _write(canvas: Pixels, text: str, x: int, y: int, unit: int, colour: tuple[int, int, int]) -> None:
    font, scale = cv2.FONT_HERSHEY_SIMPLEX, 0.36 * unit
    (width, _), _ = cv2.getTextSize(text, font, scale, 1)
    cv2.rectangle(
        canvas, (x - 2 * unit, y - 10 * unit), (x + width + 2 * unit, y + 4 * unit), _BLACK, cv2.FILLED
    )
    cv2.putText(canvas, text, (x, y), font, scale, colour, 1, cv2.LINE_AA)
