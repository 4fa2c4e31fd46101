"""Options and output that several commands share."""

import json
import logging
import math
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from handcue.events import Event


class Views(StrEnum):
    auto = "auto"
    first_person = "first_person"
    facing = "facing"


Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The engine's port on 127.0.0.1.")]
TlsPort = Annotated[int, typer.Option(min=0, max=65535, help="The port for paired clients.")]
CredentialsFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The engine's credentials, in place of the user's own folder."),
]
ModelPath = Annotated[
    Path | None, typer.Option(help="A model from `handcue train`, in place of the built-in one.")
]
Models = Annotated[
    list[Path] | None,
    typer.Option("--model", help="A model from `handcue train`: once for joints, once for video."),
]
View = Annotated[
    Views, typer.Option(help="Whether a video's camera looks where the user does, or at the user.")
]
Mirrored = Annotated[bool, typer.Option("--mirrored", help="The video's left and right are flipped.")]
Gestures = Annotated[Path | None, typer.Option(metavar="DIR", help="A folder of taught gestures.")]
Only = Annotated[str | None, typer.Option(metavar="A,B", help="Enable just these gestures.")]
Sensitivity = Annotated[float, typer.Option(min=0, max=1, help="Higher fires sooner, and on less evidence.")]

log = logging.getLogger("handcue")


def names(listed: str | None) -> list[str] | None:
    return None if listed is None else [name.strip() for name in listed.split(",") if name.strip()]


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
    hand = event.hand or ""
    return f"{event.time:8.2f} s  {hand:5}  {event.kind:7}  {event.name:11}  {event.phase:9}  {detail}"
