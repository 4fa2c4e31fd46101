"""The training loop, which saves as it goes."""

import copy
import math
import os
import time
from pathlib import Path
from statistics import fmean
from typing import Any

import torch
from rich.console import Console
from torch import nn
from torch.utils.data import DataLoader

from handcue.files import replacing
from handcue.training.checkpoints import read_checkpoint
from handcue.video.training.lessons import Lesson
from handcue.video.training.team import Team

_WARM_UP = 0.08  # of a lesson's steps


class Trainer:
    """Teaches lessons in turn, carrying on from `checkpoint` if it has the same `identity`."""

    def __init__(
        self, team: Team, checkpoint: Path, identity: int, console: Console, save_seconds: float = 20
    ) -> None:
        self._save_seconds = save_seconds
        self._team, self._checkpoint, self._console = team, checkpoint, console
        self._saved: dict[str, Any] = team.from_leader(lambda: self._read(identity))
        self._save()  # a path that cannot be written fails now, not after the work

    def teach(self, network: nn.Module, lesson: Lesson) -> None:
        team, gpu = self._team, self._team.device.type == "cuda"
        network.to(team.device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
        for layer in network.modules():
            if isinstance(layer, nn.BatchNorm2d) and not layer.weight.requires_grad:
                layer.eval()
        parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
        optimizer = torch.optim.AdamW(parameters, weight_decay=0.02, fused=True)
        scaler = torch.amp.GradScaler(enabled=gpu)
        steps, done = math.ceil(lesson.batches / team.size), 0
        if saved := self._saved.get(lesson.name):
            done = saved["step"]
            network.load_state_dict(saved["network"])
            optimizer.load_state_dict(saved["optimizer"])
            self._console.print(f"{lesson.name}: resuming after step {done} from {self._checkpoint}")

        batches: DataLoader[Any] = DataLoader(
            lesson,  # type: ignore[arg-type]
            batch_size=None,
            sampler=range(done * team.size + team.rank, steps * team.size, team.size),
            num_workers=min(8, os.cpu_count() or 1) if gpu else 0,
        )
        shared, losses, saved_at = team.share(network), [], time.monotonic()
        for step, batch in enumerate(batches, done + 1):
            torch.manual_seed(step * team.size + team.rank)  # dropout is the same after resuming
            inputs, *targets = (tensor.to(team.device) for tensor in batch)
            with torch.autocast("cuda", enabled=gpu):
                loss = lesson.loss(shared(inputs), *targets)
            optimizer.zero_grad()
            scaler.scale(loss).backward()
            scaler.unscale_(optimizer)
            nn.utils.clip_grad_norm_(parameters, 2.0, foreach=True)
            optimizer.param_groups[0]["lr"] = lesson.learning_rate * _schedule((step - 0.5) / steps)
            scaler.step(optimizer)
            scaler.update()
            losses.append(loss.item())
            if step == steps or time.monotonic() - saved_at > self._save_seconds:
                state = {"step": step, "network": network.state_dict(), "optimizer": optimizer.state_dict()}
                self._saved[lesson.name] = copy.deepcopy(state)
                self._save()
                self._console.print(f"{lesson.name}: step {step}/{steps}, loss {fmean(losses):.3f}")
                losses, saved_at = [], time.monotonic()
        network.eval()

    def _save(self) -> None:
        if self._team.rank == 0:
            with replacing(self._checkpoint) as file:
                torch.save(self._saved, file)

    def _read(self, identity: int) -> dict[str, Any]:
        if not self._checkpoint.exists():
            return {"identity": identity}
        return read_checkpoint(self._checkpoint, identity, adopt_blank=True)


def _schedule(progress: float) -> float:
    """A linear warm-up, then a linear decay to nothing."""
    return min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
