"""The commands that teach gestures and keep their folder."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from handcue.cli.options import Json, Mirrored, ModelPath, View, Views, log, print_json
from handcue.engine import Engine
from handcue.errors import TeachingError
from handcue.teaching.folder import GestureFolder
from handcue.teaching.gesture import Sequence
from handcue.teaching.repertoire import Taught, fitted

Folder = Annotated[Path, typer.Option("--gestures", metavar="DIR", help="The gesture folder.")]


class Hands(StrEnum):
    auto = "auto"
    left = "left"
    right = "right"
    both = "both"


class ListOptions(TyperCommand):
    """Lets `--not a b` mean `--not a --not b`. Otherwise b would silently become a take."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spread: list[str] = []
        option = ""
        for word in args:
            if word.startswith("-"):
                option = word.partition("=")[0]
            elif option in ("--not", "--idle") and spread[-1] != option:
                spread.append(option)
            spread.append(word)
        return super().parse_args(ctx, spread)


def teach(
    name: Annotated[str, typer.Argument(help="The gesture to create or replace.")],
    takes: Annotated[
        list[Path],
        typer.Argument(help="Recordings or videos of one performance each. Three is a good number."),
    ],
    folder: Folder,
    against: Annotated[
        list[Path] | None, typer.Option("--not", metavar="FILE...", help="What must not fire it.")
    ] = None,
    idle: Annotated[
        list[Path] | None, typer.Option(metavar="FILE...", help="Everyday motion to count firings on.")
    ] = None,
    hands: Annotated[Hands, typer.Option(help="Which hands take part.")] = Hands.auto,
    view: View = Views.auto,
    mirrored: Mirrored = False,
    model: ModelPath = None,
    as_json: Json = False,
) -> None:
    """Teach a pose or a motion, save it, and say how well it will work."""
    engine = Engine(model, gestures=GestureFolder(folder, may_be_new=True), view=view.value)
    verdict = engine.teach(
        name, takes, against=against or (), idle=idle or (), hands=hands.value, mirrored=mirrored
    )
    if as_json:
        print_json({"name": name, **{key: value for key, value in vars(verdict).items() if key != "gesture"}})
    else:
        print(verdict.summary, *(f"Warning: {warning}" for warning in verdict.warnings), sep="\n")
    log.info("Saved in %s. Use it with --gestures.", folder)


gestures = typer.Typer(
    help="List, rename and remove taught gestures, and define sequences.", invoke_without_command=True
)


@gestures.callback()
def _default(
    context: typer.Context,
    folder: Annotated[
        Path | None, typer.Option("--gestures", metavar="DIR", help="List this folder.")
    ] = None,
    as_json: Json = False,
) -> None:
    if context.invoked_subcommand is None:
        if folder is None:
            raise TeachingError("Name the folder: handcue gestures list --gestures DIR")
        list_gestures(folder, as_json)
    else:  # the options may come before the subcommand too
        given = {"folder": folder, "as_json": as_json}
        context.default_map = {
            context.invoked_subcommand: {key: value for key, value in given.items() if value}
        }


@gestures.command("list")
def list_gestures(folder: Folder, as_json: Json = False) -> None:
    """Show what a folder holds."""
    for name, definition in GestureFolder(folder).read().items():
        fields = _fields(fitted(definition))
        if as_json:
            print_json({"name": name, **fields})
        elif isinstance(definition, Sequence):
            print(f"{name:20} sequence: {', '.join(definition.steps)} within {definition.within:g} s")
        else:
            print(
                f"{name:20}",
                "{kind}, hands: {hands}, takes: {takes}, counter-examples: {counter_examples}".format(
                    **fields
                ),
            )


@gestures.command()
def rename(name: str, new_name: str, folder: Folder) -> None:
    """Rename a gesture, in the sequences that use it too."""
    GestureFolder(folder).rename(name, new_name)


@gestures.command()
def remove(name: str, folder: Folder) -> None:
    """Delete a gesture's file."""
    GestureFolder(folder).remove(name)


@gestures.command()
def sequence(
    name: str,
    steps: Annotated[list[str], typer.Argument(help="Built-in or taught gestures, in order.")],
    folder: Folder,
    within: Annotated[float, typer.Option(help="Seconds from the first step to the last.")] = 3.0,
    model: ModelPath = None,
) -> None:
    """Define a command as gestures in order."""
    engine = Engine(model, gestures=GestureFolder(folder, may_be_new=True))
    engine.teach_sequence(name, steps, within)


def _fields(taught: Taught) -> dict[str, Any]:
    if isinstance(taught, Sequence):
        return {"kind": "sequence", "steps": taught.steps, "within": taught.within}
    return {
        "kind": "pose" if taught.is_pose else "motion",
        "hands": " and ".join(taught.hands),
        "takes": len(taught.gesture.takes),
        "counter_examples": len(taught.gesture.counter_examples),
    }
