"""Export the engine's simulated hand for the Unity package's simulator: python tools/unity/export_takes.py"""

import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from handcue import Frame, simulation, write_recording
from handcue.vocabulary import BUILT_IN

ARCHIVE = Path(__file__).parents[2] / "unity_package/Runtime/Assets/SimulatedTakes.bytes"

# Unity interpolates between frames. At this rate and precision the archive stays small.
_RATE = 25.0
_DECIMALS = 3


def takes() -> Iterator[tuple[str, list[Frame]]]:
    """The recordings that SimulatedTakes.cs looks for, all of a right hand."""
    for name in BUILT_IN:
        yield name, simulation.perform(name, rate=_RATE)
    yield "still_rest", simulation.rest(1.0)[:1]
    for grip in ("pinch", "fist"):
        held = simulation.grab(grip, hold=20.0, rate=1.0)
        yield f"still_{grip}", [held[len(held) // 2]]


def export(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(path, "w") as archive:
        csv = Path(folder, "take.csv")
        for name, frames in takes():
            write_recording(csv, map(_rounded, frames))
            # A bare ZipInfo has a fixed date, so the same takes give the same file.
            archive.writestr(zipfile.ZipInfo(f"{name}.csv"), csv.read_bytes(), zipfile.ZIP_DEFLATED, 9)


def _rounded(frame: Frame) -> Frame:
    assert frame.right is not None
    return replace(frame, right=frame.right.astype(float).round(_DECIMALS), head=None)


if __name__ == "__main__":
    export(ARCHIVE)
    print(f"Wrote {ARCHIVE} ({ARCHIVE.stat().st_size // 1024} KiB).")
