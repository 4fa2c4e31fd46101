"""What is learnt, in order: whole clips, then streams, then the memory alone on many more streams.

A batch depends only on the seed and its number, so a training can resume anywhere and be shared out.
"""

import math
from abc import ABC, abstractmethod
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from handcue.video.decoder import COMPLETE
from handcue.video.footage import segment_shares
from handcue.video.options import Recipe
from handcue.video.training.filming import film, sway
from handcue.video.training.network import StreamNetwork
from handcue.video.training.reels import reel
from handcue.video.training.takes import Takes

Batch = list[Tensor]  # the network's input, then the targets

_CLIPS_TO_SEE = 9600  # without `epochs`, which it keeps between these:
_FEWEST_EPOCHS, _MOST_EPOCHS = 30, 400
_CLIPS_PER_REEL = 8  # the streaming lessons take one reel for each so many clips that the first one saw
_MOST_KEPT_REELS = 2000
_KEPT_REELS_PER_BATCH = 16


def clips_to_see(takes: Takes, recipe: Recipe) -> int:
    epochs = recipe.epochs or min(max(round(_CLIPS_TO_SEE / len(takes)), _FEWEST_EPOCHS), _MOST_EPOCHS)
    return epochs * len(takes)


class Lesson(ABC):
    """`batches` numbered batches, to be shared among the processes."""

    name: str
    batches: int
    learning_rate: float

    @abstractmethod
    def __getitem__(self, number: int) -> Batch: ...

    @abstractmethod
    def loss(self, logits: Tensor, *targets: Tensor) -> Tensor: ...


class ClipLesson(Lesson):
    name = "clips"

    def __init__(self, takes: Takes, segments: int, recipe: Recipe) -> None:
        self._takes, self._segments, self._recipe = takes, segments, recipe
        self.batches = math.ceil(clips_to_see(takes, recipe) / recipe.batch)
        self.learning_rate = recipe.learning_rate

    def __getitem__(self, number: int) -> Batch:
        takes, size, seed = self._takes, self._recipe.batch, self._recipe.seed
        rng = np.random.default_rng([seed, 1, number])
        pictures, labels = [], []
        for place in range(number * size, (number + 1) * size):
            epoch, index = divmod(place, len(takes))
            footage, label, flip = takes.draw(_order(seed, epoch, len(takes))[index], rng)
            frames = footage.at(segment_shares(self._segments, rng))
            pictures.append(film(frames, sway(self._segments, rng), takes.size, flip, rng))
            labels.append(takes.classes.index(label))
        return [torch.from_numpy(np.stack(pictures)), torch.tensor(labels)]

    def loss(self, logits: Tensor, *targets: Tensor) -> Tensor:
        return functional.cross_entropy(logits, targets[0], label_smoothing=0.1)


class StreamLesson(Lesson):
    name = "streams"

    def __init__(self, takes: Takes, recipe: Recipe) -> None:
        self._takes, self._seed = takes, recipe.seed
        self._reels = math.ceil(recipe.batch / _CLIPS_PER_REEL)
        self.batches = math.ceil(clips_to_see(takes, recipe) / recipe.batch)
        self.learning_rate = recipe.learning_rate

    def __getitem__(self, number: int) -> Batch:
        rng = np.random.default_rng([self._seed, 2, number])
        reels = [reel(self._takes, rng) for _ in range(self._reels)]
        return [torch.from_numpy(np.stack(parts)) for parts in zip(*reels, strict=True)]

    def loss(self, logits: Tensor, *targets: Tensor) -> Tensor:
        return _stream_loss(logits, *targets)


class MemoryLesson(Lesson):
    """The backbone is the costly part, so its codes for some new reels are kept and played many times."""

    name = "memory"

    def __init__(self, network: StreamNetwork, streams: StreamLesson, seed: int) -> None:
        self._seed = seed
        device, kept = next(network.parameters()).device, list[Batch]()
        network.eval()
        for number in range(streams.batches, streams.batches + math.ceil(streams.batches / 3)):
            pictures, *targets = streams[number]
            with torch.no_grad():
                kept.append([network.encode(pictures.to(device)).cpu(), *targets])
            if len(kept) * len(pictures) >= _MOST_KEPT_REELS:
                break
        self._reels = [torch.cat(parts) for parts in zip(*kept, strict=True)]
        self.batches, self.learning_rate = 2 * len(self._reels[0]), 3e-3

    def __getitem__(self, number: int) -> Batch:
        rng = np.random.default_rng([self._seed, 3, number])
        chosen = rng.integers(len(self._reels[0]), size=_KEPT_REELS_PER_BATCH)
        return [part[chosen] for part in self._reels]

    def loss(self, logits: Tensor, *targets: Tensor) -> Tensor:
        return _stream_loss(logits, *targets)


def _stream_loss(logits: Tensor, *targets: Tensor) -> Tensor:
    labels, label_weights, complete, complete_weights = targets
    naming = functional.cross_entropy(
        logits[..., :COMPLETE].mT, labels, reduction="none", label_smoothing=0.02
    )
    timing = functional.binary_cross_entropy_with_logits(logits[..., COMPLETE], complete, complete_weights)
    return (naming * label_weights).mean() + timing


@lru_cache(maxsize=2)
def _order(seed: int, epoch: int, count: int) -> list[int]:
    return np.random.default_rng([seed, 0, epoch]).permutation(count).tolist()  # type: ignore[no-any-return]
