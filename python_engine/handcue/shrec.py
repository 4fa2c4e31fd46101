"""The SHREC 2021 (Leap Motion) and SHREC 2022 (HoloLens 2) files, converted to OpenXR's conventions."""

from pathlib import Path

import numpy as np

from handcue.errors import RecordingError
from handcue.frames import JOINTS, SKELETON_ROWS, Frame
from handcue.labelled import Recording, Span

NAMES = {
    **{label: label.lower() for label in ("TWO", "THREE", "FOUR", "OK", "MENU", "CIRCLE")},
    **{label: label.lower() for label in ("PINCH", "WAVE", "KNOB", "TAP", "EXPAND")},
    "ONE": "thumbs_up",
    "LEFT": "swipe_left",
    "RIGHT": "swipe_right",
    "V": "draw_v",
    "CROSS": "draw_x",
    "GRAB": "fist",
    "DENY": "wag",
}
_CELLS = {"shrec2021": 20 * 7, "shrec2022": 2 + 26 * 3}
_FIRST_FRAME = {"shrec2021": 1, "shrec2022": 0}
_LEAP_HZ = 50


def _cells(line: str) -> list[str]:
    return line.strip().rstrip(";").split(";")


def _lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise RecordingError(f"Cannot read {path}: {error}. Check that the set is unpacked whole.") from error


def is_sequence(first_line: str) -> bool:
    """Whether a file that begins with this line is a SHREC sequence rather than a CSV recording."""
    cells = _cells(first_line)
    return len(cells) in _CELLS.values() and cells[0].lstrip("\ufeff-")[:1].isdigit()


def read_sequence(path: str | Path) -> list[Frame]:
    """The frames of one sequence file of either year."""
    lines = [line for line in _lines(Path(path)) if line.strip("; \t")]
    if not lines or not is_sequence(lines[0]):
        raise RecordingError(f"{path} is not a SHREC sequence, whose rows have 80 or 140 numbers.")
    width = len(_cells(lines[0]))
    try:
        table = np.loadtxt(lines, delimiter=";", usecols=range(width), ndmin=2)
    except ValueError as error:
        raise RecordingError(
            f"{path} is a damaged SHREC sequence: {error}. Mend or remove that row."
        ) from error

    joints = np.full((len(table), len(JOINTS), 3), np.nan, np.float32)
    if width == _CELLS["shrec2021"]:
        times = np.arange(len(table)) / _LEAP_HZ
        joints[:, SKELETON_ROWS] = table.reshape(-1, 20, 7)[..., :3]
    else:
        times = table[:, 1]
        joints[:, [1, 0, *range(2, 26)]] = table[:, 2:].reshape(-1, 26, 3)
    joints[..., 2] *= -1
    tracked = np.count_nonzero(joints[:, SKELETON_ROWS], axis=(1, 2))
    return [
        Frame(time, right=hand if seen else None)
        for time, hand, seen in zip(times.tolist(), joints, tracked, strict=True)
    ]


def read_labels(path: Path, numbers: int = 2) -> dict[str, list[tuple[str, list[int]]]]:
    """Each sequence's gestures, with the frame numbers that follow each label: start, end and any more."""
    labels = {}
    for line_number, line in enumerate(_lines(path), 1):
        sequence, *cells = _cells(line)
        try:
            labels[sequence] = [
                (NAMES[cells[at]], [int(cells[at + 1 + offset]) for offset in range(numbers)])
                for at in range(0, len(cells), numbers + 1)
            ]
        except (KeyError, IndexError, ValueError) as error:
            raise RecordingError(
                f"{path}, line {line_number}: expected id;LABEL;start;end;... with SHREC's labels."
            ) from error
    labels.pop("", None)
    return labels


def read_split(kind: str, root: Path, split: str) -> list[Recording]:
    """The `training` or `test` split of a set in its official layout.

    A label that ends before it starts keeps its place but has no length. One that overruns its file
    is cut at the last frame.
    """
    folder = root / f"{split}_set"
    sequences = folder / "sequences" if kind == "shrec2021" else folder
    annotations = sorted(folder.glob("annotations*.txt"), key=lambda path: "revised" not in path.name)
    if not annotations or not (sequences.is_dir() and any(sequences.glob("[0-9]*.txt"))):
        raise RecordingError(
            f"{root} is not the root of {kind}: expected {folder / 'annotations*.txt'} and numbered "
            f"files in {sequences}."
        )
    recordings = []
    for sequence, labels in read_labels(annotations[0]).items():
        frames = read_sequence(sequences / f"{sequence}.txt")
        spans = []
        for name, (first, last) in labels:
            rows = np.clip(np.array([first, max(first, last)]) - _FIRST_FRAME[kind], 0, len(frames) - 1)
            spans.append(Span(name, frames[rows[0]].time, frames[rows[1]].time))
        recordings.append(Recording(sequence, frames, spans))
    return recordings
