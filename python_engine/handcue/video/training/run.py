"""From labelled clips to a model file."""

import zlib
from pathlib import Path

import torch
from rich.console import Console

from handcue.errors import RecordingError, SettingError
from handcue.video.clips import Clip
from handcue.video.options import Architecture, Recipe
from handcue.video.training.export import export
from handcue.video.training.imagenet import load_imagenet
from handcue.video.training.lessons import ClipLesson, MemoryLesson, StreamLesson
from handcue.video.training.loop import Trainer
from handcue.video.training.network import ClipNetwork, StreamNetwork
from handcue.video.training.takes import Takes
from handcue.video.training.team import assembled


def hold_out(clips: list[Clip]) -> tuple[list[Clip], list[Clip]]:
    """Clips to learn from, and the first quarter of each class to validate on."""
    by_class: dict[str, list[Clip]] = {}
    for clip in clips:
        by_class.setdefault(clip.label, []).append(clip)
    if scarce := [label for label, each in by_class.items() if len(each) < 4]:
        raise SettingError(f"--validate holds out one clip in four, and {scarce[0]} has fewer. Add more.")
    return (
        [clip for each in by_class.values() for clip in each[len(each) // 4 :]],
        [clip for each in by_class.values() for clip in each[: len(each) // 4]],
    )


def train(clips: list[Clip], architecture: Architecture, recipe: Recipe, out: Path, console: Console) -> bool:
    """Write the model to `out`. Under `torchrun` one process does that, and the others return False."""
    if len({clip.label for clip in clips}) < 2:
        raise RecordingError(
            f"{clips[0].path.parent} is the only class. Add a gesture or a no_gesture folder beside it."
        )
    torch.set_flush_denormal(True)
    checkpoint = out.with_name(f"{out.name}.checkpoint")
    with assembled() as team:
        console.quiet = team.rank > 0
        console.print(f"Reading {len(clips)} clips.")
        takes = Takes(clips, architecture.size, recipe.flip)
        torch.manual_seed(recipe.seed)
        network, stream = ClipNetwork(architecture, len(takes.classes)), None
        load_imagenet(network.backbone, architecture.backbone, recipe.imagenet)
        if not recipe.tune_all:
            network.backbone.freeze_filters()

        data = [(clip.label, clip.path.name, clip.path.stat().st_size, clip.frame_rate) for clip in clips]
        identity = zlib.crc32(ascii((architecture, recipe, team.size, data)).encode())
        trainer = Trainer(team, checkpoint, identity, console)
        where = f"{team.size} processes" if team.size > 1 else team.device
        console.print(f"Training {len(takes.classes)} classes on {where}.")
        trainer.teach(network, ClipLesson(takes, architecture.segments, recipe))
        if recipe.streaming:
            torch.manual_seed(recipe.seed)
            stream = StreamNetwork(network, len(takes.gestures))
            lesson = StreamLesson(takes, recipe)
            trainer.teach(stream, lesson)
            trainer.teach(stream.memory, MemoryLesson(stream, lesson, recipe.seed))
    if team.rank == 0:
        console.print("Exporting.")
        export(network, stream, architecture, takes.classes, out)
        checkpoint.unlink()
    return team.rank == 0
