"""The video model's parts, against the paper's equations written out in NumPy."""

import numpy as np
import pytest
import torch

from handcue.errors import ModelError
from handcue.video.footage import segment_shares
from handcue.video.model import VideoModel
from handcue.video.options import Architecture, Backbone, Temporal
from handcue.video.training.attention import DepthECA
from handcue.video.training.export import export
from handcue.video.training.imagenet import load_imagenet
from handcue.video.training.network import ClipNetwork, StreamNetwork, normalized
from handcue.video.training.temporal import TSM, DiTSM, GatedDiTSM, Past

N, C, T, P = 2, 20, 5, 6
FOLD = C // 8


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


def stirred(module):
    """In evaluation mode, with no weight or statistic left at a value that would hide a mistake."""
    for name, tensor in module.state_dict().items():
        if tensor.is_floating_point():
            tensor += 0.1 * (torch.rand_like(tensor) if "var" in name else torch.randn_like(tensor))
    return module.eval()


def pictures(*counts):
    return torch.randint(256, (*counts, 32, 48, 3), dtype=torch.uint8)


def matrix(convolution):
    return convolution.weight.numpy()[:, :, 0, 0]


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def differences(x):
    y = x.copy()
    y[:, : 2 * FOLD] = 0
    for t in range(T - 1):
        y[:, :FOLD, t] = x[:, :FOLD, t + 1] - x[:, :FOLD, t]
        y[:, FOLD : 2 * FOLD, t + 1] = x[:, FOLD : 2 * FOLD, t] - x[:, FOLD : 2 * FOLD, t + 1]
    return y


def test_tsm_moves_one_fold_each_way_in_time():
    x = torch.randn(N, C, T, P)
    y = TSM(C)(x)
    assert torch.equal(y[:, :FOLD, :-1], x[:, :FOLD, 1:]) and not y[:, :FOLD, -1].any()
    assert torch.equal(y[:, FOLD : 2 * FOLD, 1:], x[:, FOLD : 2 * FOLD, :-1])
    assert not y[:, FOLD : 2 * FOLD, 0].any() and torch.equal(y[:, 2 * FOLD :], x[:, 2 * FOLD :])


def test_ditsm_follows_equations_5_to_7():
    x = torch.randn(N, C, T, P)
    np.testing.assert_array_equal(DiTSM(C)(x), differences(x.numpy()))


def test_gated_ditsm_follows_section_4_4():
    module, x = stirred(GatedDiTSM(C)), torch.randn(N, C, T, P)
    y, norm = (
        differences(x.numpy()),
        {k: v.numpy()[..., None, None] for k, v in module.norm.state_dict().items()},
    )
    padded, kernel = np.pad(y, [(0, 0), (0, 0), (1, 1), (0, 0)]), module.aggregate.weight.numpy()
    z = sum(kernel[:, :, tap, None, 0] * padded[:, :, tap : tap + T] for tap in range(3))
    z = (z - norm["running_mean"]) / np.sqrt(norm["running_var"] + 1e-5) * norm["weight"] + norm["bias"]
    u = np.maximum(z.mean((2, 3)) @ matrix(module.squeeze).T, 0)
    gate = sigmoid(u @ matrix(module.excite).T + module.excite.bias.numpy())
    np.testing.assert_allclose(module(x), y + gate[..., None, None] * z, atol=1e-5)


def test_gated_ditsm_starts_as_ditsm_with_its_gate_nearly_shut():
    module, x = GatedDiTSM(C), torch.randn(N, C, T, P)
    assert torch.equal(module(x), DiTSM(C)(x)) and (module.excite.bias == -3).all()


def test_depth_eca_follows_equations_1_to_4():
    assert DepthECA(C).gamma.item() == pytest.approx(0.1)
    module, x = stirred(DepthECA(C)), torch.randn(N, C, 3, 4)
    first, _, second = module.bottleneck
    pooled = np.hstack([x.numpy().mean((2, 3)), x.numpy().max((2, 3))])
    hidden = pooled @ matrix(first).T + first.bias.numpy()
    logits = (hidden * sigmoid(hidden)) @ matrix(second).T + second.bias.numpy()
    boost = module.boost(x).numpy().mean((2, 3))  # on the whole map, as the paper prints it
    weights = sigmoid(logits + module.gamma.item() * boost)
    np.testing.assert_allclose(module(x), x.numpy() * weights[..., None, None], atol=1e-5)


