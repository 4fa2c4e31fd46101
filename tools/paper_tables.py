"""Measures Duo Streamers' own rows of its Tables I, III and IV on the SHREC 2021 test split.

handcue train shrec2021 DIR --preset paper --out paper.onnx
python tools/paper_tables.py DIR paper.onnx
"""

import math
import sys
from dataclasses import replace
from pathlib import Path

from handcue import Engine
from handcue.datasets import read_set
from handcue.evaluation.report import evaluate

# Each row changes only the four coefficients, so one trained model serves them all.
ROWS: dict[str, dict[str, float]] = {
    "wake 0.45, sleep 0.2": {},
    "wake 0.6, sleep 0.35": {"activate": 0.6, "deactivate": 0.35},
    "wake 0.8, sleep 0.5": {"activate": 0.8, "deactivate": 0.5},
    "no external hidden state": {"reset_wait": -1, "analyzer_ratio": -1},
    "no gating": {"reset_wait": math.inf, "analyzer_ratio": math.inf},
    "no detector": {"activate": -1, "deactivate": -1},
}
COLUMNS = (
    "detection_rate_iou",
    "detection_rate",
    "false_positive_rate",
    "jaccard",
    "real_time_factor",
    "early_detection_seconds",
)


def main(root: str, model: str) -> None:
    recordings, gates = read_set("shrec2021", Path(root), "test"), Engine(model).model.card.gates
    print("row", *COLUMNS, sep=" | ")
    for row, changes in ROWS.items():
        figures = evaluate(Engine(model, gates=replace(gates, **changes)), recordings, "shrec2021").figures
        print(row, *(f"{figures[column]:.4f}" for column in COLUMNS), sep=" | ", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
