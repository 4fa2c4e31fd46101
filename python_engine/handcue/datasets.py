"""The labelled sets that `train` and `eval` read."""

from itertools import groupby
from pathlib import Path
from typing import Literal

from handcue import shrec
from handcue.errors import RecordingError
from handcue.frames import SIDES
from handcue.labelled import Recording, Span
from handcue.recordings import read_labelled

Split = Literal["training", "test"]


def read_set(kind: str, root: Path, split: Split) -> list[Recording]:
    """`kind` is `shrec2021`, `shrec2022`, or `streams` for a folder of labelled CSV files."""
    if not root.is_dir():
        raise RecordingError(f"{root} is not a folder. Give the root folder of the {kind} set.")
    return _read_streams(root, split) if kind == "streams" else shrec.read_split(kind, root, split)


def _read_streams(root: Path, split: Split) -> list[Recording]:
    """A `test` subfolder is the test split, and is never trained on. Without one, every file is used."""
    paths = sorted(path for path in root.rglob("*") if path.suffix.lower() == ".csv" and path.name[0] != ".")
    tests = {path for path in paths if path.relative_to(root).parts[0].lower() == "test"}
    if tests:
        paths = [path for path in paths if (path in tests) == (split == "test")]
    recordings = [_read_stream(path) for path in paths]
    if not any(recording.spans for recording in recordings):
        raise RecordingError(
            f"{root} has no labelled gesture for its {split} split. Add CSV recordings whose `label` column "
            "names the gesture on each of its rows."
        )
    return recordings


def _read_stream(path: Path) -> Recording:
    rows = list(read_labelled(path))
    spans = []
    for side in SIDES:
        seen = [
            (labels.get(side), frame.time)
            for frame, labels in rows
            if side in labels or frame.hand(side) is not None
        ]
        for name, run in groupby(seen, key=lambda row: row[0]):
            times = [time for _, time in run]
            if name:
                spans.append(Span(name, times[0], times[-1], side))
    return Recording(str(path), [frame for frame, _ in rows], sorted(spans, key=lambda span: span.start))
