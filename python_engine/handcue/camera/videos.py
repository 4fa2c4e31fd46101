"""Reads video files and webcams."""

import os
from collections.abc import Generator
from pathlib import Path
from time import perf_counter
from typing import cast

import cv2
import numpy as np

from handcue.errors import RecordingError
from handcue.pictures import Picture

_USUAL_HZ = 30.0


def read_video(path: str | Path, *, mirrored: bool = False) -> Generator[Picture, None, None]:
    """The pictures of a video file, upright, at the times that it gives them.

    A picture with no time of its own, as in a raw H.264 stream, follows the last at the same pace.
    """
    _silence()
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise RecordingError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    with file:
        # Given a name, OpenCV would obey URLs and patterns such as %d.
        capture = cv2.VideoCapture(cast(cv2.IStreamReader, file), cv2.CAP_FFMPEG, [])
        try:
            read, pixels = capture.read()
            if not read:
                raise RecordingError(f"{path} is not a video that OpenCV can read. Convert it to H.264 MP4.")
            rate = capture.get(cv2.CAP_PROP_FPS)
            time, step = _stamp(capture), 1 / (rate if rate > 0 else _USUAL_HZ)
            while read:
                yield Picture(time, np.asarray(pixels), mirrored=mirrored)
                read, pixels = capture.read()
                if (stamp := _stamp(capture)) > time:
                    time, step = stamp, stamp - time
                else:
                    time += step
        finally:
            capture.release()


def read_camera(index: int, *, mirrored: bool = False) -> Generator[Picture, None, None]:
    """A webcam's pictures, in seconds since it opened. Closing the generator frees the camera."""
    _silence()
    capture, began = cv2.VideoCapture(index), perf_counter()
    try:
        if not capture.isOpened():
            raise RecordingError(
                f"Cannot open camera {index}. Plug it in, close other programs that use it and allow camera"
                " access in the system's privacy settings, or give another number."
            )
        capture.set(cv2.CAP_PROP_BUFFERSIZE, 1)
        while True:
            read, pixels = capture.read()
            if not read:
                raise RecordingError(
                    f"Camera {index} gives no picture. Check its cable, and close other programs that use it."
                )
            yield Picture(perf_counter() - began, np.asarray(pixels), mirrored=mirrored)
    finally:
        capture.release()


def _stamp(capture: cv2.VideoCapture) -> float:
    return capture.get(cv2.CAP_PROP_POS_MSEC) / 1000


def _silence() -> None:
    """FFmpeg and OpenCV would print their own account of every failure beside ours."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_ERROR)
