"""Options and output that several commands share."""

import json
import logging
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from handcue.errors import HandCueError
from handcue.events import Event

Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The engine's port on 127.0.0.1.")]
ModelPath = Annotated[
    Path | None, typer.Option(help="A model from `handcue train`, in place of the built-in one.")
]
Gestures = Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of taught gestures.")]
Only = Annotated[str | None, typer.Option(metavar="A,B", help="Enable just these gestures.")]
Sensitivity = Annotated[float, typer.Option(min=0, max=1, help="Higher fires sooner, and on less evidence.")]

log = logging.getLogger("handcue")


def names(listed: str | None) -> list[str] | None:
    return None if listed is None else [name.strip() for name in listed.split(",") if name.strip()]


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Wraps the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise HandCueError(
            f'This needs {error.name}. In the HandCue folder, run: pip install ".[{extra}]"'
        ) from error


def print_json(fields: dict[str, Any]) -> None:
    """JSON has no NaN, so a measure that nothing defines is null."""
    print(json.dumps({k: None if isinstance(v, float) and math.isnan(v) else v for k, v in fields.items()}))


def show(events: Iterable[Event], as_json: bool, file: str | None = None, *, live: bool = False) -> None:
    """Print every event as JSON; or, for people, what was performed, grabbed and turned."""
    source = {"file": file} if file else {}
    count = 0
    for event in events:
        if as_json:
            print(json.dumps(source | event.as_dict()), flush=live)
        elif event.phase == "performed" or (event.kind != "gesture" and event.phase != "updated"):
            print(_describe(event), flush=live)
            count += 1
    if not (as_json or count):
        print("  no events")


def _describe(event: Event) -> str:
    if event.kind == "gesture":
        detail = f"confidence {event.confidence:.2f}"
    elif event.kind == "grab":
        detail = "at ({:.2f}, {:.2f}, {:.2f}) m".format(*event.position or ())
    else:
        detail = f"{event.angle:+.0f} degrees, scale {event.scale:.2f}"
    return f"{event.time:8.2f} s  {event.hand or '':5}  {event.kind:7}  {event.name:11}  {event.phase:9}  {detail}"
