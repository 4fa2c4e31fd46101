"""Naming a file safely, and writing it whole or not at all."""

import hashlib
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from handcue.errors import HandCueError

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these names for itself


def file_stem(name: str) -> str:
    """A name that is not plain lower case gets a hash, so that no two collide on any file system."""
    stem = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:64]
    if stem == name and stem and not _DEVICES.fullmatch(stem):
        return stem
    return f"{stem}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:8]}".lstrip("-")


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file that replaces `path` only once it is complete. Only its owner can read a `private` one."""
    draft = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HandCueError(
            f"Cannot write {path}: {error.strerror}. Free space, or choose another path."
        ) from error
