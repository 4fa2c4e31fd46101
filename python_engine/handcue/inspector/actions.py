"""What the page does with a stretch of frames."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from handcue.connection import Connection
from handcue.engine import Engine
from handcue.errors import TeachingError
from handcue.frames import Frame
from handcue.inspector.feed import Json
from handcue.recordings import write_recording
from handcue.teaching.fit import Fit
from handcue.teaching.gesture import Gesture, as_take
from handcue.teaching.text import to_text


def as_csv(frames: list[Frame]) -> bytes:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "stretch.csv"
        write_recording(path, frames)
        return path.read_bytes()


def teach(
    engine: Engine, connection: Connection | None, name: str, frames: list[Frame], *, counter_example: bool
) -> Json:
    """Add a take or a counter-example to the gesture where it lives. A new gesture is the engine's."""
    shared = engine.library.repertoire
    repertoire = connection.desk.repertoire() if connection else shared
    known, take = repertoire.fits.get(name), as_take(frames, "The stretch")
    if known:
        old = known.gesture
        gesture = old.refuting([take]) if counter_example else replace(old, takes=(*old.takes, take))
    elif counter_example:
        raise TeachingError(
            f"Only a taught gesture keeps counter-examples, and {name!r:.80} is not one. "
            "Teach it first: a taught gesture replaces a built-in one of the same name."
        )
    elif name in repertoire.taught:
        raise TeachingError(f"{name!r} is a sequence, which has no takes. Choose another name.")
    else:
        gesture = Gesture(name, (take,))
    fit = Fit(gesture)
    verdict, file = engine.judge(fit, repertoire), to_text(gesture)
    if connection and known and known is not shared.fits.get(name):
        answer = connection.desk.answer({"type": "define", "file": file})
        if answer["type"] == "error":
            raise TeachingError(answer["message"])
        kept = "It is the client's own gesture. Download the file and replace the client's copy to keep it."
    else:
        engine.library.add(fit)
        kept = (
            "Saved in the engine's gesture folder."
            if engine.library.folder
            else "It lasts until the engine stops. Download the file, or serve with --gestures DIR."
        )
    if connection and not connection.stream.enabled(name):
        verdict.warnings.append("It is not enabled for this connection, so it will not fire there yet.")
    return {
        "name": name,
        "file": file,
        "summary": verdict.summary,
        "warnings": verdict.warnings,
        "kept": kept,
    }
