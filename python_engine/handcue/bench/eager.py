"""The baseline: the `paper` preset in eager torch on one thread, one hand and one frame at a time.

It is written to be quick. The input is ready-made, the gates are Python branches and the LSTM is
torch's fused cell. Its weights are random, which changes no timing.
"""

import torch
from torch import Tensor, nn

from handcue.frames import Floats
from handcue.training.network import DuoStreamers
from handcue.training.presets import PAPER


class EagerPaper:
    def __init__(self) -> None:
        torch.set_num_threads(1)
        self._network = DuoStreamers(PAPER.architecture, 17).eval()
        self._cell = nn.LSTMCell(self._network.features.width, PAPER.architecture.detector_width)

    def prepare(self, windows: Floats) -> list[tuple[Tensor, Tensor]]:
        """Each step's window and input, made before the clock starts."""
        tensor = torch.from_numpy(windows)
        return list(zip(tensor.split(1), self._network.features(tensor).split(1), strict=True))

    @torch.inference_mode()
    def play(self, steps: list[tuple[Tensor, Tensor]], awake: list[bool]) -> None:
        network = self._network
        assert network.analyzer
        fresh = network.initial_state(1, PAPER.gates)
        history, detector, recognizer = fresh.history, None, fresh.recognizer
        for (window, inputs), labelled in zip(steps, awake, strict=True):
            ratio, history = network.analyzer(window, history)
            detector = self._cell(inputs, None if ratio.item() > PAPER.gates.analyzer_ratio else detector)
            network.detector.head(detector[0]).sigmoid().item()
            if labelled:
                logits, _, recognizer = network.recognizer([inputs], recognizer)
                logits.softmax(1)
            else:
                recognizer = fresh.recognizer
