"""The explorer of chapter 9."""

from html import escape

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve, roc_curve

from helpers.explorers.outcome import outcome
from helpers.explorers.sliders import Explorer
from helpers.scoring.confusion import ConfusionMatrix
from helpers.scoring.labels import positives
from helpers.web.svg import chart, dot, line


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
    roc, trade = line(false_rate, true_rate), line(recall[:-1], precision[:-1])
    low, high = score.min(), score.max()
    if low == high:
        raise ValueError("All scores are equal, so there is no threshold to move.")
    digits = max(0, 2 - int(np.log10(high - low) // 1))
    stops = [f"{cut:z.{digits}f}" for cut in np.linspace(low, high, 41)[1:-1]]
    shapes = []
    for members, colour, dashed in [(positive, "#d55e00", False), (~positive, "#3d93c9", True)]:
        heights, _ = np.histogram(score[members], 16, (low, high))
        shapes.append(
            line(np.linspace(0, 1, 33)[1::2], heights / heights.max(), colour, dashed=dashed)
        )
    ends = (f"{low:z.{digits}f}", f"{high:z.{digits}f}")
    key = (
        f"Scores: the solid line is {labels[0]} and the dashed line {labels[1]}, each "
        "stretched to the same height. The upright line is the threshold."
    )

    def view(stop: str) -> str:
        cut = float(stop)
        counts = ConfusionMatrix.from_predictions(
            actual=positive, predicted=score >= cut, labels=[True, False]
        )
        cm = ConfusionMatrix(counts.counts.to_numpy(), labels=labels)
        now = cm.per_class().iloc[0]
        marker = line([(cut - low) / (high - low)] * 2, [0, 1], "currentColor")
        on_roc = dot(1 - now["specificity"], now["recall"])
        on_trade = dot(now["recall"], now["precision"])
        charts = [
            chart(*shapes, marker, title="Scores", x="score", y="relative count", ends=ends),
            chart(roc, on_roc, title="ROC", x="false positive rate", y="recall"),
            chart(trade, on_trade, title="Precision-recall", x="recall", y="precision"),
        ]
        drawn = f'<div class="jc-charts">{"".join(charts)}</div><p>{escape(key)}</p>'
        return drawn + outcome(cm, f"At this threshold ({caption})")

    return Explorer(f"moving the threshold ({caption})", {"Threshold": stops}, view, [stops[19]])
