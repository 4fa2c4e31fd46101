"""What can be chosen about a video model. The command line reads these without torch or OpenCV."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class Backbone(StrEnum):
    small = "small"
    large = "large"


class Temporal(StrEnum):
    none = "none"
    tsm = "tsm"
    ditsm = "ditsm"
    gated = "gated"


class Flip(StrEnum):
    none = "none"
    sided = "sided"
    all = "all"


@dataclass(frozen=True)
class Architecture:
    """The defaults are the paper's whole model.

    Attributes:
        temporal: The module before each inverted residual block; `gated` is G-DiTSM.
        attention: Whether DepthECA follows the last block.
        size: Width and height. Every picture is stretched to it.
        segments: Frames sampled from a clip.
    """

    backbone: Backbone = Backbone.small
    temporal: Temporal = Temporal.gated
    attention: bool = True
    size: tuple[int, int] = (96, 64)
    segments: int = 8


@dataclass(frozen=True)
class Recipe:
    """How a model is trained.

    Attributes:
        epochs: Passes over the clips. Without it, more for a small set than for a large one.
        batch: Clips in each process's step.
        flip: The classes that are also shown mirrored. `sided`: those whose name has an opposite in the set.
        tune_all: Also train the first layers and the depthwise kernels, which nearly doubles a CPU's work.
        streaming: Go on to train the causal variant.
        imagenet: The file of the backbone's first weights. Without it they come from Hugging Face.
    """

    epochs: int | None = None
    batch: int = 8
    learning_rate: float = 1.5e-3
    flip: Flip = Flip.sided
    tune_all: bool = False
    streaming: bool = True
    imagenet: Path | None = None
    seed: int = 0
