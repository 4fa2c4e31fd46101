"""Duo Streamers against the paper's equations and sizes, and the exported graph against torch."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from handcue import Gates
from handcue.labelled import Recording
from handcue.model import BUILT_IN_MODEL, Card, Model
from handcue.simulation import perform
from handcue.stretches import stretches
from handcue.training.export import Step, export
from handcue.training.network import Analyzer, Cell, DuoStreamers
from handcue.training.presets import DEFAULT, PAPER

NAMES = ("a", "b", "c")


@pytest.fixture(scope="module")
def windows():
    (steps,) = stretches(Recording("", perform("wave"), []), "right", 25)
    return torch.from_numpy(np.array([window for _, window in steps]))


def size(module):
    return sum(weight.numel() for weight in module.parameters())


def test_the_paper_preset_has_the_papers_sizes():
    network = DuoStreamers(PAPER.architecture, 17)
    # The paper counts torch's second LSTM bias and a second logit, neither of which changes the function.
    redundant = 4 * 256 + 257
    assert (size(network.detector) + redundant, size(network) + redundant) == (408_066, 1_800_723)


def test_the_analyzer_is_the_ratio_of_mean_distances():
    analyzer, history = Analyzer(2, 3), torch.zeros(1, 75)
    for x in (0, 0, 1, 2, 4, 8):
        window = torch.zeros(1, 2, 20, 3)
        window[..., 0] = x
        ratio, history = analyzer(window, history)
    assert ratio.item() == pytest.approx(np.mean([4, 6]) / np.mean([7, 8, 8]))


def test_the_lstm_cell_is_torchs():
    ours, theirs = Cell("lstm", 5, 4), torch.nn.LSTMCell(5, 4)
    with torch.no_grad():
        for name, joined in (
            ("weight", torch.cat([theirs.weight_ih, theirs.weight_hh], 1)),
            ("bias", theirs.bias_ih + theirs.bias_hh),
        ):
            write, keep, fresh, show = joined.chunk(4)
            getattr(ours.linear, name).copy_(torch.cat([keep, write, show, fresh]))
    inputs, state = torch.randn(3, 5), torch.randn(3, 8)
    torch.testing.assert_close(ours([inputs], state)[1], torch.cat(theirs(inputs, state.chunk(2, 1)), 1))


def test_the_detector_wakes_above_one_threshold_and_sleeps_below_the_other():
    network = DuoStreamers(PAPER.architecture, 3).eval()
    network.detector.head.weight.data.zero_()
    state = network.initial_state(1, Gates(0.6, 0.3, 0.05, 9))._replace(asleep_for=torch.ones(1, 1))
    seen = []
    for probability in (0.5, 0.7, 0.4, 0.2, 0.5, 0.5, 0.5, 0.5):
        network.detector.head.bias.data[:] = torch.logit(torch.tensor(probability))
        _, margin, inputs, state = network.detect(torch.ones(1, 140), state)
        _, hidden, asleep_for = network.recognize(
            inputs, margin > 0, state.recognizer, state.asleep_for, state.reset_wait
        )
        state = state._replace(recognizer=hidden, asleep_for=asleep_for)
        seen.append((int(margin > 0), int(hidden.any())))
    # The hidden state outlasts a short sleep, and is cleared once that exceeds the wait.
    assert seen == [(0, 0), (1, 1), (1, 1), (0, 1), (0, 1), (0, 1), (0, 0), (0, 0)]


def test_the_analyzer_clears_the_detectors_state_only_above_its_ratio(windows):
    network = DuoStreamers(PAPER.architecture, 3)
    for ratio, cleared in (0.5, True), (2.0, False):
        state = network.initial_state(1, replace(PAPER.gates, analyzer_ratio=ratio))
        state = network.analyze(windows[:1], state._replace(detector=state.detector + 1))
        assert (not state.detector.any()) == cleared


def test_the_encoder_ignores_where_the_hand_is(windows):
    network = DuoStreamers(DEFAULT.architecture, 3).eval()
    moved = windows + torch.tensor([1.0, -1.0, 2.0])
    torch.testing.assert_close(network.encode(moved), network.encode(windows), atol=1e-3, rtol=0)


@pytest.mark.parametrize("architecture", [DEFAULT.architecture, PAPER.architecture], ids=["default", "paper"])
def test_the_exported_graph_matches_torch_and_holds_no_path(architecture, windows, tmp_path):
    torch.manual_seed(0)
    network = DuoStreamers(architecture, 3).eval()
    export(network, Card(NAMES, NAMES, architecture.rate, PAPER.gates, PAPER.rule), tmp_path / "m.onnx")
    assert b"network.py" not in (tmp_path / "m.onnx").read_bytes()
    model = Model(tmp_path / "m.onnx")
    for bars in ([-1, -1], [2, 2], [-1, 2]):  # both hands awake, both asleep, and one of each
        states = np.array([model.fresh_state()] * 2)
        states[:, :2] = np.array(bars)[:, None]
        packed = torch.from_numpy(states.copy())
        for pair in windows[:40].split(2):
            with torch.no_grad():
                expected, packed = Step(network)(pair, packed)
            scores = model.step(list(pair.numpy()), list(states))
            np.testing.assert_allclose(scores, expected, atol=1e-3)
        assert [any(row) for row in scores] == [bar < 0 for bar in bars]


def test_the_shipped_model_is_small_and_has_the_default_presets_settings():
    card = Model().card
    assert BUILT_IN_MODEL.stat().st_size < 3e6
    assert (len(card.gestures), card.gates, card.rule) == (18, DEFAULT.gates, DEFAULT.rule)
