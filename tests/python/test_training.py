"""Training on a user's own labelled recordings. The simulated hand stands in for the user."""

import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from handcue import Engine
from handcue.datasets import read_set
from handcue.errors import ModelError
from handcue.recordings import RecordingWriter
from handcue.simulation import chain, perform, rest
from handcue.training.loop import Trainer, segment_loss
from handcue.training.network import DuoStreamers
from handcue.training.presets import DEFAULT, PAPER
from handcue.training.segments import plain_batches
from handcue.training.tracks import tracks_of

LABELS = {"wave": "hello [b]", "swipe_left": "push_left"}
SMALL = replace(DEFAULT, recipe=replace(DEFAULT.recipe, epochs=2, lanes=4, steps=30))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("streams")
    for seed, split in enumerate(["train"] * 4 + ["test"]):
        (root / split).mkdir(exist_ok=True)
        takes = [take for name in LABELS for take in (rest(2, seed=seed), perform(name, seed=seed))]
        frames = iter(chain(*takes))
        with RecordingWriter(root / split / f"{seed}.csv", labelled=True) as writer:
            for take, label in zip(takes, [None, LABELS["wave"], None, LABELS["swipe_left"]], strict=True):
                for at, (_, frame) in enumerate(zip(take, frames, strict=False)):
                    writer.write(frame, {"right": label} if label and 0.3 < at / len(take) < 0.7 else {})
    return root


@pytest.fixture(scope="module")
def tracks(folder):
    return [track for recording in read_set("streams", folder, "training") for track in tracks_of(recording)]


def test_the_test_folder_is_never_trained_on(folder):
    assert [len(read_set("streams", folder, split)) for split in ("training", "test")] == [4, 1]


def test_train_then_eval_then_serve_a_users_own_gestures(handcue, folder, tmp_path):
    model, picture = tmp_path / "new folder" / "mine.onnx", tmp_path / "confusion.png"
    trained = handcue("train", "streams", folder, "--out", model, "--epochs", 12, "--validate")
    assert trained.returncode == 0, trained.stderr
    assert "epoch 12/12" in trained.stderr and list(model.parent.iterdir()) == [model]

    scored = json.loads(handcue("eval", "streams", folder, "--model", model, "--json").stdout)
    assert [scored["classes"][name]["segments_matched"] for name in LABELS.values()] == [1, 1]
    assert "hello [b]" in handcue("eval", "streams", folder, "--model", model, "--confusion", picture).stdout
    assert picture.read_bytes().startswith(b"\x89PNG")

    # A left hand that moves right is the mirror image of `push_left`, and is not that gesture.
    engine = Engine(model)
    for name, side, expected in ("wave", "left", ["hello [b]"]), ("swipe_right", "left", []):
        events = engine.recognize(chain(rest(1, (side,)), perform(name, side)))
        assert [event.name for event in events if event.phase == "performed"] == expected


@pytest.mark.parametrize("preset", [SMALL, replace(PAPER, recipe=replace(PAPER.recipe, epochs=2))])
def test_an_interrupted_training_resumes_to_the_same_weights(tracks, tmp_path, preset):
    names = list(LABELS.values())
    whole = Trainer(tracks, names, preset, 0, tmp_path / "whole")
    list(whole.run())
    next(Trainer(tracks, names, preset, 0, tmp_path / "cut").run())
    resumed = Trainer(tracks, names, preset, 0, tmp_path / "cut")
    assert len(list(resumed.run())) == 1
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict())
    with pytest.raises(ModelError, match="other data or options"):
        Trainer(tracks[1:], names, preset, 0, tmp_path / "cut")


def test_a_damaged_checkpoint_is_a_clear_error(tracks, tmp_path):
    (tmp_path / "checkpoint").write_text("cut short")
    with pytest.raises(ModelError, match="not a readable checkpoint"):
        Trainer(tracks, list(LABELS.values()), SMALL, 0, tmp_path / "checkpoint")


def test_the_loss_is_cross_entropy_weighted_toward_a_gestures_first_frames(tracks):
    network = DuoStreamers(PAPER.architecture, 2)
    for head in (network.detector.head, network.recognizer.head):
        head.weight.data.zero_()
        head.bias.data.zero_()
    batch = next(plain_batches(tracks, list(LABELS.values()), PAPER, np.random.default_rng(0)))
    loss, _ = segment_loss(network, batch, network.initial_state(32, PAPER.gates), PAPER)
    expected = np.where(batch.wake, 2 * (1 + np.exp(-batch.ages)), 1).mean() * np.log(2)
    assert loss.item() == pytest.approx(expected, rel=1e-4)
