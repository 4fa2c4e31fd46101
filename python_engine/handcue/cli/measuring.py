"""The commands that train, score and time."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from handcue.cli.options import Json, ModelPath, log, names, needing, print_json
from handcue.engine import Engine
from handcue.errors import SettingError


class Scored(StrEnum):
    shrec2021 = "shrec2021"
    shrec2022 = "shrec2022"
    streams = "streams"


class Trained(StrEnum):
    shrec = "shrec"
    shrec2021 = "shrec2021"
    shrec2022 = "shrec2022"
    streams = "streams"


class PresetName(StrEnum):
    default = "default"
    paper = "paper"


class Cell(StrEnum):
    plain = "plain"
    gated = "gated"
    lstm = "lstm"


Root = Annotated[Path, typer.Argument(metavar="DIR", help="The set's root folder.")]


def train(
    kind: Annotated[
        Trained, typer.Argument(help="`shrec` is both years; `streams` is your labelled CSV files.")
    ],
    root: Root,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The model file to write.")],
    preset: Annotated[
        PresetName, typer.Option(help="Ours, or the paper's sizes and recipe.")
    ] = PresetName.default,
    detector: Annotated[
        Cell | None, typer.Option(help="The detector's cell, in place of the preset's.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="In place of the preset's.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    validate: Annotated[
        bool,
        typer.Option(
            "--validate", help="Hold out a quarter of the recordings, and choose the firing rule on them."
        ),
    ] = False,
) -> None:
    """Train a skeleton model on a set's training split. Run it again to resume after an interruption."""
    from rich.console import Console

    from handcue.cli.tables import print_report
    from handcue.datasets import read_set
    from handcue.evaluation import report

    with needing("train"):
        from handcue.training import run
        from handcue.training.presets import PRESETS

    chosen = PRESETS[preset]
    chosen = replace(chosen, recipe=replace(chosen.recipe, epochs=epochs or chosen.recipe.epochs))
    if detector:
        chosen = replace(chosen, architecture=replace(chosen.architecture, detector_cell=detector.value))
    parts = {year: root / year for year in ("shrec2021", "shrec2022")} if kind == "shrec" else {kind: root}
    sets = [read_set(part, folder, "training") for part, folder in parts.items()]
    learning, validation = run.hold_out(sets) if validate else ([each for one in sets for each in one], [])
    console = Console(stderr=True, markup=False, highlight=False, emoji=False)
    run.train(learning, validation, chosen, seed, out, console)
    if validation:
        print_report(report.evaluate(Engine(out), validation, kind), console)
    log.info("Wrote %s. Use it with --model.", out)


def evaluate(
    kind: Annotated[Scored, typer.Argument(help="`streams` is your labelled CSV files.")],
    root: Root,
    model: ModelPath = None,
    confusion: Annotated[
        Path | None, typer.Option(dir_okay=False, metavar="PICTURE.png", help="Draw the confusion matrix.")
    ] = None,
    wearers: Annotated[
        bool,
        typer.Option("--wearers", help="Also replay a SHREC set turned, walking, left-handed and so on."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Score a model on a set's test split, through the code that serves."""
    from rich.console import Console

    from handcue.cli.tables import print_report
    from handcue.datasets import read_set
    from handcue.evaluation import report

    if confusion:
        with needing("plot"):
            from handcue.evaluation.confusion import draw_confusions
    if wearers and kind == "streams":
        raise SettingError("--wearers adds a head to a right hand that has none, so it needs a SHREC set.")
    engine = Engine(model)
    recordings = read_set(kind, root, "test")
    result = report.evaluate(engine, recordings, kind)
    if wearers:
        result.figures |= report.f1_lost(engine, recordings, result.live.f1)
    if as_json:
        print_json(result.figures | {"classes": result.classes()})
    else:
        print_report(result, Console(markup=False, highlight=False, emoji=False))
    if confusion:
        draw_confusions(result.live, confusion)


def bench(
    only: Annotated[str | None, typer.Option(metavar="A,B", help="Run just these comparisons.")] = None,
    data: Annotated[Path | None, typer.Option(help="The folder that holds the unpacked sets.")] = None,
    as_json: Json = False,
) -> None:
    """Time the engine beside its baselines. Without --data it uses the simulated hand."""
    from handcue.bench import COMPARISONS, workload

    chosen = names(only) or list(COMPARISONS)
    if unknown := [name for name in chosen if name not in COMPARISONS]:
        raise SettingError(f"--only has no {', '.join(unknown)}. Choose from {', '.join(COMPARISONS)}.")
    source, recordings = workload(data)
    for name in chosen:
        with needing("train"):
            ours, baseline, unit = COMPARISONS[name](recordings)
        speedup = baseline / ours
        if as_json:
            print_json(
                {
                    "name": name,
                    "ours": ours,
                    "baseline": baseline,
                    "unit": unit,
                    "speedup": speedup,
                    "input": source,
                }
            )
        else:
            print(
                f"{name:16} {ours:9.2f} {unit:4}  baseline {baseline:9.2f} {unit:4}  speed-up {speedup:5.2f}  ({source})"
            )
