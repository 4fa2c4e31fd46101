"""Reads video files."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from handcue.errors import RecordingError
from handcue.pictures import Picture


def read_video(path: str | Path, *, mirrored: bool = False) -> Iterator[Picture]:
    """The pictures of a video file, at the times that it gives them."""
    capture = cv2.VideoCapture(str(path))
    try:
        read, pixels = capture.read()
        if not read:
            raise RecordingError(f"{path} is not a video that OpenCV can read. Convert it to H.264 MP4.")
        while read:
            yield Picture(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, np.asarray(pixels), mirrored=mirrored)
            read, pixels = capture.read()
    finally:
        capture.release()
