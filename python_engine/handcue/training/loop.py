"""The training loop: per-frame weighted loss (equation 6), with a checkpoint after every epoch."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from handcue.files import replacing
from handcue.training.checkpoints import read_checkpoint
from handcue.training.network import DuoStreamers, State
from handcue.training.optimizers import learning_rate, optimizers_for
from handcue.training.presets import Preset
from handcue.training.segments import IGNORED, Batch, augmented_batches, plain_batches
from handcue.training.tracks import Track

AGE_OFFSET = 0.25  # the recognizer estimates log(age + AGE_OFFSET)


def segment_loss(network: DuoStreamers, batch: Batch, state: State, preset: Preset) -> tuple[Tensor, State]:
    """Play the batch step by step. Returns the mean weighted loss and the state after the last step."""
    windows, labels, ages, wake, fresh = (
        torch.from_numpy(array).to(state.detector.device).transpose(0, 1) for array in batch
    )
    joined = preset.architecture.joined
    codes = network.encode(windows.flatten(0, 1)).unflatten(0, labels.shape).unbind()
    played = []
    for step, clears in enumerate(fresh.any(1).tolist()):
        if clears:
            state = State(*state[:4], *(part * ~fresh[step, :, None] for part in state[4:]))
        odds, margin, inputs, state = network.detect(codes[step], network.analyze(windows[step], state))
        # The paper's recognizer learns from the labelled frames, a joined one from whatever wakes it.
        awake = margin > 0 if joined else wake[step, :, None]
        outputs, hidden, asleep_for = network.recognize(
            inputs, awake, state.recognizer, state.asleep_for, state.reset_wait
        )
        state = state._replace(recognizer=hidden, asleep_for=asleep_for)
        played.append((odds[:, 0], awake[:, 0], outputs))
    odds, awake, outputs = (torch.cat(parts) for parts in zip(*played, strict=True))

    labels, ages, wake = labels.flatten(), ages.flatten(), wake.flatten()
    logits = outputs[:, : network.gestures + joined]
    classes = labels % logits.shape[1]  # no gesture is the last class
    smoothing = 0.01 * preset.recipe.tuned
    losses = functional.cross_entropy(logits, classes, reduction="none", label_smoothing=smoothing) * awake
    losses += functional.binary_cross_entropy_with_logits(odds, wake.float(), reduction="none")
    losses *= 1 + preset.recipe.early_weight * torch.exp(-ages).nan_to_num(0.0)
    if joined:
        targets = (ages.nan_to_num(0.0) + AGE_OFFSET).log()
        errors = functional.smooth_l1_loss(outputs[:, -1], targets, reduction="none", beta=0.1)
        losses += 0.5 * errors * awake * ~ages.isnan()
    return (losses * (labels != IGNORED)).mean(), State(*(part.detach() for part in state))


class Trainer:
    """Trains a network, carrying on from `checkpoint` if the same training wrote it."""

    def __init__(
        self, tracks: list[Track], names: list[str], preset: Preset, seed: int, checkpoint: Path
    ) -> None:
        self._tracks, self._names, self._preset, self._seed = tracks, names, preset, seed
        self._checkpoint = checkpoint
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        torch.manual_seed(seed)
        self.network = DuoStreamers(preset.architecture, len(names)).to(self.device)
        self._optimizers = optimizers_for(self.network, preset.recipe)
        data = [(zlib.crc32(track.skeletons.tobytes()), track.spans) for track in tracks]
        self._identity = zlib.crc32(repr((preset.architecture, preset.recipe, names, seed, data)).encode())
        self.epoch = 0
        if checkpoint.exists():
            self._resume()

    def run(self) -> Iterator[float]:
        """Train the remaining epochs, and yield the mean loss of each once it is saved."""
        self.network.train()
        while self.epoch < self._preset.recipe.epochs:
            loss = self._train_epoch()
            self.epoch += 1
            self._save()
            yield loss

    def _train_epoch(self) -> float:
        recipe = self._preset.recipe
        rng = np.random.default_rng([self._seed, self.epoch])
        torch.manual_seed(int(rng.integers(2**31)))
        cut = augmented_batches if recipe.tuned else plain_batches
        batches = cut(self._tracks, self._names, self._preset, rng)
        state = self.network.initial_state(recipe.lanes, self._preset.gates)
        losses = []
        for batch in batches:
            loss, state = segment_loss(self.network, batch, state, self._preset)
            self.network.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            for optimizer in self._optimizers:
                optimizer.param_groups[0]["lr"] = learning_rate(recipe, self.epoch)
                optimizer.step()
            losses.append(loss.item())
        return float(np.mean(losses))

    def _save(self) -> None:
        saved = {
            "identity": self._identity,
            "epoch": self.epoch,
            "network": self.network.state_dict(),
            "optimizers": [optimizer.state_dict() for optimizer in self._optimizers],
        }
        with replacing(self._checkpoint) as file:
            torch.save(saved, file)

    def _resume(self) -> None:
        saved = read_checkpoint(self._checkpoint, self._identity)
        self.epoch = saved["epoch"]
        self.network.load_state_dict(saved["network"])
        for optimizer, state in zip(self._optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
