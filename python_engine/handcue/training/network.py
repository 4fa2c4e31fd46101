"""Duo Streamers (arXiv:2502.12297): an analyzer, an always-on detector and a recognizer that sleeps.

No module remembers anything. All memory is in `State`, which goes in and comes out of every step.
"""

from dataclasses import astuple
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize

from handcue.training.features import TIPS, Contrasts, HandFeatures, RawJoints
from handcue.training.presets import Architecture, CellKind
from handcue.tuning import Gates


class State(NamedTuple):
    """The external state, one row per hand. It begins with the four `Gates`, which never change."""

    activate: Tensor
    deactivate: Tensor
    reset_wait: Tensor
    analyzer_ratio: Tensor
    asleep_for: Tensor  # seconds; 0 while the recognizer is awake
    history: Tensor  # the analyzer's joints over its last steps
    detector: Tensor
    recognizer: Tensor


class Analyzer(nn.Module):
    """Equations 2 to 4: have the fingertips moved far in the last N steps, against the M before them?"""

    def __init__(self, near: int, far: int) -> None:
        super().__init__()
        self.near, self.far = near, far
        self.width = (near + far) * 3 * len(TIPS)

    def forward(self, window: Tensor, history: Tensor) -> tuple[Tensor, Tensor]:
        """The ratio of near to far distance, and the new history, newest first."""
        tips = window[:, 1, TIPS].flatten(1)[:, None]
        past = history.reshape(-1, self.near + self.far, 3 * len(TIPS))
        near, far = torch.linalg.vector_norm(past - tips, dim=2).split([self.near, self.far], 1)
        ratio = near.mean(1, keepdim=True) / (far.mean(1, keepdim=True) + 1e-6)
        return ratio, torch.cat([tips, past[:, :-1]], 1).flatten(1)


class Cell(nn.Module):
    """RNN-lite (equation 1): one linear layer over the input and an external hidden state.

    `plain` and `lstm` are the paper's. `gated` has only an update gate, and half an LSTM's weights.
    """

    def __init__(self, kind: CellKind, inputs: int, width: int) -> None:
        super().__init__()
        self.kind, self.width = kind, width
        self.state_width = 2 * width if kind == "lstm" else width
        self.linear = nn.Linear(inputs + width, width * {"plain": 1, "gated": 2, "lstm": 4}[kind])
        if kind != "plain":
            nn.init.uniform_(self.linear.bias[:width], 0, 3)  # memories start out 2 to 20 steps long

    def forward(self, inputs: list[Tensor], state: Tensor) -> tuple[Tensor, Tensor]:
        """The output and the new state."""
        if self.kind == "lstm":
            hidden, memory = state.split(self.width, 1)
            keep, write, show, fresh = self.linear(torch.cat([*inputs, hidden], 1)).split(self.width, 1)
            memory = keep.sigmoid() * memory + write.sigmoid() * fresh.tanh()
            hidden = show.sigmoid() * memory.tanh()
            return hidden, torch.cat([hidden, memory], 1)
        mixed = self.linear(torch.cat([*inputs, state], 1))
        if self.kind == "plain":
            hidden = mixed.tanh()
        else:
            keep, fresh = mixed.split(self.width, 1)
            fresh = fresh.tanh()
            hidden = fresh + keep.sigmoid() * (state - fresh)
        return hidden, hidden


class Stage(nn.Module):
    """Stacked cells under a linear head: the detector, or the recognizer."""

    def __init__(self, kind: CellKind, widths: list[int], outputs: int, dropout: float) -> None:
        super().__init__()
        cells = [Cell(kind, *pair) for pair in pairwise(widths)]
        self.cells, self.state_widths = nn.ModuleList(cells), [cell.state_width for cell in cells]
        self.head = nn.Linear(widths[-1], outputs)
        self.dropout = dropout

    def forward(self, inputs: list[Tensor], state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The head's output, the last cell's, and the new state."""
        states = list(state.split(self.state_widths, 1)) if len(self.cells) > 1 else [state]
        for at, cell in enumerate(self.cells):
            hidden, states[at] = cell(inputs, states[at])
            inputs = [nn.functional.dropout(hidden, self.dropout) if self.training else hidden]
        return self.head(inputs[0]), inputs[0], torch.cat(states, 1) if len(states) > 1 else states[0]


class DuoStreamers(nn.Module):
    """A step is `encode`, `analyze`, `detect` and, if any hand is awake, `recognize`."""

    def __init__(self, architecture: Architecture, gestures: int) -> None:
        super().__init__()
        self.architecture, self.gestures = architecture, gestures
        self.features = (HandFeatures if architecture.encoder else RawJoints)(architecture.rate)
        self.encoder = nn.Sequential()
        code = self.features.width
        for width in architecture.encoder:
            self.encoder.extend([nn.Linear(code, width), nn.ReLU(), nn.Dropout(architecture.dropout)])
            code = width
        if architecture.encoder:
            parametrize.register_parametrization(self.encoder[0], "weight", Contrasts(architecture.rate))
        self.analyzer = Analyzer(*architecture.analyzer) if architecture.analyzer else None
        self.detector = Stage(architecture.detector_cell, [code, architecture.detector_width], 1, 0.0)
        self.recognizer = Stage(
            architecture.recognizer_cell,
            [code + architecture.detector_width * architecture.joined, *architecture.recognizer_widths],
            gestures + 2 * architecture.joined,
            architecture.dropout,
        )
        history = self.analyzer.width if self.analyzer else 0
        memories = [sum(stage.state_widths) for stage in (self.detector, self.recognizer)]
        self.state_widths = [1, 1, 1, 1, 1, history, *memories]

    def initial_state(self, hands: int, gates: Gates) -> State:
        packed = self.detector.head.weight.new_zeros(hands, sum(self.state_widths))
        packed[:, :4] = torch.tensor(astuple(gates))
        return State(*packed.split(self.state_widths, 1))

    def encode(self, window: Tensor) -> Tensor:
        """The part of a step that needs no state, so that training can do all steps at once."""
        code: Tensor = self.encoder(self.features(window))
        return code

    def analyze(self, window: Tensor, state: State) -> State:
        """Stage 1: clear the detector's hidden state at an abrupt movement."""
        if self.analyzer is None:
            return state
        ratio, history = self.analyzer(window, state.history)
        return state._replace(history=history, detector=state.detector * (ratio <= state.analyzer_ratio))

    def detect(self, code: Tensor, state: State) -> tuple[Tensor, Tensor, list[Tensor], State]:
        """Stage 2: a gesture's log-odds, a margin that is positive when awake, and stage 3's inputs."""
        odds, context, detector = self.detector([code], state.detector)
        margin = odds.sigmoid() - torch.where(state.asleep_for > 0, state.activate, state.deactivate)
        inputs = [code, context] if self.architecture.joined else [code]
        return odds, margin, inputs, state._replace(detector=detector)

    def recognize(
        self, inputs: list[Tensor], awake: Tensor, hidden: Tensor, asleep_for: Tensor, reset_wait: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Stage 3: the outputs, the hidden state and the time asleep. Only `awake` hands advance.

        The outputs are a logit per gesture and, if joined, no gesture's and the log of the gesture's age.
        """
        hidden = hidden * (asleep_for <= reset_wait)
        outputs, _, stepped = self.recognizer(inputs, hidden)
        return outputs, torch.where(awake, stepped, hidden), torch.where(awake, 0.0, self.sleep(asleep_for))

    def sleep(self, asleep_for: Tensor) -> Tensor:
        """All that stage 3 comes to when no hand is awake."""
        return asleep_for + 1 / self.architecture.rate
