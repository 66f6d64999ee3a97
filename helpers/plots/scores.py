"""ROC, precision-recall and calibration curves of an evaluation's first shuffle.

Each curve sets one class against the rest. With two classes, or a `positive` one, there is a curve
for each model. Otherwise there is one for each class, and `model` picks whose to draw.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.ticker import PercentFormatter
from sklearn.calibration import calibration_curve
from sklearn.metrics import precision_recall_curve, roc_curve

from helpers.plots.picture import GREY, Picture, canvas, look, styled
from helpers.scoring.evaluation import Evaluation

Lines = dict[str, tuple[Any, Any]]


def roc(result: Evaluation, *, model: str | None = None, title: str = "ROC curves") -> Picture:
    """Plot recall against the false positive rate, as the threshold falls."""
    lines = {name: roc_curve(y, score)[:2] for name, y, score in _series(result, model)}
    return _draw(result, lines, "false positive rate", "recall", title, ("guessing", [0, 1]))


def precision_recall(
    result: Evaluation, *, model: str | None = None, title: str = "Precision-recall curves"
) -> Picture:
    """Plot precision against recall, in steps whose area is the average precision."""
    lines, guide = {}, None
    for name, y, score in _series(result, model):
        precision, recall, _ = precision_recall_curve(y, score)
        lines[name] = recall.repeat(2)[1:-1], precision[:-1].repeat(2)
        if result.positive is not None:
            guide = "guessing", [y.mean()] * 2
    return _draw(result, lines, "recall", "precision", title, guide)


def calibration(
    result: Evaluation, *, model: str | None = None, title: str = "Calibration"
) -> Picture:
    """Plot how often a class turns up against its predicted probability, in five equal bins."""
    lines = {
        name: calibration_curve(y, score.clip(0, 1), n_bins=5)[::-1]
        for name, y, score in _series(result, model, probabilities=True)
    }
    axes = "predicted probability", "observed share"
    return _draw(result, lines, *axes, title, ("calibrated", [0, 1]), markers=True)


def _series(
    result: Evaluation, model: str | None, *, probabilities: bool = False
) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    """Yield each curve's name, which rows are of its class, and their scores for that class."""
    able = result.with_probabilities if probabilities else list(result.scores)
    models = [name for name in able if model in (None, name)]
    if not models:
        kind = "probabilities" if probabilities else "scores"
        raise ValueError(f"This plot needs a model with {kind}. Those that have them: {able}.")
    for name in models:
        for c, label in enumerate(result.labels):
            if result.positive is None and c in result.actual:
                legend = f"{name}: {label}" if len(models) > 1 else str(label)
            elif label == result.positive:
                legend = str(name)
            else:
                continue
            yield legend, result.actual == c, result.scores[name][0, :, c]


@styled
def _draw(
    result: Evaluation, lines: Lines, x: str, y: str, title: str, guide: Any, markers: bool = False
) -> Picture:
    columns = max(1, min(3, 50 // (max(map(len, lines)) + 5)))
    figure = canvas(title, height=4 + 0.25 * (len(lines) // columns))
    ax = figure.subplots()
    for number, (name, points) in enumerate(lines.items()):
        colour, marker, dashes = look(name, number)
        ax.plot(*points, color=colour, marker=marker * markers, linestyle=dashes, label=name)
    if guide:
        ax.plot([0, 1], guide[1], color=GREY, linewidth=0.8, label=guide[0], zorder=0)
    subject = "each class" if result.positive is None else result.positive
    ax.set(xlabel=x, ylabel=y, xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    ax.set_title(f"{subject} against the rest")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    figure.legend(handles=list(ax.lines), loc="outside lower center", ncols=columns)
    alt = f"Curves of {y} against {x}, for {subject} against the rest: {', '.join(lines)}."
    return Picture(figure, alt)
