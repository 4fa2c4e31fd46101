"""Writes a trained network as one ONNX step graph, with everything needed to serve it."""

import logging
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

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
        _, margin, inputs, state = network.detect(network.encode(window), state)
        # torch.cond takes no views of one tensor. The copies do not reach the graph.
        parts = [part.clone() for part in (state.recognizer, state.asleep_for, state.reset_wait)]
        scores, hidden, asleep_for = torch.cond(
            margin.max() > 0, self._wake, self._sleep, (margin, *parts, *inputs)
        )
        return scores, torch.cat(state._replace(recognizer=hidden, asleep_for=asleep_for), 1)

    def _wake(
        self, margin: Tensor, hidden: Tensor, asleep_for: Tensor, reset_wait: Tensor, *inputs: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        awake = margin > 0
        outputs, hidden, asleep_for = self.network.recognize(
            list(inputs), awake, hidden, asleep_for, reset_wait
        )
        if self.network.architecture.joined:
            logits, age = outputs.split(self.network.gestures + 1, 1)
            scores = torch.cat([logits.softmax(1), age.exp() - AGE_OFFSET], 1)
        else:
            scores = nn.functional.pad(outputs.softmax(1), (0, 2))
        return torch.where(awake, scores, 0.0), hidden, asleep_for

    def _sleep(
        self, margin: Tensor, hidden: Tensor, asleep_for: Tensor, *_: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        return (
            margin @ margin.new_zeros(1, self.network.gestures + 2),
            hidden.clone(),
            self.network.sleep(asleep_for),
        )


def export(network: DuoStreamers, card: Card, path: Path) -> None:
    trained, network = network, DuoStreamers(network.architecture, network.gestures)
    network.load_state_dict(trained.state_dict())
    for layer in filter(parametrize.is_parametrized, network.encoder):
        parametrize.remove_parametrizations(layer, "weight")
    inputs = {"window": torch.rand(3, 2, 20, 3), "state": torch.cat(network.initial_state(3, card.gates), 1)}
    hands = {0: torch.export.Dim("hands")}
    model = to_onnx(Step(network), inputs, ["scores", "next_state"], dynamic_shapes=(hands, hands))
    model.metadata_props.add(key=METADATA_KEY, value=card.to_json())
    with replacing(path) as file:
        file.write(model.SerializeToString())


def to_onnx(
    module: nn.Module,
    inputs: dict[str, Tensor],
    outputs: list[str],
    dynamic_shapes: tuple[object, ...] | None = None,
) -> onnx.ModelProto:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it lists the optional packages it lacks
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module.cpu().eval(),
            tuple(inputs.values()),
            input_names=list(inputs),
            output_names=outputs,
            dynamic_shapes=dynamic_shapes,
            opset_version=20,
            verbose=False,
        )
    assert program is not None
    model: onnx.ModelProto = program.model_proto
    _drop_notes(model.graph)
    return model


def _drop_notes(graph: onnx.GraphProto) -> None:
    """The exporter's notes hold stack traces, and with them the paths of the machine that trained."""
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
    for node in graph.node:
        for attribute in node.attribute:
            if attribute.HasField("g"):
                _drop_notes(attribute.g)
