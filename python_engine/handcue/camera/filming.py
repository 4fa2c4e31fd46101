"""Writes pictures as JPEG frames or as a video file."""

from pathlib import Path
from typing import Self

import cv2
import numpy as np

from handcue.camera.videos import read_video
from handcue.errors import RecordingError
from handcue.pictures import Picture, Pixels

_HZ = 30
_CODECS = {".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}
_LONGEST_SIDE, _QUALITY = 1280, 90
_LONGEST_GAP_SECONDS = 10


def as_jpeg(picture: Picture) -> tuple[bytes, float]:
    """The picture, no larger than the engine has use for, and the factor by which it was scaled."""
    scale = min(1.0, _LONGEST_SIDE / max(picture.pixels.shape))
    pixels = cv2.resize(picture.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes(), scale


class FilmWriter:
    """A 30 Hz video that keeps the pictures' times, by repeating or dropping some. A mirror is undone.

    An MP4 is unreadable until it is closed. So pictures go to `NAME.partial.avi`, which reads up to the cut
    if the process is killed, and are converted at the end.
    """

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in _CODECS:
            raise RecordingError(f"Cannot write a video as {path}. End its name in {', '.join(_CODECS)}.")
        self._path, self._draft = path, path.with_name(f"{path.stem}.partial.avi")
        if self._draft.exists():
            raise RecordingError(f"{self._draft} holds an interrupted recording. Rename or remove it.")
        self._writer: cv2.VideoWriter | None = None
        self._until, self._count = 0.0, 0  # the time of the next frame to write, and how many came before

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._writer is None:
            return
        self._writer.write(self._shown)
        self._writer.release()
        final = _open(self._path, self._shown)
        for picture in read_video(self._draft):
            final.write(picture.pixels)
        final.release()
        if sum(1 for _ in read_video(self._path)) <= self._count:  # OpenCV reports no failure to write
            raise RecordingError(
                f"{self._path} is cut short, so the disk may be full. {self._draft} is kept."
            )
        self._draft.unlink()

    def write(self, picture: Picture) -> None:
        pixels = picture.pixels[:, :: -1 if picture.mirrored else 1].copy()
        if self._writer is None:
            self._writer, self._until = _open(self._draft, pixels), picture.time
            self._shown: Pixels = pixels
        self._until = max(self._until, picture.time - _LONGEST_GAP_SECONDS)
        while self._until < picture.time - 0.5 / _HZ:
            self._writer.write(self._shown)
            self._until, self._count = self._until + 1 / _HZ, self._count + 1
        self._shown = np.asarray(cv2.resize(pixels, self._shown.shape[1::-1]))


def _open(path: Path, like: Pixels) -> cv2.VideoWriter:
    codec = cv2.VideoWriter.fourcc(*_CODECS[path.suffix.lower()])
    writer = cv2.VideoWriter(str(path.resolve()), cv2.CAP_FFMPEG, codec, _HZ, like.shape[1::-1])
    if not writer.isOpened():
        raise RecordingError(f"Cannot write {path}. Choose another path.")
    return writer
