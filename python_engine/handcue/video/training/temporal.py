"""The paper's temporal modules, each with a causal form that looks back wherever the paper looks ahead.

`forward` takes clips of shape (clips, channels, time, positions), and `causal` takes frames as a 2D network
does, (streams * steps, channels, height, width).
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional

SHIFT_DIVISOR = 8  # one channel in eight looks ahead, and one in eight looks back
GATE_REDUCTION = 4


class Past:
    """Streams of `steps` frames, and the step before them: `cached`, in the order of asking, or zeros."""

    def __init__(self, steps: int, cached: Iterable[Tensor] = ()) -> None:
        self._steps, self._cached = steps, iter(cached)
        self.kept: list[Tensor] = []  # what the next steps need as `cached`

    def previous(self, frames: Tensor) -> Tensor:
        """Each frame as it was one step earlier."""
        last = frames[self._steps - 1 :: self._steps]
        self.kept.append(last)
        earlier = next(self._cached, torch.zeros_like(last))
        if self._steps == 1:
            return earlier
        delayed = frames.roll(1, 0)
        delayed[:: self._steps] = earlier
        return delayed


class TSM(nn.Module):
    """One fold of channels comes from the next frame and one from the previous; beyond the clip, zeros."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        fold = channels // SHIFT_DIVISOR
        self._folds = [fold, fold, channels - 2 * fold]

    def forward(self, clips: Tensor) -> Tensor:
        ahead, behind, static = clips.split(self._folds, 1)
        return torch.cat([_padded(ahead[:, :, 1:], 0, 1), _padded(behind[:, :, :-1], 1, 0), static], 1)

    def causal(self, frames: Tensor, past: Past) -> Tensor:
        ahead, behind, static = frames.split(self._folds, 1)
        return torch.cat([ahead, past.previous(behind), static], 1)


class DiTSM(TSM):
    """Equations 5 to 7. A difference that would reach beyond the clip is zero."""

    def forward(self, clips: Tensor) -> Tensor:
        ahead, behind, static = clips.split(self._folds, 1)
        ahead, behind = ahead[:, :, 1:] - ahead[:, :, :-1], behind[:, :, :-1] - behind[:, :, 1:]
        return torch.cat([_padded(ahead, 0, 1), _padded(behind, 1, 0), static], 1)

    def causal(self, frames: Tensor, past: Past) -> Tensor:
        ahead, behind, static = frames.split(self._folds, 1)
        return torch.cat([ahead - past.previous(ahead), past.previous(behind) - behind, static], 1)


class GatedDiTSM(DiTSM):
    """Section 4.4: DiTSM, plus a depthwise convolution of it along time, gated channel by channel."""

    def __init__(self, channels: int) -> None:
        super().__init__(channels)
        self.aggregate = nn.Conv2d(channels, channels, (3, 1), padding=(1, 0), groups=channels, bias=False)
        self.norm = nn.BatchNorm2d(channels)
        self.squeeze = nn.Conv2d(channels, channels // GATE_REDUCTION, 1, bias=False)
        self.excite = nn.Conv2d(channels // GATE_REDUCTION, channels, 1)
        nn.init.zeros_(self.aggregate.weight)
        assert self.excite.bias is not None
        nn.init.constant_(self.excite.bias, -3.0)

    def forward(self, clips: Tensor) -> Tensor:
        shifted = super().forward(clips)
        return self._fuse(shifted, self.aggregate(shifted))

    def causal(self, frames: Tensor, past: Past) -> Tensor:
        """The convolution covers this step and the two before it, and each step has a gate of its own."""
        shifted = super().causal(frames, past)
        oldest, older, newest = self.aggregate.weight.unbind(2)
        owed = past.previous(shifted * older + past.previous(shifted * oldest))
        return self._fuse(shifted, shifted * newest + owed)

    def _fuse(self, shifted: Tensor, aggregated: Tensor) -> Tensor:
        aggregated = self.norm(aggregated)
        gate = self.excite(self.squeeze(aggregated.mean((2, 3), keepdim=True)).relu()).sigmoid()
        return torch.addcmul(shifted, gate, aggregated)


def _padded(clips: Tensor, before: int, after: int) -> Tensor:
    return functional.pad(clips, (0, 0, before, after))
