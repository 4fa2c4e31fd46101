"""Opens whatever a user names: a recording of joints, or a video."""

from collections.abc import Iterable
from pathlib import Path

from handcue.errors import needing
from handcue.frames import Frame
from handcue.pictures import Picture
from handcue.recordings import read_recording

VIDEO_SUFFIXES = frozenset(
    [
        ".mp4",
        ".m4v",
        ".mov",
        ".avi",
        ".mkv",
        ".webm",
        ".mpg",
        ".mpeg",
        ".wmv",
        ".flv",
        ".ogv",
        ".3gp",
        ".mts",
        ".h264",
        ".gif",
    ]
)

Source = str | Path | Iterable[Frame | Picture]


def is_video(path: str | Path) -> bool:
    return Path(path).suffix.lower() in VIDEO_SUFFIXES


def read_source(source: Source, *, mirrored: bool = False) -> Iterable[Frame | Picture]:
    """A recording's frames, or the pictures of a video, whose left and right may be `mirrored`."""
    if not isinstance(source, str | Path):
        return source
    if not is_video(source):
        return read_recording(source)
    with needing("camera"):
        from handcue.camera.videos import read_video
    return read_video(source, mirrored=mirrored)
