"""The Jester set, in its official layout."""

from pathlib import Path

from handcue.datasets import Split
from handcue.errors import RecordingError
from handcue.video.clips import Clip

_FRAMES = "20bn-jester-v1"
_FRAME_RATE = 12.0
# The test split's labels were withheld, so published figures are on the validation split.
_LISTS = {"training": "jester-v1-train.csv", "test": "jester-v1-validation.csv"}


def find_jester(root: Path, split: Split) -> list[Clip]:
    """The clips that the split's `id;label` lines name, each a folder of frames."""
    listing = root / _LISTS[split]
    if not (listing.is_file() and (root / _FRAMES).is_dir()):
        raise RecordingError(
            f"{root} is not the root of Jester. Give the folder that holds {listing.name} and {_FRAMES}."
        )
    clips = []
    for number, line in enumerate(listing.read_text("utf-8-sig", "replace").splitlines(), 1):
        if not (line := " ".join(line.split()).strip("; ")):
            continue
        name, _, label = (part.strip() for part in line.partition(";"))
        if not (name.isdecimal() and label):
            raise RecordingError(f"Line {number} of {listing} is not `id;label`. Restore the official file.")
        folder = root / _FRAMES / name
        if not folder.is_dir():
            raise RecordingError(
                f"{folder} is missing, though {listing.name} lists it. Unpack the whole set."
            )
        clips.append(Clip(folder, label, _FRAME_RATE))
    if not clips:
        raise RecordingError(f"{listing} is empty. Restore the official file.")
    return clips
