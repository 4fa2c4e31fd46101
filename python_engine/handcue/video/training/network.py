"""The paper's clip classifier, and the causal network that is made from it."""

import copy

import torch
from torch import Tensor, nn

from handcue.video.options import Architecture
from handcue.video.training.backbone import MobileNet
from handcue.video.training.temporal import Past

RATE = 5.0  # the causal network's steps per second
MEMORY_WIDTH = 128

_DROPOUT = 0.3


def normalized(pictures: Tensor) -> Tensor:
    """Bytes of shape (..., height, width, 3) as a batch of frames, each of mean 0 and deviation about 1."""
    frames = pictures.reshape(-1, *pictures.shape[-3:]).float()
    return nn.functional.layer_norm(frames, frames.shape[1:], eps=100.0).permute(0, 3, 1, 2)


class ClipNetwork(nn.Module):
    """Section 4.1: (clips, segments, height, width, 3) to the mean of the segments' logits."""

    def __init__(self, architecture: Architecture, classes: int) -> None:
        super().__init__()
        self.backbone = MobileNet(architecture)
        self.dropout, self.classifier = nn.Dropout(_DROPOUT), nn.Linear(self.backbone.width, classes)

    def forward(self, pictures: Tensor) -> Tensor:
        segments = pictures.shape[1]
        logits: Tensor = self.classifier(self.dropout(self.backbone(normalized(pictures), segments)))
        return torch.unflatten(logits, 0, (-1, segments)).mean(1)


class Memory(nn.Module):
    """In place of consensus: codes (streams, steps, width) to logits for each gesture, none, complete."""

    def __init__(self, gestures: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(_DROPOUT)
        self.cell = nn.GRU(MEMORY_WIDTH, MEMORY_WIDTH, batch_first=True)
        self.head = nn.Linear(MEMORY_WIDTH, gestures + 2)

    def forward(self, codes: Tensor) -> Tensor:
        return self.resume(codes, None)[0]

    def resume(self, codes: Tensor, hidden: Tensor | None) -> tuple[Tensor, Tensor]:
        outputs, last = self.cell(self.dropout(codes), hidden)
        return self.head(outputs), last


class StreamNetwork(nn.Module):
    """A clip network's backbone, run causally. (streams, steps, height, width, 3) to `Memory`'s logits."""

    def __init__(self, clips: ClipNetwork, gestures: int) -> None:
        super().__init__()
        self.backbone = copy.deepcopy(clips.backbone)
        self.projection = nn.Sequential(
            nn.Linear(self.backbone.width, MEMORY_WIDTH), nn.LayerNorm(MEMORY_WIDTH)
        )
        self.memory = Memory(gestures)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.memory.resume(self.encode(pictures), None)[0]

    def encode(self, pictures: Tensor, past: Past | None = None) -> Tensor:
        steps = pictures.shape[1]
        embeddings = self.backbone(normalized(pictures), steps, past or Past(steps))
        return torch.unflatten(self.projection(embeddings), 0, (-1, steps))
