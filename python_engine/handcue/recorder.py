"""Saves the stream of the first client that sends a frame."""

from contextlib import ExitStack
from pathlib import Path
from typing import Self

from handcue.connection import Connection
from handcue.errors import RecordingError
from handcue.frames import RESTART_SECONDS, Frame
from handcue.recordings import RecordingWriter


class Recorder:
    """The file is opened at the first frame, so a session that gets none leaves an old file as it was."""

    def __init__(self, path: Path, seconds: float | None, *, overwrite: bool) -> None:
        if path.is_dir() or not path.parent.is_dir():
            raise RecordingError(f"Cannot create {path}. Name a file in a folder that exists.")
        if path.exists() and not overwrite:
            raise RecordingError(f"{path} exists. Choose another name, or pass --overwrite.")
        self.frames = 0
        self._path, self._seconds, self._overwrite = path, seconds, overwrite
        self._files = ExitStack()
        self._source: Connection | None = None
        self._over = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._files.close()

    def take(self, connection: Connection, frame: Frame) -> None:
        if self._source is None:
            self._writer = self._files.enter_context(RecordingWriter(self._path, overwrite=self._overwrite))
            self._source, self._first = connection, frame.time
        elif connection is not self._source:
            return
        elif self._over or frame.time <= self._last:
            self._over |= frame.time < self._last - RESTART_SECONDS
            return
        self._writer.write(frame)
        self._last: float = frame.time
        self.frames += 1
        self._over = self._seconds is not None and frame.time - self._first >= self._seconds

    def done(self) -> bool:
        """Whether the time is up, or the client has left or begun another stream."""
        return self._over or bool(self._source and self._source.closed)
