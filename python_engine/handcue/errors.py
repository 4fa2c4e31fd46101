"""Failures that a user can mend. Each message names the cause and the remedy."""

from collections.abc import Iterator
from contextlib import contextmanager


class HandCueError(Exception):
    """Base class. The command line prints these without a traceback and exits with 2."""


class RecordingError(HandCueError):
    """A recording or a data set cannot be read or written."""


class ModelError(HandCueError):
    """A model or a checkpoint cannot be used."""


class SettingError(HandCueError, ValueError):
    """An option or argument has a value that makes no sense."""


class TeachingError(HandCueError):
    """A take, a name or a gesture file will not do. Nothing has been changed."""


class LinkError(HandCueError):
    """The socket cannot be opened, or the other side does not answer."""


class ProtocolError(HandCueError):
    """A message breaks proto/README.md. `code` is one of the error codes listed there."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def missing_extra(what: str | None, extra: str) -> HandCueError:
    return HandCueError(f'This needs {what}. In the HandCue folder, run: pip install ".[{extra}]"')


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Wraps the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise missing_extra(error.name, extra) from error
