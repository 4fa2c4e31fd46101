"""Writes the trained networks as one ONNX file, as `handcue.video.model` describes it."""

import base64
import logging
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from handcue.files import replacing
from handcue.model import METADATA_KEY
from handcue.training.export import drop_notes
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
    model = _graph(_Clip(clips), {"pictures": pictures})
    model.metadata_props.add(key=METADATA_KEY, value=VideoCard(tuple(classes), RATE).to_json())
    if stream:
        past = Past(1)
        stream.cpu().eval().encode(pictures[None, :1], past)
        state = [torch.zeros(1, 1, MEMORY_WIDTH), *(torch.zeros(kept.shape) for kept in past.kept)]
        named = {f"state_{index}": part for index, part in enumerate(state)}
        step = _graph(_Step(stream), {"pictures": pictures[:1]} | named)
        model.metadata_props.add(key=STEP_KEY, value=base64.b64encode(step.SerializeToString()))
    with replacing(path) as file:
        file.write(model.SerializeToString())


def _graph(module: nn.Module, inputs: dict[str, Tensor]) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it lists the optional packages it lacks
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module.cpu().eval(),
            tuple(inputs.values()),
            input_names=list(inputs),
            output_names=["scores"],
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    drop_notes(model.graph)
    return model
