"""The explorer of chapter 9."""

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve, roc_curve

from helpers.explorers import readouts as show
from helpers.explorers.sliders import Explorer, Slider, moving, pickable
from helpers.plots.picture import VERMILION
from helpers.scoring.confusion import METRICS, ConfusionMatrix
from helpers.scoring.labels import positives
from helpers.web import svg
from helpers.web.markup import percent

BINS = 40


def threshold(
    *, actual: ArrayLike, score: ArrayLike, labels: tuple[str, str], caption: str
) -> Explorer:
    """Explore a threshold: the scores, the matrix, the ROC and the precision-recall curve.

    `actual` is True for a positive case, and `labels` names the positive and the negative class.
    """
    positive, score = positives(actual, "actual"), np.asarray(score, dtype=float)
    if positive.all() or not positive.any():
        raise ValueError("actual must hold both positive (True) and negative (False) cases.")
    false_rate, true_rate, _ = roc_curve(positive, score)
    precision, recall, _ = precision_recall_curve(positive, score)
    low, high = score.min(), score.max()
    if low == high:
        raise ValueError("All scores are equal, so there is no threshold to move.")
    digits = max(0, 2 - int(np.log10(high - low) // 1))
    edges = [f"{cut:z.{digits}f}" for cut in np.linspace(low, high, BINS + 1)]
    slider = Slider("Threshold", edges[1:-1], BINS // 2 - 1)
    cuts, classes = [*map(float, slider.stops)], [score[positive], score[~positive]]
    counts = np.array([[[(s >= cut).sum(), (s < cut).sum()] for s in classes] for cut in cuts])
    metrics = [ConfusionMatrix(table).per_class().iloc[0] for table in counts]

    axes = show.Axes((low, high), (-1.4, 1.4), width=256, height=92, left=24, top=16)
    hills = []
    for scores, colour, way in zip(classes, [VERMILION, show.ACCENT], [1, -1], strict=True):
        heights, bins = np.histogram(scores, BINS, (low, high))
        steps = np.pad(np.repeat(way * heights / heights.max(), 2), 1)
        hills.append(f'<path d="{svg.route(*axes(np.repeat(bins, 2), steps))}z" fill="{colour}"/>')

    def curtain(at: int) -> str:
        return svg.at(
            axes(cuts[at], 0)[0],
            0,
            '<path d="M0 14H-320V110H0z" style="fill:var(--jc-paper)" opacity=".6"/>',
            svg.line([0, 0], [2, 108]),
            svg.text(4, 11, "flagged", "start", style="jc-small"),
        )

    def curve(title: str, x: str, y: str, line: ArrayLike, points: ArrayLike) -> str:
        square = show.Axes((0, 1), (0, 1), width=94, height=84, top=20)
        dots = np.transpose(square(*np.asarray(points)))
        return svg.picture(
            svg.text(97, 11, title, style="jc-bold"),
            square.frame(x, {0: "0%", 1: "100%"}, y, {0: "0%", 1: "100%"}),
            svg.line(*square(*np.asarray(line)), show.SHADE),
            moving(lambda at: svg.at(*dots[at], '<circle class="jc-marks" r="4.5"/>'), slider),
            width=160,
            height=135,
            alt=f"{title} curve: {y} against {x}, with a dot at this threshold.",
        )

    def result(at: int) -> str:
        said = ", ".join(f"{name} {percent(metrics[at][name])}" for name in METRICS)
        sizes = counts[at].sum(axis=1)
        return show.matrix(counts[at], labels, sizes) + show.says(f"{said.capitalize()}.")

    recalls, specificities, precisions = np.transpose([row[METRICS] for row in metrics])
    ticks = {n: f"{n:g}" for n in MaxNLocator(5).tick_values(low, high) if low <= n <= high}
    chart = svg.picture(
        *hills,
        moving(curtain, slider),
        axes.frame("score", ticks, "relative count", {}),
        svg.text(30, 26, labels[0], "start", style="jc-bold jc-halo"),
        svg.text(30, 105, labels[1], "start", style="jc-bold jc-halo"),
        pickable(lambda at: axes(cuts[at], 0), slider),
        height=139,
        alt=f"Scores of {labels[0]} cases above the axis and of {labels[1]} ones below it. "
        "An upright line marks the threshold.",
    )
    roc = curve(
        "ROC",
        "false positive rate",
        "recall",
        [false_rate, true_rate],
        [1 - specificities, recalls],
    )
    trade = curve(
        "Precision-recall",
        "recall",
        "precision",
        [recall[:-1], precision[:-1]],
        [recalls, precisions],
    )
    left = [chart, f'<div class="jc-pair">{roc}{trade}</div>']
    small_print = show.note("Both hills of scores are stretched to one height.")
    view = show.panels(left, [moving(result, slider, tag="div"), small_print])
    return Explorer(f"moving the threshold ({caption})", [slider], view)
