"""The commands that train, score and time."""

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handcue.cli import video
from handcue.cli.options import Json, ModelPath, log, names, print_json
from handcue.engine import Engine
from handcue.errors import HandCueError, SettingError, needing
from handcue.video.options import Architecture, Recipe

if TYPE_CHECKING:
    from rich.console import Console

    from handcue.video.evaluation import VideoReport

_JOINTS = "For shrec and streams"
_KINDS = "`streams` is your labelled CSV files, and `clips` your folder of class folders."


class Scored(StrEnum):
    shrec2021 = "shrec2021"
    shrec2022 = "shrec2022"
    streams = "streams"
    clips = "clips"
    jester = "jester"


class Trained(StrEnum):
    shrec = "shrec"
    shrec2021 = "shrec2021"
    shrec2022 = "shrec2022"
    streams = "streams"
    clips = "clips"
    jester = "jester"


class PresetName(StrEnum):
    default = "default"
    paper = "paper"


class Cell(StrEnum):
    plain = "plain"
    gated = "gated"
    lstm = "lstm"


Root = Annotated[Path, typer.Argument(metavar="DIR", help="The set's root folder.")]


def train(
    context: typer.Context,
    kind: Annotated[Trained, typer.Argument(help=f"`shrec` is both years, {_KINDS}")],
    root: Root,
    out: Annotated[Path, typer.Option(dir_okay=False, help="The model file to write.")],
    preset: Annotated[
        PresetName, typer.Option(help="Ours, or the paper's sizes and recipe.", rich_help_panel=_JOINTS)
    ] = PresetName.default,
    detector: Annotated[
        Cell | None,
        typer.Option(help="The detector's cell, in place of the preset's.", rich_help_panel=_JOINTS),
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="Passes over the training split, in place of the default.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32)] = 0,
    validate: Annotated[
        bool,
        typer.Option(
            "--validate",
            help="Hold out a quarter of the split and score it. Joints choose their firing rule there.",
        ),
    ] = False,
    backbone: video.Backbone = Architecture.backbone,
    temporal: video.Temporal = Architecture.temporal,
    attention: video.Attention = Architecture.attention,
    size: video.Size = video.DEFAULT_SIZE,
    segments: video.Segments = Architecture.segments,
    streaming: video.Streaming = Recipe.streaming,
    flip: video.Flip = None,
    batch: video.Batch = Recipe.batch,
    learning_rate: video.LearningRate = Recipe.learning_rate,
    tune_all: video.TuneAll = Recipe.tune_all,
    imagenet: video.ImageNet = None,
    fps: video.Fps = None,
) -> None:
    """Train a model on a set's training split. Run it again to resume after an interruption."""
    _refuse_other_kinds(context, kind)
    console = _console(stderr=True)
    if kind in video.KINDS:
        return video.train(kind, root, out, context.params, console)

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
    run.train(learning, validation, chosen, seed, out, console)
    if validation:
        print_report(report.evaluate(Engine(out), validation, kind), console)
    log.info("Wrote %s. Use it with --model.", out)


def evaluate(
    context: typer.Context,
    kind: Annotated[Scored, typer.Argument(help=_KINDS)],
    root: Root,
    model: ModelPath = None,
    confusion: Annotated[
        Path | None, typer.Option(dir_okay=False, metavar="PICTURE.png", help="Draw the confusion matrix.")
    ] = None,
    wearers: Annotated[
        bool,
        typer.Option(
            "--wearers",
            help="Also replay a SHREC set turned, walking, left-handed and so on.",
            rich_help_panel=_JOINTS,
        ),
    ] = False,
    fps: video.Fps = None,
    as_json: Json = False,
) -> None:
    """Score a model on a set's test split, through the code that serves."""
    from handcue.cli.tables import print_report
    from handcue.datasets import read_set
    from handcue.evaluation import report

    _refuse_other_kinds(context, kind)
    if confusion:
        with needing("plot"):
            from handcue.evaluation.confusion import draw_confusions
    if wearers and kind == "streams":
        raise SettingError("--wearers adds a head to a right hand that has none, so it needs a SHREC set.")
    result: report.Report | VideoReport
    if kind in video.KINDS:
        result = video.evaluate(kind, root, model, fps, _console(stderr=True))
        if confusion and not result.live.true:
            raise SettingError(
                f"--confusion draws live events, and {model} has no streaming variant. Leave it out."
            )
    else:
        engine, recordings = Engine(model), read_set(kind, root, "test")
        result = report.evaluate(engine, recordings, kind)
        if wearers:
            result.figures |= report.f1_lost(engine, recordings, result.live.f1)
    if as_json:
        print_json(result.figures | {"classes": result.classes()})
    else:
        print_report(result, _console(stderr=False))
    if confusion:
        draw_confusions(result.live, confusion)


def bench(
    only: Annotated[str | None, typer.Option(metavar="A,B", help="Run just these comparisons.")] = None,
    data: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="The folder that holds the unpacked sets."),
    ] = None,
    mediapipe_python: Annotated[
        Path | None, typer.Option(help="An interpreter that has mediapipe 0.10.21, for hand_landmarks.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Time the engine beside its baselines. Without --data it uses the simulated hand."""
    from handcue.bench import COMPARISONS, Inputs

    asked = names(only)
    if unknown := [name for name in asked or [] if name not in COMPARISONS]:
        raise SettingError(f"--only has no {', '.join(unknown)}. Choose from {', '.join(COMPARISONS)}.")
    inputs, timed = Inputs(data, mediapipe_python), False
    for name in asked or COMPARISONS:
        try:
            with needing(COMPARISONS[name].extra):
                ours, baseline, unit, source = COMPARISONS[name].run(inputs)
        except HandCueError as error:
            if asked:
                raise
            log.warning("Left out %s. %s", name, error)
            continue
        timed, speedup = True, baseline / ours
        if as_json:
            row = {"name": name, "ours": ours, "baseline": baseline, "unit": unit}
            print_json(row | {"speedup": speedup, "input": source})
        else:
            print(
                f"{name:16} {ours:9.2f} {unit:4}  baseline {baseline:9.2f} {unit:4}  "
                f"speed-up {speedup:5.2f}  ({source})"
            )
    if not timed:
        raise HandCueError("No comparison could run. The lines above say what each needs.")


def _refuse_other_kinds(context: typer.Context, kind: str) -> None:
    """An option that would be ignored is a mistake."""
    other = _JOINTS if kind in video.KINDS else video.PANEL
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if getattr(option, "rich_help_panel", None) == other and source and source.name == "COMMANDLINE":
            raise SettingError(f"{option.opts[0]} does not apply to {kind}. Leave it out.")


def _console(*, stderr: bool) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)
