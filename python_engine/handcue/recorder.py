"""Saves the stream of the first client that sends one: its joints as CSV, or its pictures as a video."""

import logging
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from handcue import protocol
from handcue.connection import Connection
from handcue.errors import RecordingError, needing
from handcue.frames import RESTART_SECONDS, Frame
from handcue.pictures import Picture
from handcue.recordings import RecordingWriter
from handcue.sources import is_video

log = logging.getLogger("handcue")


class Recorder:
    """The file is opened at the first frame, so a run that gets none leaves an old file as it was."""

    def __init__(self, path: Path, seconds: float | None, *, overwrite: bool) -> None:
        if path.is_dir() or not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
            raise RecordingError(f"Cannot create {path}. Name a file in a folder that you can write to.")
        if path.exists() and not overwrite:
            raise RecordingError(f"{path} exists. Choose another name, or pass --overwrite.")
        self.frames = 0
        self.films = is_video(path)
        self._path, self._seconds, self._overwrite = path, seconds, overwrite
        self._files = ExitStack()
        self._writer: Any = None
        self._source: Connection | None = None
        self._over = False
        if self.films:
            with needing("camera"):
                from handcue.camera.filming import FilmWriter
            self._writer = self._files.enter_context(FilmWriter(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def take(self, connection: Connection, message: protocol.Message) -> None:
        if message["type"] not in ("image", "frame") or self._source not in (None, connection):
            return
        if self._source is None and (message["type"] == "image") != self.films:
            log.info("Waiting for %s.", "pictures; a .csv would get joints" if self.films else "joints")
        self._source = connection
        if (message["type"] == "image") != self.films:
            return
        if self.films:
            from handcue.camera.jpeg import decode_jpeg

            self.write(protocol.picture_of(message, decode_jpeg(message["jpeg"])))
        else:
            self.write(connection.latest_frame)

    def write(self, item: Frame | Picture) -> None:
        if not self.frames:
            self._first = item.time
            self._writer = self._writer or self._files.enter_context(
                RecordingWriter(self._path, overwrite=self._overwrite)
            )
        elif self._over or item.time <= self._last:
            self._over |= item.time < self._last - RESTART_SECONDS
            return
        self._writer.write(item)
        self._last: float = item.time
        self.frames += 1
        self._over = self._seconds is not None and item.time - self._first >= self._seconds

    def done(self) -> bool:
        """Whether the time is up, or the client has left or begun another stream."""
        return self._over or bool(self._source and self._source.closed)
