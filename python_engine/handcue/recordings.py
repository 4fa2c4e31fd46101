"""Joint recordings as CSV, one row per hand per frame. docs/recordings.md describes the format."""

import csv
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby, islice
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from handcue import shrec
from handcue.errors import RecordingError
from handcue.frames import JOINTS, RESTART_SECONDS, SIDES, SKELETON, Floats, Frame, Side
from handcue.plausibility import Plausibility

Labelled = tuple[Frame, dict[Side, str]]

_HEAD = tuple(f"head_{part}" for part in ("x", "y", "z", "qx", "qy", "qz", "qw"))
_POSITIONS = tuple(f"{joint}_{axis}" for joint in JOINTS for axis in "xyz")
_SKELETON = tuple(f"{joint}_{axis}" for joint in SKELETON for axis in "xyz")
_FLAGS = ("system_gesture", "recentered")
_REQUIRED = ("time", "hand", *_SKELETON)
_KNOWN = frozenset((*_REQUIRED, *_HEAD, *_POSITIONS, *_FLAGS, "label"))
_SKELETON_OF = itemgetter(*map(_POSITIONS.index, _SKELETON))

_SIDE_OF: dict[str, Side] = {side: side for side in SIDES}
_FLAG_OF = {"": False, "0": False, "0.0": False, "false": False, "1": True, "1.0": True, "true": True}
_TITLE_LINES = 50
_BATCH_FRAMES = 128
_LARGEST = float(np.finfo(np.float32).max)


def read_recording(path: str | Path) -> Iterator[Frame]:
    """Stream the frames of a CSV recording or a SHREC sequence. Raises RecordingError on reaching a fault."""
    return (frame for frame, _ in read_labelled(path))


def read_labelled(path: str | Path) -> Iterator[Labelled]:
    """Like `read_recording`, with each frame's non-empty `label` cells by hand."""
    try:
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            first = file.readline()
            if shrec.is_sequence(first):
                yield from ((frame, {}) for frame in shrec.read_sequence(path))
            else:
                yield from _read_csv(path, _Lines(chain([first], file)))
    except UnicodeDecodeError:
        raise RecordingError(f"{path}: not UTF-8 text. Save the recording as CSV in UTF-8.") from None
    except OSError as error:
        cause = "this is a folder" if Path(path).is_dir() else error.strerror
        raise RecordingError(f"{path}: {cause}. Give the path of a readable recording.") from None


def write_recording(path: str | Path, frames: Iterable[Frame]) -> None:
    """Save `frames`, replacing any file at `path`."""
    with RecordingWriter(path, overwrite=True) as writer:
        for frame in frames:
            writer.write(frame)