def test_segments_are_sampled_at_their_centres_or_anywhere_within():
    assert segment_shares(4).tolist() == [0.125, 0.375, 0.625, 0.875]
    drawn = 4 * segment_shares(4, np.random.default_rng(0))
    assert drawn.astype(int).tolist() == [0, 1, 2, 3] and len(set(drawn % 1)) == 4


def test_consensus_is_the_mean_of_the_segments_logits():
    network, clip = stirred(ClipNetwork(Architecture(temporal=Temporal.none), 3)), pictures(1, T)
    torch.testing.assert_close(network(clip)[0], network(clip.transpose(0, 1)).mean(0), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("temporal", Temporal)
def test_only_a_temporal_module_tells_a_clip_from_its_reverse_and_clips_do_not_mix(temporal):
    network, clips = ClipNetwork(Architecture(temporal=temporal), 3).eval(), pictures(2, T)
    load_imagenet(network.backbone, Backbone.small)
    assert torch.allclose(network(clips), network(clips.flip(1)), atol=1e-4) == (temporal == Temporal.none)
    torch.testing.assert_close(network(clips)[1:], network(clips[1:]), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("kind", [TSM, DiTSM, GatedDiTSM])
def test_a_causal_module_gives_step_by_step_what_it_gives_at_once(kind):
    module, streams = stirred(kind(C)), torch.randn(N, T, C, 2, 3)
    whole, kept = module.causal(streams.flatten(0, 1), Past(T)).unflatten(0, (N, T)), []
    for step in range(T):
        past = Past(1, kept)
        torch.testing.assert_close(module.causal(streams[:, step], past), whole[:, step])
        kept = past.kept


def test_causal_ditsm_has_the_papers_differences_with_the_forward_ones_a_step_late():
    x = torch.randn(1, C, T, P)
    causal = DiTSM(C).causal(x.permute(2, 1, 0, 3), Past(T)).permute(2, 1, 0, 3)
    assert torch.equal(causal[:, :FOLD, 1:], DiTSM(C)(x)[:, :FOLD, :-1])
    assert torch.equal(causal[:, FOLD:, 1:], DiTSM(C)(x)[:, FOLD:, 1:])


@pytest.mark.parametrize(
    ("backbone", "published"), [(Backbone.small, 2_542_856), (Backbone.large, 5_483_032)]
)
def test_the_backbones_are_mobilenet_v3_and_take_its_weights(backbone, published):
    network = ClipNetwork(Architecture(backbone, Temporal.none, attention=False), 1000).eval()
    assert sum(parameter.numel() for parameter in network.parameters()) == published
    before = {key: tensor.clone() for key, tensor in network.backbone.state_dict().items()}
    load_imagenet(network.backbone, backbone)
    assert not any(torch.equal(before[key], tensor) for key, tensor in network.backbone.state_dict().items())
    assert 0.01 < network.backbone(normalized(pictures(2)), 1).std() < 10


def test_a_file_that_is_not_the_backbones_weights_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("no weights")
    for name in ("notes.txt", "absent.safetensors"):
        with pytest.raises(ModelError, match=f"{name} does not hold"):
            load_imagenet(ClipNetwork(Architecture(), 2).backbone, Backbone.small, tmp_path / name)


def test_both_exported_graphs_match_torch(tmp_path):
    architecture, frames = Architecture(size=(48, 32), segments=T), pictures(2, T)
    clips = stirred(ClipNetwork(architecture, 3))
    stream = stirred(StreamNetwork(clips, 2))
    for network in (clips, stream):
        torch.optim.swa_utils.update_bn([frames], network)
    export(clips, stream, architecture, ["a", "b", "no_gesture"], tmp_path / "model.onnx")
    model = VideoModel(tmp_path / "model.onnx")
    assert (model.gestures, model.size, model.segments) == (("a", "b"), (48, 32), T)
    assert b"python_engine" not in (tmp_path / "model.onnx").read_bytes()

    expected = clips(frames).softmax(1)
    assert not torch.allclose(*expected, atol=1e-3)
    np.testing.assert_allclose([model.classify(clip) for clip in frames.numpy()], expected, atol=1e-4)
    stepper = model.stream().stepper
    for clip, logits in zip(frames.numpy(), stream(frames), strict=True):
        stepper.reset()
        expected = torch.cat([logits[:, :-1].softmax(1), logits[:, -1:].sigmoid()], 1)
        np.testing.assert_allclose([stepper.step(frame) for frame in clip], expected, atol=1e-3)
