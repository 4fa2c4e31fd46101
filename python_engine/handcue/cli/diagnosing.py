"""The commands that say why something does not work."""

import math
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from handcue.cli.options import (
    Gestures,
    Json,
    Mirrored,
    Models,
    Only,
    Port,
    Sensitivity,
    View,
    Views,
    log,
    print_json,
)
from handcue.cli.streaming import engine_of
from handcue.errors import SettingError
from handcue.files import replacing
from handcue.protocol import DEFAULT_PORT, INSPECTOR_PORT
from handcue.sources import read_source

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".pdf": "PDF"}
_STYLES = {"ok": "green", "note": "yellow", "fault": "red"}


def explain(
    file: Annotated[str, typer.Argument(help="A CSV recording, a SHREC sequence or a video.")],
    out: Annotated[Path | None, typer.Option(metavar="PICTURE.png", help="Draw the timeline.")] = None,
    start: Annotated[float | None, typer.Option(help="Show only from this time on.")] = None,
    end: Annotated[float | None, typer.Option(help="Show only up to this time.")] = None,
    models: Models = None,
    gestures: Gestures = None,
    only: Only = None,
    sensitivity: Sensitivity = 0.5,
    view: View = Views.auto,
    mirrored: Mirrored = False,
    as_json: Json = False,
) -> None:
    """Show which gestures fired in a recording, and why each near miss did not."""
    from handcue.explaining.picture import draw
    from handcue.explaining.timeline import Timeline

    if out and out.suffix.lower() not in _FORMATS:
        raise SettingError(f"--out names {out}, which is not a picture. End it in {', '.join(_FORMATS)}.")
    stream = engine_of(models, gestures, only, view).stream(sensitivity=sensitivity)
    whole = Timeline.of(stream, read_source(file, mirrored=mirrored))
    timeline = whole.between(-math.inf if start is None else start, math.inf if end is None else end)
    if not timeline.start <= timeline.end:
        raise SettingError(
            f"--start and --end leave nothing of {file}. Give times from {whole.start:g} to {whole.end:g}."
        )
    if out:
        with replacing(out) as picture:
            draw(timeline, Path(typer.format_filename(file)).name).save(picture, _FORMATS[out.suffix.lower()])

    if as_json:
        for event in timeline.performed:
            print_json({"file": file, **event.as_dict()})
        for miss in timeline.misses:
            print_json({"file": file, "kind": "miss", **miss._asdict()})
    else:
        rows = [
            (e.time, e.hand, e.name, f"Fired, with confidence {e.confidence:.2f}.")
            for e in timeline.performed
        ]
        rows += [
            (m.start, m.hand, m.name or "-", f"Did not fire. {m.text}" if m.name else m.text)
            for m in timeline.misses
        ]
        print(typer.format_filename(file), *timeline.summary(), sep="\n")
        for time, hand, name, text in sorted(rows, key=lambda row: row[0]):
            print(f"{time:8.2f} s  {hand or '':5}  {name:11}  {text}")
        if not rows:
            print("No gesture fired or came near to it. If one was meant, `handcue teach` can learn it.")
    if out:
        log.info("Drew the timeline in %s", out)


def doctor(
    port: Port = DEFAULT_PORT,
    inspector_port: Annotated[
        int, typer.Option(min=0, max=65535, help="The inspector's port.")
    ] = INSPECTOR_PORT,
    models: Models = None,
    gestures: Gestures = None,
    adb: Annotated[str | None, typer.Option(metavar="PATH", help="The adb to use.")] = None,
    as_json: Json = False,
) -> None:
    """Check the install, the models, the ports, adb and a headset. Exits with 1 if there is a fault."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from handcue.adb import check_headset, find_adb
    from handcue.doctor import check_camera, check_install, check_models, check_ports

    checks = list(
        chain(
            check_install(),
            [check_camera(), check_models(lambda: engine_of(models, gestures))],
            check_ports(port, inspector_port),
            check_headset(adb or find_adb(), port),
        )
    )
    faults = sum(check.status == "fault" for check in checks)
    if as_json:
        for check in checks:
            print_json(check._asdict())
    else:
        table = Table.grid(padding=(0, 2))
        for _ in range(3):
            table.add_column(overflow="fold")
        for name, status, finding, remedy in checks:
            words = Text.assemble(finding, (f"\n{remedy}" if remedy else "", "cyan"))
            table.add_row(Text(status, _STYLES[status]), name, words)
        Console().print(table, f"\n{faults or 'No'} fault{'s' * (faults != 1)}.", highlight=False)
    raise typer.Exit(min(faults, 1))
