"""The `handcue` command. Each command imports what it needs when it runs, so that `serve` starts quickly."""

import logging
import sys
from typing import Annotated

import typer

from handcue.cli import diagnosing, measuring, pairing, streaming, teaching
from handcue.errors import HandCueError
from handcue.version import __version__

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (streaming.demo, streaming.serve, streaming.recognize, streaming.replay, streaming.record):
    app.command()(command)
app.command(cls=teaching.ListOptions)(teaching.teach)
app.add_typer(teaching.gestures, name="gestures")
app.command()(pairing.pair)
app.command()(diagnosing.explain)
app.command()(diagnosing.doctor)
app.command()(measuring.train)
app.command("eval")(measuring.evaluate)
app.command()(measuring.bench)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"handcue {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Hand gestures for mixed reality: joints in over ZeroMQ, gesture events out."""


def main() -> None:
    log = logging.getLogger("handcue")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="handcue")
    except HandCueError as error:
        log.error("Error: %s", error)
        sys.exit(2)
    except OSError as error:
        log.error("Error: %s. Check the path, its permissions and the free space.", error)
        sys.exit(2)
