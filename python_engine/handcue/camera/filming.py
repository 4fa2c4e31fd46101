"""Writes pictures as JPEG frames or as a video file."""

from pathlib import Path
from typing import Self

import cv2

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


def check_film(path: Path) -> None:
    if path.suffix.lower() not in _CODECS:
        raise RecordingError(f"Cannot write a video as {path}. End its name in {', '.join(_CODECS)}.")


class FilmWriter:
    """A 30 Hz video that keeps the pictures' times, by repeating or dropping some. A mirror is undone."""

    def __init__(self, path: Path) -> None:
        check_film(path)
        self._path = path
        self._writer: cv2.VideoWriter | None = None
        self._shown: Pixels | None = None
        self._until = 0.0  # the time of the next frame to write

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._writer and self._shown is not None:
            self._writer.write(self._shown)
            self._writer.release()

    def write(self, picture: Picture) -> None:
        pixels = cv2.flip(picture.pixels, 1) if picture.mirrored else picture.pixels
        if self._writer is None or self._shown is None:
            codec = cv2.VideoWriter.fourcc(*_CODECS[self._path.suffix.lower()])
            self._writer = cv2.VideoWriter(str(self._path.resolve()), codec, _HZ, pixels.shape[1::-1])
            if not self._writer.isOpened():
                raise RecordingError(f"Cannot write {self._path}. Choose another path.")
            self._shown, self._until = pixels.copy(), picture.time
        self._until = max(self._until, picture.time - _LONGEST_GAP_SECONDS)
        while self._until < picture.time - 0.5 / _HZ:
            self._writer.write(self._shown)
            self._until += 1 / _HZ
        self._shown = cv2.resize(pixels, self._shown.shape[1::-1])  # type: ignore[assignment]
