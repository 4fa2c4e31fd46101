"""Depth-Efficient Channel Attention."""

import torch
from torch import Tensor, nn

REDUCTION = 4


class DepthECA(nn.Module):
    """Equations 1 to 4. The boost is pooled to one value a channel, which commutes with its convolution."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.bottleneck = nn.Sequential(
            nn.Conv2d(2 * channels, channels // REDUCTION, 1),
            nn.SiLU(),
            nn.Conv2d(channels // REDUCTION, channels, 1),
        )
        self.boost = nn.Conv2d(channels, channels, 1)
        self.gamma = nn.Parameter(torch.tensor(0.1))

    def forward(self, features: Tensor) -> Tensor:
        average, peak = features.mean((2, 3), keepdim=True), features.amax((2, 3), keepdim=True)
        logits = self.bottleneck(torch.cat([average, peak], 1)) + self.gamma * self.boost(average)
        return features * torch.sigmoid(logits)
