"""MobileNetV3 (Howard et al., 2019) with the paper's modules. Layers are named as in timm's files."""

from collections.abc import Callable
from typing import NamedTuple

from torch import Tensor, nn
from torch.nn.functional import hardsigmoid, hardswish, relu

from handcue.video.options import Architecture, Backbone, Temporal
from handcue.video.training.attention import DepthECA
from handcue.video.training.temporal import TSM, DiTSM, GatedDiTSM, Past

_STEM = 16
_MODULES = {Temporal.tsm: TSM, Temporal.ditsm: DiTSM, Temporal.gated: GatedDiTSM}


class _Stage(NamedTuple):
    kernel: int
    stride: int  # of its first block
    expansions: tuple[int, ...]  # one for each block
    channels: int
    excited: bool
    activation: Callable[[Tensor], Tensor]


# The stages, and the width of a frame's embedding.
_LAYOUTS = {
    Backbone.small: (
        [
            _Stage(3, 2, (16,), 16, True, relu),
            _Stage(3, 2, (72, 88), 24, False, relu),
            _Stage(5, 2, (96, 240, 240), 40, True, hardswish),
            _Stage(5, 1, (120, 144), 48, True, hardswish),
            _Stage(5, 2, (288, 576, 576), 96, True, hardswish),
        ],
        1024,
    ),
    Backbone.large: (
        [
            _Stage(3, 1, (16,), 16, False, relu),
            _Stage(3, 2, (64, 72), 24, False, relu),
            _Stage(5, 2, (72, 120, 120), 40, True, relu),
            _Stage(3, 2, (240, 200, 184, 184), 80, False, hardswish),
            _Stage(3, 1, (480, 672), 112, True, hardswish),
            _Stage(5, 2, (672, 960, 960), 160, True, hardswish),
        ],
        1280,
    ),
}


def _pointwise(inputs: int, outputs: int) -> nn.Conv2d:
    return nn.Conv2d(inputs, outputs, 1, bias=False)


def _depthwise(channels: int, kernel: int, stride: int) -> nn.Conv2d:
    return nn.Conv2d(channels, channels, kernel, stride, kernel // 2, groups=channels, bias=False)


class _SqueezeExcite(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        reduced = 8 * -(-channels // 32)  # a quarter, rounded up to a multiple of eight
        self.conv_reduce, self.conv_expand = nn.Conv2d(channels, reduced, 1), nn.Conv2d(reduced, channels, 1)

    def forward(self, frames: Tensor) -> Tensor:
        return frames * hardsigmoid(self.conv_expand(self.conv_reduce(frames.mean((2, 3), True)).relu()))


class _Separable(nn.Module):
    """The first block, which expands nothing."""

    def __init__(self, stage: _Stage) -> None:
        super().__init__()
        self.conv_dw, self.bn1 = _depthwise(_STEM, stage.kernel, stage.stride), nn.BatchNorm2d(_STEM)
        self.se = _SqueezeExcite(_STEM) if stage.excited else nn.Identity()
        self.conv_pw, self.bn2 = _pointwise(_STEM, _STEM), nn.BatchNorm2d(_STEM)
        self._residual = stage.stride == 1

    def forward(self, frames: Tensor) -> Tensor:
        branch: Tensor = self.bn2(self.conv_pw(self.se(self.bn1(self.conv_dw(frames)).relu())))
        return frames + branch if self._residual else branch


class _InvertedResidual(nn.Module):
    def __init__(self, inputs: int, stage: _Stage, index: int, temporal: Temporal) -> None:
        super().__init__()
        wide, stride = stage.expansions[index], 1 if index else stage.stride
        self.temporal = _MODULES[temporal](inputs) if temporal in _MODULES else None
        self.conv_pw, self.bn1 = _pointwise(inputs, wide), nn.BatchNorm2d(wide)
        self.conv_dw, self.bn2 = _depthwise(wide, stage.kernel, stride), nn.BatchNorm2d(wide)
        self.se = _SqueezeExcite(wide) if stage.excited else nn.Identity()
        self.conv_pwl, self.bn3 = _pointwise(wide, stage.channels), nn.BatchNorm2d(stage.channels)
        self._activation, self._residual = stage.activation, index > 0

    def forward(self, frames: Tensor, steps: int, past: Past | None) -> Tensor:
        branch = frames
        if self.temporal and past:
            branch = self.temporal.causal(frames, past)
        elif self.temporal:
            clips = frames.flatten(2).unflatten(0, (-1, steps)).transpose(1, 2)
            branch = self.temporal(clips).transpose(1, 2).reshape(frames.shape)
        branch = self._activation(self.bn1(self.conv_pw(branch)))
        branch = self._activation(self.bn2(self.conv_dw(branch)))
        projected: Tensor = self.bn3(self.conv_pwl(self.se(branch)))
        return frames + projected if self._residual else projected


class MobileNet(nn.Module):
    """Normalized RGB frames, (clips * steps, 3, height, width), to one embedding each."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        (first, *stages), self.width = _LAYOUTS[architecture.backbone]
        self.conv_stem, self.bn1 = nn.Conv2d(3, _STEM, 3, 2, 1, bias=False), nn.BatchNorm2d(_STEM)
        self.opening = _Separable(first)
        self.blocks = nn.ModuleList()
        channels = _STEM
        for stage in stages:
            for index in range(len(stage.expansions)):
                self.blocks.append(_InvertedResidual(channels, stage, index, architecture.temporal))
                channels = stage.channels
        self.attention = DepthECA(channels) if architecture.attention else nn.Identity()
        self.conv_last, self.bn_last = _pointwise(channels, 6 * channels), nn.BatchNorm2d(6 * channels)
        self.head = nn.Linear(6 * channels, self.width)

    def forward(self, frames: Tensor, steps: int, past: Past | None = None) -> Tensor:
        frames = self.opening(hardswish(self.bn1(self.conv_stem(frames))))
        for block in self.blocks:
            frames = block(frames, steps, past)
        frames = hardswish(self.bn_last(self.conv_last(self.attention(frames))))
        return hardswish(self.head(frames.mean((2, 3))))

    def freeze_filters(self) -> None:
        """Keep the layers before the first temporal module, and every depthwise kernel, as they are."""
        for layer in (self.conv_stem, self.bn1, self.opening, *(block.conv_dw for block in self.blocks)):
            layer.requires_grad_(False)
