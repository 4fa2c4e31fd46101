"""What `train` and `eval` do for the kinds `clips` and `jester`."""

import re
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handcue.cli.options import log
from handcue.datasets import Split
from handcue.errors import SettingError, needing
from handcue.video import options
from handcue.video.options import Architecture, Recipe

if TYPE_CHECKING:
    from rich.console import Console

    from handcue.video.clips import Clip
    from handcue.video.evaluation import VideoReport

KINDS = ("clips", "jester")
PANEL = "For clips and jester"

_SMALLEST_SIDE, _LARGEST_SIDE = 32, 1024


def _option(text: str, **settings: Any) -> Any:
    return typer.Option(help=text, rich_help_panel=PANEL, **settings)


Backbone = Annotated[options.Backbone, _option("The size of MobileNetV3.")]
Temporal = Annotated[options.Temporal, _option("The module in each block; `gated` is G-DiTSM.")]
Attention = Annotated[bool, _option("Use DepthECA.")]
Size = Annotated[str, _option("Every picture is stretched to this.", metavar="WIDTHxHEIGHT")]
Segments = Annotated[int, _option("Frames sampled from a clip.", min=2, max=64)]
Streaming = Annotated[bool, _option("Also train the causal variant, which `serve` needs.")]
Flip = Annotated[
    options.Flip | None,
    _option("The classes to show mirrored too. Clips: `sided`, as left and right are. Jester: `all`."),
]
Batch = Annotated[int, _option("Clips in each process's step.", min=1)]
LearningRate = Annotated[float, _option("At its peak.", min=1e-6, max=0.1)]
TuneAll = Annotated[bool, _option("Also train the first layers and the depthwise kernels.")]
ImageNet = Annotated[
    Path | None,
    _option("The backbone's ImageNet weights, in place of a download.", metavar="FILE.safetensors"),
]
Fps = Annotated[float | None, _option("The frame rate of frame folders. Clips: 30. Jester: 12.", min=1)]

DEFAULT_SIZE = "{}x{}".format(*Architecture.size)


def train(kind: str, root: Path, out: Path, chosen: dict[str, Any], console: "Console") -> None:
    """`chosen` holds the command's options by name."""
    from handcue.cli.tables import print_report

    flip = chosen["flip"] or ("all" if kind == "jester" else "sided")
    chosen = chosen | {"size": _size(chosen["size"]), "flip": flip}
    architecture = Architecture(**{field.name: chosen[field.name] for field in fields(Architecture)})
    recipe = Recipe(**{field.name: chosen[field.name] for field in fields(Recipe)})
    with needing("train"):
        from handcue.video import evaluation
        from handcue.video.model import VideoModel
        from handcue.video.training import run

    clips = _find(kind, root, "training", chosen["fps"])
    clips, validation = run.hold_out(clips) if chosen["validate"] else (clips, [])
    if run.train(clips, architecture, recipe, out, console):
        if validation:
            print_report(evaluation.evaluate(VideoModel(out), validation), console)
        log.info("Wrote %s. Use it with %s--model.", out, "" if recipe.streaming else "eval ")


def evaluate(
    kind: str, root: Path, model: Path | None, fps: float | None, console: "Console"
) -> "VideoReport":
    from rich.progress import track

    if not model:
        raise SettingError(f"No video model is built in. Give --model a file from `handcue train {kind}`.")
    with needing("camera"):
        from handcue.video import evaluation
        from handcue.video.model import VideoModel

    loaded, clips = VideoModel(model), _find(kind, root, "test", fps)
    return evaluation.evaluate(loaded, track(clips, "Scoring", console=console, transient=True))


def _find(kind: str, root: Path, split: Split, fps: float | None) -> list["Clip"]:
    from handcue.video.clips import find_clips
    from handcue.video.jester import find_jester

    clips = find_jester(root, split) if kind == "jester" else find_clips(root, split)
    return [clip._replace(frame_rate=fps) if fps and clip.frame_rate else clip for clip in clips]


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,4})[xX](\d{1,4})", text)
    if not (found and all(_SMALLEST_SIDE <= int(side) <= _LARGEST_SIDE for side in found.groups())):
        raise SettingError(
            f"--size cannot be {text!r}. Give a width and a height from {_SMALLEST_SIDE} to {_LARGEST_SIDE}, "
            f"such as {DEFAULT_SIZE}."
        )
    return int(found[1]), int(found[2])
