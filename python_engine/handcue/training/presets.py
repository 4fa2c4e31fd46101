"""The two settings of the one Duo Streamers implementation."""

from dataclasses import dataclass
from typing import Literal

from handcue.tuning import FiringRule, Gates

CellKind = Literal["plain", "gated", "lstm"]


@dataclass(frozen=True)
class Architecture:
    """The network's shape.

    Attributes:
        rate: Steps per second.
        encoder: Widths of the layers that both stages share. With none, they read raw joints.
        analyzer: The Euclidean analyzer's N near and M far steps, or None to leave it out.
        joined: The recognizer also reads the detector's hidden state, which knows what happened while
            it slept. It can then overrule the detector with a no-gesture class, and it estimates how
            long ago the gesture began.
    """

    rate: float
    encoder: tuple[int, ...]
    analyzer: tuple[int, int] | None
    detector_cell: CellKind
    detector_width: int
    recognizer_cell: CellKind
    recognizer_widths: tuple[int, ...]
    joined: bool
    dropout: float


@dataclass(frozen=True)
class Recipe:
    """How the network learns.

    Attributes:
        tuned: Augmented segments, Muon and a linear decay. Otherwise the paper's: segments as they
            were cut, Adam, and a rate that shrinks by a tenth each epoch.
        lanes, steps: An update runs this many segments side by side, for this many steps.
        early_weight: A frame t seconds into a gesture weighs 1 + early_weight * exp(-t).
        lead: The detector learns to wake this many seconds before a gesture.
    """

    tuned: bool
    epochs: int
    lanes: int
    steps: int
    learning_rate: float
    early_weight: float
    lead: float


@dataclass(frozen=True)
class Preset:
    name: str
    architecture: Architecture
    recipe: Recipe
    gates: Gates
    rule: FiringRule


DEFAULT = Preset(
    "default",
    Architecture(25, (128, 96), None, "gated", 96, "gated", (128,), joined=True, dropout=0.1),
    Recipe(tuned=True, epochs=160, lanes=48, steps=100, learning_rate=4e-3, early_weight=1.0, lead=0.2),
    Gates(activate=0.1, deactivate=0.05, reset_wait=0.0, analyzer_ratio=float("inf")),
    FiringRule(
        threshold=0.8, motion_evidence=0.2, pose_evidence=0.7, release=0.3, patience=0.15, lead=0.1, lag=0.32
    ),
)

# These widths give the paper's parameter counts. Its learning rate is down to 2% after 36 epochs.
PAPER = Preset(
    "paper",
    Architecture(50, (), (5, 15), "lstm", 256, "plain", (512, 512, 512), joined=False, dropout=0.2),
    Recipe(tuned=False, epochs=36, lanes=32, steps=8, learning_rate=1e-3, early_weight=1.0, lead=0.0),
    Gates(activate=0.45, deactivate=0.2, reset_wait=0.2, analyzer_ratio=1.2),
    FiringRule(
        threshold=0.5, motion_evidence=0.2, pose_evidence=0.3, release=0.1, patience=0.15, lead=0.0, lag=0.0
    ),
)

PRESETS = {preset.name: preset for preset in (DEFAULT, PAPER)}
