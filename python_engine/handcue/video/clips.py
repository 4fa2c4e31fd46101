"""Labelled clips, and the folder of class folders that holds them."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from handcue.camera.videos import read_video
from handcue.datasets import Split
from handcue.errors import RecordingError
from handcue.pictures import Picture, Pixels
from handcue.sources import is_video

_FRAME_RATE = 30.0  # of a frame folder, which cannot say
_IMAGES = {".bmp", ".jpeg", ".jpg", ".png", ".webp"}
_SPLITS: dict[str, Split] = {"train": "training", "training": "training", "test": "test"}


def is_gesture(label: str) -> bool:
    """False for `no_gesture`, however it is spelt, and for Jester's other idle class."""
    return re.sub(r"[ _-]", "", label.lower()) not in ("nogesture", "doingotherthings")


class Clip(NamedTuple):
    """One take: a video, or with `frame_rate` a folder of numbered images."""

    path: Path
    label: str
    frame_rate: float | None = None

    def frames(self) -> list[Path]:
        if images := _images(self.path):
            return images
        raise RecordingError(f"{self.path} holds no JPEG or PNG frames. Restore them, or remove the clip.")

    def pictures(self) -> Iterator[Picture]:
        if rate := self.frame_rate:
            return (Picture(index / rate, read_image(path)) for index, path in enumerate(self.frames()))
        return read_video(self.path)


def read_image(path: Path) -> Pixels:
    try:
        data = np.fromfile(path, np.uint8)  # cv2.imread cannot open a name with accents on Windows
    except OSError as error:
        raise RecordingError(f"Cannot read {path}: {error.strerror}. Check the file.") from error
    pixels = cv2.imdecode(data, cv2.IMREAD_COLOR) if data.size else None
    if pixels is None:
        raise RecordingError(f"{path} is damaged or not an image. Replace it or remove it.")
    return np.asarray(pixels)


def find_clips(root: Path, split: Split) -> list[Clip]:
    """The clips of `root/<class>/`, or of `root/train/<class>/` or `root/test/<class>/`.

    A `no_gesture` folder beside `test` belongs to the test split, so that what is scored is never trained on.
    """
    folders = _folders(root)
    sides = {_SPLITS[folder.name.lower()]: folder for folder in folders if folder.name.lower() in _SPLITS}
    if split == "test" and sides and "test" not in sides:
        raise RecordingError(f"{root} has no `test` folder. Add one, or name a folder of class folders.")
    idle = [folder for folder in folders if not is_gesture(folder.name)]
    others = [folder for folder in folders if folder not in [*idle, *sides.values()]]
    folders = _folders(sides[split]) if split in sides else others
    if split == "test" or "test" not in sides:
        folders += idle

    clips = []
    for folder in folders:
        for path in _entries(folder):
            if path.is_dir() and _images(path):
                clips.append(Clip(path, folder.name, _FRAME_RATE))
            elif is_video(path):
                clips.append(Clip(path, folder.name))
    if not any(is_gesture(clip.label) for clip in clips):
        raise RecordingError(
            f"{root} has no clips for its {split} split. Give it a folder for each gesture, "
            "holding one video or one folder of frames for each take."
        )
    return clips


def _entries(folder: Path) -> list[Path]:
    """What is not hidden, with 2 before 10."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__MACOSX"))]
    except OSError as error:
        raise RecordingError(f"Cannot list the folder {folder}: {error.strerror}. Check the path.") from error
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(20), path.name))


def _folders(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if path.is_dir()]


def _images(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if path.suffix.lower() in _IMAGES]
