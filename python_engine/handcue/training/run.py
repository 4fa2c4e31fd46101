"""From labelled recordings to a model file."""

from dataclasses import replace
from pathlib import Path

import torch
from rich.console import Console
from rich.progress import track

from handcue.errors import RecordingError, SettingError
from handcue.labelled import Recording
from handcue.model import Card, Model
from handcue.training.export import export
from handcue.training.firing import choose_rule
from handcue.training.loop import Trainer
from handcue.training.presets import Preset
from handcue.training.tracks import tracks_of
from handcue.vocabulary import BUILT_IN


def hold_out(sets: list[list[Recording]]) -> tuple[list[Recording], list[Recording]]:
    """Recordings to learn from, and the first quarter of each set to validate on.

    Neighbouring files tend to share a performer, so a block is a harder and fairer test than a random draw.
    """
    learning = [recording for each in sets for recording in each[len(each) // 4 :]]
    validation = [recording for each in sets for recording in each[: len(each) // 4]]
    if not any(recording.spans for recording in validation):
        raise SettingError(
            "--validate holds out a quarter of the recordings, and those have no gesture. Add more."
        )
    return learning, validation


def train(
    recordings: list[Recording],
    validation: list[Recording],
    preset: Preset,
    seed: int,
    out: Path,
    console: Console,
) -> None:
    """Write the model to `out`. With `validation`, its firing rule is chosen there, not the preset's."""
    torch.set_flush_denormal(True)
    tracks = [each for recording in recordings for each in tracks_of(recording)]
    classes = _ordered({span.name for each in tracks for span in each.spans})
    gestures = _ordered({span.name for recording in recordings for span in recording.spans})
    if not classes:
        raise RecordingError(
            "No labelled gesture has a tracked hand. Each needs half a second of joints around it."
        )

    checkpoint = out.with_name(f"{out.name}.checkpoint")
    trainer = Trainer(tracks, classes, preset, seed, checkpoint)
    epochs = preset.recipe.epochs
    console.print(f"Training {len(gestures)} gestures from {len(recordings)} recordings on {trainer.device}.")
    if trainer.epoch:
        console.print(f"Resuming after epoch {trainer.epoch} from {checkpoint}.")
    for loss in track(trainer.run(), "Training", epochs, trainer.epoch, console=console, transient=True):
        console.print(f"epoch {trainer.epoch}/{epochs}: loss {loss:.4f}")

    card = Card(tuple(classes), tuple(gestures), preset.architecture.rate, preset.gates, preset.rule)
    export(trainer.network, card, out)
    if validation:
        card = replace(card, rule=choose_rule(Model(out), validation))
        export(trainer.network, card, out)
        console.print(f"Chose {card.rule} on {len(validation)} held-out recordings.")
    checkpoint.unlink()


def _ordered(names: set[str]) -> list[str]:
    return [name for name in BUILT_IN if name in names] + sorted(names.difference(BUILT_IN))
