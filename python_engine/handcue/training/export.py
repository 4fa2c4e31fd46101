"""Writes a trained network as one ONNX step graph, with everything needed to serve it."""

import logging
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from handcue.files import replacing
from handcue.model import METADATA_KEY, Card
from handcue.training.loop import AGE_OFFSET
from handcue.training.network import DuoStreamers, State


class Step(nn.Module):
    """(window, state) to (scores, state), as `handcue.model` describes them."""

    def __init__(self, network: DuoStreamers) -> None:
        super().__init__()
        self.network = network

    def forward(self, window: Tensor, state: Tensor, awake: Tensor | None = None) -> tuple[Tensor, Tensor]:
        network = self.network
        parts = network.analyze(window, State(*state.split(network.state_widths, 1)))
        verdicts, parts = network.advance(network.encode(window), parts, awake)
        if network.architecture.joined:
            logits, age = verdicts.recognition.split(network.gestures + 1, 1)
            found = [logits.softmax(1)[:, :-1], age.exp() - AGE_OFFSET]
        else:
            found = [verdicts.recognition.softmax(1), verdicts.recognition[:, :1] * 0]
        scores = torch.cat(found, 1)
        scores = scores.new_zeros(window.shape[0], network.gestures + 1).index_put((verdicts.rows,), scores)
        return torch.cat([scores, parts.awake, verdicts.detection], 1), torch.cat(parts, 1)


def export(network: DuoStreamers, card: Card, path: Path) -> None:
    step = Step(network).cpu().eval()
    example = (torch.rand(3, 2, 20, 3), torch.cat(network.initial_state(3, card.gates), 1))
    hands = {0: torch.export.Dim("hands")}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it lists the optional packages it lacks
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            step,
            example,
            input_names=["window", "state"],
            output_names=["scores", "next_state"],
            dynamic_shapes=(hands, hands),
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    # The exporter's notes hold stack traces, and with them the paths of the machine that trained.
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]
    model.metadata_props.add(key=METADATA_KEY, value=card.to_json())
    with replacing(path) as file:
        file.write(model.SerializeToString())
