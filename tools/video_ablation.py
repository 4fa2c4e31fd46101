"""Trains and measures the six rows of the video paper's Table 3 on a folder of clips.

python tools/video_ablation.py DIR MODELS

Models are kept in the folder MODELS, so a second run only measures.
"""

import sys
from pathlib import Path

import torch
from rich.console import Console
from torch.utils.flop_counter import FlopCounterMode

from handcue.bench.video import cost
from handcue.video.clips import find_clips
from handcue.video.evaluation import evaluate
from handcue.video.model import VideoModel
from handcue.video.options import Architecture, Recipe, Temporal
from handcue.video.training.network import ClipNetwork
from handcue.video.training.run import train

ROWS = {
    "MobileNetV3": Architecture(temporal=Temporal.none, attention=False),
    "+ DepthECA": Architecture(temporal=Temporal.none),
    "+ TSM": Architecture(temporal=Temporal.tsm, attention=False),
    "+ G-DiTSM": Architecture(attention=False),
    "+ DepthECA + TSM": Architecture(temporal=Temporal.tsm),
    "+ DepthECA + G-DiTSM": Architecture(),
}
COLUMNS = ("top-1", "top-5", "parameters, M", "multiply-adds a clip, G", "weights, MB", "frames/s")


def measure(model: VideoModel, architecture: Architecture, root: Path) -> list[float]:
    figures = evaluate(model, find_clips(root, "test")).figures
    network = ClipNetwork(architecture, len(model.card.classes)).eval()
    clips = torch.randint(256, (1, model.segments, *model.size[::-1], 3), dtype=torch.uint8)
    with FlopCounterMode(display=False) as counter:
        network(clips)
    return [
        figures["top1"],
        figures["top5"],
        sum(parameter.numel() for parameter in network.parameters()) / 1e6,
        counter.get_total_flops() / 2e9,
        sum(tensor.nbytes for tensor in network.state_dict().values()) / 1e6,
        model.segments * 1e3 / cost(model.classify, clips.numpy()),
    ]


def main(root: Path, models: Path) -> None:
    print("row", *COLUMNS, sep=" | ")
    for row, architecture in ROWS.items():
        path = models / f"{architecture.temporal}{'-eca' * architecture.attention}.onnx"
        if not path.exists():
            train(
                find_clips(root, "training"),
                architecture,
                Recipe(streaming=False),
                path,
                Console(stderr=True),
            )
        figures = measure(VideoModel(path), architecture, root)
        print(row, *(f"{figure:.4g}" for figure in figures), sep=" | ", flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
