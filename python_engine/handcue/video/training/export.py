"""Writes the trained networks as one ONNX file, as `handcue.video.model` describes it."""

import base64
from pathlib import Path

import torch
from torch import Tensor, nn

from handcue.files import replacing
from handcue.model import METADATA_KEY
from handcue.training.export import to_onnx
from handcue.video.decoder import COMPLETE
from handcue.video.model import STEP_KEY, VideoCard
from handcue.video.options import Architecture
from handcue.video.training.network import MEMORY_WIDTH, RATE, ClipNetwork, StreamNetwork
from handcue.video.training.temporal import Past


class _Clip(nn.Module):
    def __init__(self, network: ClipNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, pictures: Tensor) -> Tensor:
        return torch.softmax(self.network(pictures[None])[0], 0)


class _Step(nn.Module):
    def __init__(self, network: StreamNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, pictures: Tensor, hidden: Tensor, *cached: Tensor) -> list[Tensor]:
        past = Past(1, cached)
        codes = self.network.encode(pictures[None], past)
        logits, hidden = self.network.memory.resume(codes, hidden)
        naming, timing = logits[0, 0, :COMPLETE], logits[0, 0, COMPLETE:]
        return [torch.cat([naming.softmax(0), timing.sigmoid()]), hidden, *past.kept]


def export(
    clips: ClipNetwork,
    stream: StreamNetwork | None,
    architecture: Architecture,
    classes: list[str],
    path: Path,
) -> None:
    width, height = architecture.size
    pictures = torch.zeros(architecture.segments, height, width, 3, dtype=torch.uint8)
    model = to_onnx(_Clip(clips), {"pictures": pictures}, ["scores"])
    model.metadata_props.add(key=METADATA_KEY, value=VideoCard(tuple(classes), RATE).to_json())
    if stream:
        past = Past(1)
        stream.cpu().eval().encode(pictures[None, :1], past)
        state = [torch.zeros(1, 1, MEMORY_WIDTH), *(torch.zeros(kept.shape) for kept in past.kept)]
        named = {f"state_{index}": part for index, part in enumerate(state)}
        step = to_onnx(_Step(stream), {"pictures": pictures[:1]} | named, ["scores"])
        model.metadata_props.add(key=STEP_KEY, value=base64.b64encode(step.SerializeToString()))
    with replacing(path) as file:
        file.write(model.SerializeToString())
