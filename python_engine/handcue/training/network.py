"""Duo Streamers (arXiv:2502.12297): an analyzer, an always-on detector and a recognizer that sleeps.

No module remembers anything. All memory is in `State`, which goes in and comes out of every step.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from handcue.training.features import TIPS, HandFeatures, RawJoints
from handcue.training.presets import Architecture, CellKind
from handcue.tuning import Gates


class State(NamedTuple):
    """The external state, one row per hand."""

    gates: Tensor  # the four coefficients, in the order of `Gates`; they pass through unchanged
    awake: Tensor  # 1 or 0
    asleep_for: Tensor  # seconds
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
    """RNN-lite (equation 1): one linear layer over the input and an external hidden state."""

    def __init__(self, kind: CellKind, inputs: int, width: int) -> None:
        super().__init__()
        self.lstm, self.width = kind == "lstm", width
        self.state_width = 2 * width if self.lstm else width
        self.linear = nn.Linear(inputs + width, 4 * width if self.lstm else width)
        if self.lstm:
            nn.init.ones_(self.linear.bias[:width])  # the forget gate starts open

    def forward(self, inputs: list[Tensor], state: Tensor) -> tuple[Tensor, Tensor]:
        """The output and the new state."""
        if not self.lstm:
            hidden = self.linear(torch.cat([*inputs, state], 1)).tanh()
            return hidden, hidden
        hidden, memory = state.split(self.width, 1)
        gates, fresh = self.linear(torch.cat([*inputs, hidden], 1)).split(3 * self.width, 1)
        keep, write, show = gates.sigmoid().split(self.width, 1)
        memory = keep * memory + write * fresh.tanh()
        hidden = show * memory.tanh()
        return hidden, torch.cat([hidden, memory], 1)


class Stage(nn.Module):
    """Stacked cells under a linear head: the detector, or the recognizer."""

    def __init__(self, kind: CellKind, widths: list[int], outputs: int, dropout: float) -> None:
        super().__init__()
        self.cells = nn.ModuleList(Cell(kind, *pair) for pair in zip(widths, widths[1:], strict=False))
        self.head = nn.Linear(widths[-1], outputs)
        self.dropout = dropout
        self.state_widths = [cell.state_width for cell in self.cells.modules() if isinstance(cell, Cell)]

    def forward(self, inputs: list[Tensor], state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The head's output, the last cell's, and the new state."""
        states = []
        for cell, part in zip(self.cells, state.split(self.state_widths, 1), strict=True):
            hidden, part = cell(inputs, part)
            inputs = [nn.functional.dropout(hidden, self.dropout) if self.training else hidden]
            states.append(part)
        return self.head(inputs[0]), inputs[0], torch.cat(states, 1)


class Verdicts(NamedTuple):
    """One step's raw outputs."""

    detection: Tensor  # logits of no gesture and gesture
    rows: Tensor  # the hands for which the recognizer ran
    recognition: Tensor  # for those: a logit per gesture; if joined, also no gesture's and the log age


class DuoStreamers(nn.Module):
    def __init__(self, architecture: Architecture, gestures: int) -> None:
        super().__init__()
        self.architecture, self.gestures = architecture, gestures
        self.features = (HandFeatures if architecture.encoder else RawJoints)(architecture.rate)
        self.encoder = nn.Sequential()
        code = self.features.width
        for width in architecture.encoder:
            self.encoder.extend(
                nn.Sequential(nn.Linear(code, width), nn.ReLU(), nn.Dropout(architecture.dropout))
            )
            code = width
        self.analyzer = Analyzer(*architecture.analyzer) if architecture.analyzer else None
        self.detector = Stage(architecture.detector_cell, [code, architecture.detector_width], 2, 0.0)
        self.recognizer = Stage(
            architecture.recognizer_cell,
            [code + architecture.detector_width * architecture.joined, *architecture.recognizer_widths],
            gestures + 2 * architecture.joined,
            architecture.dropout,
        )
        history = self.analyzer.width if self.analyzer else 0
        self.state_widths = [
            4,
            1,
            1,
            history,
            sum(self.detector.state_widths),
            sum(self.recognizer.state_widths),
        ]

    def initial_state(self, hands: int, gates: Gates) -> State:
        device = self.detector.head.weight.device
        state = State(*(torch.zeros(hands, width, device=device) for width in self.state_widths))
        state.gates[:] = torch.tensor(list(vars(gates).values()))
        return state

    def encode(self, window: Tensor) -> Tensor:
        """The part of a step that needs no state, so that training can do all steps at once."""
        code: Tensor = self.encoder(self.features(window))
        return code

    def analyze(self, window: Tensor, state: State) -> State:
        """Stage 1: clear the detector's hidden state at an abrupt movement."""
        if self.analyzer is None:
            return state
        ratio, history = self.analyzer(window, state.history)
        return state._replace(history=history, detector=state.detector * (ratio <= state.gates[:, 3:]))

    def advance(self, code: Tensor, state: State, awake: Tensor | None = None) -> tuple[Verdicts, State]:
        """Stages 2 and 3. `awake`, shape (hands, 1), overrules the detector."""
        activate, deactivate, reset_wait, _ = state.gates.split(1, 1)
        detection, context, detector = self.detector([code], state.detector)
        if awake is None:
            awake = detection.softmax(1)[:, 1:] > torch.where(state.awake > 0, deactivate, activate)
        asleep_for = torch.where(awake, 0.0, state.asleep_for + 1 / self.architecture.rate)
        kept = state.recognizer * (asleep_for <= reset_wait)
        rows = awake[:, 0].nonzero()[:, 0]
        inputs = [code[rows], context[rows]] if self.architecture.joined else [code[rows]]
        recognition, _, recognizer = self.recognizer(inputs, kept[rows])
        return Verdicts(detection, rows, recognition), state._replace(
            awake=awake.float(),
            asleep_for=asleep_for,
            detector=detector,
            recognizer=kept.index_put((rows,), recognizer),
        )