class RecordingWriter:
    """Saves frames as they come, exactly. If the process is killed, the file reads up to the cut."""

    def __init__(self, path: str | Path, *, labelled: bool = False, overwrite: bool = False) -> None:
        self._path = path
        self._labelled = labelled
        self._time = -math.inf
        mode = "w" if overwrite else "x"
        try:
            self._file = Path(path).open(mode, encoding="utf-8", newline="")  # noqa: SIM115
        except OSError as error:
            raise self._cannot_write(error) from None
        self._csv = csv.writer(self._file, lineterminator="\n")
        # The flags come last, so that a row cut anywhere is too short to pass for a whole one.
        self._save([["time", "hand", *["label"] * labelled, *_HEAD, *_POSITIONS, *_FLAGS]])

    def write(self, frame: Frame, labels: Mapping[Side, str] | None = None) -> None:
        """Append a frame. Like the engine, this skips one that is no later than the one before."""
        if frame.time < self._time - RESTART_SECONDS:
            raise RecordingError(
                f"{self._path}: time runs back from {self._time} to {frame.time}, which begins a new stream. "
                "The earlier frames are saved; record the new stream in a file of its own."
            )
        if not self._time < frame.time < math.inf:
            return
        self._time = frame.time
        labels = labels or {}
        system = {"left": frame.left_system, "right": frame.right_system}
        sides = [side for side in SIDES if frame.hand(side) is not None or system[side] or labels.get(side)]
        head = _cells(frame.head, len(_HEAD))
        head = head if all(head) else [""] * len(_HEAD)
        self._save(
            [
                *(repr(float(frame.time)), side, *[labels.get(side, "")] * self._labelled),
                *(*head, *_cells(frame.hand(side), len(_POSITIONS))),
                *(int(system[side]), int(frame.recentered)),
            ]
            for side in sides or SIDES[1:]
        )

    def close(self) -> None:
        try:
            self._file.close()
        except OSError as error:
            raise self._cannot_write(error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _save(self, rows: Iterable[Sequence[object]]) -> None:
        try:
            self._csv.writerows(rows)
            self._file.flush()
        except OSError as error:
            raise self._cannot_write(error) from None

    def _cannot_write(self, error: OSError) -> RecordingError:
        if isinstance(error, FileExistsError):
            return RecordingError(f"{self._path}: already exists. Choose another name or remove it.")
        return RecordingError(
            f"{self._path}: {error.strerror}. Free space, or choose a folder you can write to."
        )


def _cells(values: Floats | None, count: int) -> list[str]:
    """Nine digits restore any float32."""
    if values is None:
        return [""] * count
    return [f"{value:.9g}" if math.isfinite(value) else "" for value in values.ravel().tolist()]


class _Fault(Exception):
    """What is wrong with a line, and the remedy."""


class _Row(NamedTuple):
    time: float
    side: Side
    joints: Floats | None
    head: Floats | None
    system: bool
    recentered: bool
    label: str


class _Layout:
    """Where a file keeps each column, and how to read a row of it."""

    def __init__(self, header: str) -> None:
        self.delimiter = max(",;\t|", key=header.count)
        cells = next(csv.reader([header], delimiter=self.delimiter, skipinitialspace=True), [])
        names = [re.sub(r"[\s.-]+", "_", cell.strip().lower()) for cell in cells]
        _check_header([name for name in names if name in _KNOWN])
        # An absent column points at the empty cell that `_padded` appends.
        place = dict.fromkeys(_KNOWN, -1) | {name: at for at, name in enumerate(names)}
        self._width = len(names)
        self._needed = 1 + max(place[name] for name in _KNOWN - {"label"})
        self._fields = itemgetter(*(place[name] for name in ("time", "hand", *_FLAGS, "label")))
        self._head = itemgetter(*(place[name] for name in _HEAD))
        self._positions = itemgetter(*(place[name] for name in _POSITIONS))

    def is_short(self, cells: list[str]) -> bool:
        return len(cells) < self._needed

    def gap(self, cells: list[str]) -> str | None:
        """The first required column that is empty in a row with other joints filled."""
        skeleton = _SKELETON_OF(_numbers(self._positions(self._padded(cells)), _POSITIONS))
        empty = [name for name, value in zip(_SKELETON, skeleton, strict=True) if math.isnan(value)]
        return empty[0] if 0 < len(empty) < len(_SKELETON) else None

    def _padded(self, cells: list[str]) -> list[str]:
        return cells + [""] * max(self._width + 1 - len(cells), 1)

    def parse(self, cells: list[str]) -> _Row:
        count, width, padded = len(cells), self._width, self._padded(cells)
        positions = self._positions(padded)
        # Some exporters drop a row's trailing empty cells, as in a row for an untracked hand.
        if "".join(cells[width:]).strip() or (self.is_short(cells) and any(positions)):
            raise _Fault(f"{count} cells under a header of {width}. Give each column one cell")
        time, hand, system, recentered, label = self._fields(padded)
        if math.isnan(seconds := _number(time, "time")):
            raise _Fault("the time is empty. Give each row its time in seconds")
        if (side := _SIDE_OF.get(hand.strip().lower())) is None:
            raise _Fault(f"hand is {hand!r}. Write left or right")
        joints, head = _joints(_numbers(positions, _POSITIONS)), _head(_numbers(self._head(padded), _HEAD))
        flags = _flag(system, "system_gesture"), _flag(recentered, "recentered")
        return _Row(seconds, side, joints, head, *flags, label.strip())


def _check_header(known: list[str]) -> None:
    if not known:
        raise _Fault("no header found. Start with a row of column names: time, hand, wrist_x and so on")
    required = _REQUIRED + _HEAD if set(_HEAD) & set(known) else _REQUIRED
    if missing := [name for name in required if name not in known]:
        more = f" and {len(missing) - 6} more" if len(missing) > 6 else ""
        raise _Fault(f"the header lacks {', '.join(missing[:6])}{more}. Add or rename these columns")
    if repeated := [name for name in known if known.count(name) > 1]:
        raise _Fault(f"two columns are named {repeated[0]}. Remove or rename one")


def _number(cell: str, column: str) -> float:
    try:
        value = float(cell.strip().replace(",", ".").replace("\N{MINUS SIGN}", "-") or "nan")
    except ValueError:
        value = math.inf
    if abs(value) > _LARGEST:
        raise _Fault(f"{column} is {cell!r}. Write a plain number, such as 0.25")
    return value


def _numbers(cells: Sequence[str], columns: Sequence[str]) -> list[float]:
    """`_number` of each cell, faster while the cells are plain."""
    try:
        values = [float(cell) if cell else math.nan for cell in cells]
        if not math.hypot(*values) > _LARGEST:  # Lets NaN through, but not infinity.
            return values
    except ValueError:
        pass
    return list(map(_number, cells, columns))


def _flag(cell: str, column: str) -> bool:
    if (flag := _FLAG_OF.get(cell.strip().lower())) is None:
        raise _Fault(f"{column} is {cell!r}. Write 0 or 1")
    return flag


def _joints(values: list[float]) -> Floats | None:
    """None for a hand with a joint missing, or with all at zero, as many trackers report a lost hand."""
    skeleton = _SKELETON_OF(values)
    if math.isnan(sum(skeleton)) or not any(skeleton):
        return None
    return np.array(values, np.float32).reshape(-1, 3)


def _head(values: list[float]) -> Floats | None:
    if not math.isnan(sum(values)):
        return np.array(values, np.float32)
    if all(map(math.isnan, values)):
        return None
    raise _Fault("the head pose is partly empty. Fill all seven head cells or none")


class _Lines:
    """A file's lines from its header on, which is the opening line that names the most columns."""

    def __init__(self, lines: Iterator[str]) -> None:
        opening = list(islice(lines, _TITLE_LINES))
        named = [len(_KNOWN.intersection(re.findall(r"\w+", line.lower()))) for line in opening]
        self.number = named.index(max(named)) + 1
        self.last = opening[self.number - 1]
        self._rest = chain(opening[self.number :], lines)

    def __iter__(self) -> Iterator[str]:
        for self.last in self._rest:  # noqa: B020
            self.number += 1
            yield self.last


def _rows(lines: _Lines) -> Iterator[_Row]:
    tracked, gap = False, None
    try:
        layout = _Layout(lines.last)
        for cells in csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True):
            cut_off = layout.is_short(cells) and not lines.last.endswith(("\n", "\r"))
            if not cut_off and any(map(str.strip, cells)):
                row = layout.parse(cells)
                tracked = tracked or row.joints is not None
                gap = None if tracked else gap or layout.gap(cells)
                yield row
    except csv.Error as error:
        raise _Fault(f"{error}. Check that this is a CSV file and that its quotes are closed") from None
    if gap:
        raise _Fault(f"no row has a whole hand; the first lacks {gap}. Fill all but the palm and metacarpals")


