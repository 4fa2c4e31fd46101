"""Writes a trained network as one ONNX step graph, with everything needed to serve it."""

import logging
import warnings
from pathlib import Path

import onnx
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

    def forward(self, window: Tensor, packed: Tensor) -> tuple[Tensor, Tensor]:
        network = self.network
        state = network.analyze(window, State(*packed.split(network.state_widths, 1)))
        _, inputs, state = network.detect(network.encode(window), state)
        awake = state.awake
        scores, hidden = torch.cond(
            awake.sum() > 0, self._wake, self._sleep, (awake, state.recognizer, *inputs)
        )
        return scores, torch.cat(state._replace(recognizer=hidden), 1)

    def _wake(self, awake: Tensor, hidden: Tensor, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        outputs, hidden = self.network.recognize(list(inputs), hidden, awake)
        if not self.network.architecture.joined:
            return nn.functional.pad(outputs.softmax(1), (0, 2)) * awake, hidden
        logits, age = outputs.split(self.network.gestures + 1, 1)
        return torch.cat([logits.softmax(1), age.exp() - AGE_OFFSET], 1) * awake, hidden

    def _sleep(self, awake: Tensor, hidden: Tensor, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        return nn.functional.pad(awake, (0, self.network.gestures + 1)), hidden.clone()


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
    _drop_notes(model.graph)
    model.metadata_props.add(key=METADATA_KEY, value=card.to_json())
    with replacing(path) as file:
        file.write(model.SerializeToString())


def _drop_notes(graph: onnx.GraphProto) -> None:
    """The exporter's notes hold stack traces, and with them the paths of the machine that trained."""
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                _drop_notes(attribute.g)
