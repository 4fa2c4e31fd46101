"""The confusion matrix as a picture."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from handcue.errors import SettingError
from handcue.evaluation.live import NOTHING, LiveScores
from handcue.files import replacing


def draw_confusions(scores: LiveScores, path: Path) -> None:
    names = [*sorted({name for pair in scores.confusions for name in pair} - {NOTHING}), NOTHING]
    counts = np.array([[scores.confusions[true, fired] for fired in names] for true in names])
    side = 3 + 0.32 * len(names)
    figure = Figure(figsize=(side, side), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.imshow(counts, cmap="Blues")
    for (row, column), count in np.ndenumerate(counts):
        if count:
            colour = "white" if count > counts.max() / 2 else "black" if row == column else "firebrick"
            axes.text(column, row, str(count), ha="center", va="center", color=colour)
    labels = [name or "(nothing)" for name in names]
    axes.set_xticks(range(len(names)), labels, rotation=90, parse_math=False)
    axes.set_yticks(range(len(names)), labels, parse_math=False)
    axes.set(xlabel="Fired", ylabel="Performed", title=f"Live F1 {scores.f1:.3f}")
    kind = path.suffix[1:].lower()
    if kind not in ("png", "svg", "pdf", "jpg"):
        raise SettingError(f"Cannot draw {path}. End its name in .png, .svg, .pdf or .jpg.")
    with replacing(path) as file:
        figure.savefig(file, format=kind)