def _frames(rows: Iterator[_Row]) -> Iterator[Labelled]:
    """Join the rows that share a time."""
    time = -math.inf
    for now, group in groupby(rows, attrgetter("time")):
        if now < time:
            raise _Fault(f"time runs back from {time} to {now}. Sort the rows by time, one take to a file")
        time = now
        frame = Frame(time)
        labels: dict[Side, str] = {}
        sides = set()
        for row in group:
            if row.side in sides:
                raise _Fault(
                    f"a second row for the {row.side} hand at time {time}. "
                    "Remove it, or write times with more decimals"
                )
            sides.add(row.side)
            _add(row, frame, labels)
        yield frame, labels
    if time == -math.inf:
        raise _Fault("no frames below the header. Record again")


def _add(row: _Row, frame: Frame, labels: dict[Side, str]) -> None:
    if row.side == "left":
        frame.left, frame.left_system = row.joints, row.system
    else:
        frame.right, frame.right_system = row.joints, row.system
    if frame.head is None:
        frame.head = row.head
    frame.recentered |= row.recentered
    if row.label:
        labels[row.side] = row.label


def _read_csv(path: str | Path, lines: _Lines) -> Iterator[Labelled]:
    """Hold frames back a batch at a time, so that an implausible file gives no events before its error."""
    frames = _frames(_rows(lines))
    plausibility = Plausibility()
    try:
        while batch := list(islice(frames, _BATCH_FRAMES)):
            if mistake := plausibility.mistake([frame for frame, _ in batch]):
                raise RecordingError(f"{path}: {mistake}.")
            yield from batch
    except _Fault as fault:
        raise RecordingError(f"{path}, line {lines.number}: {fault}.") from None
