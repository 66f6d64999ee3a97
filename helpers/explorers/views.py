"""The book's three explorers."""

from html import escape

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import precision_recall_curve, roc_curve
from sklearn.model_selection import LeaveOneOut, StratifiedKFold

from helpers import datasets, markup, published
from helpers.confusion import METRICS, ConfusionMatrix
from helpers.explorers.charts import chart, dot, line
from helpers.explorers.sliders import Explorer
from helpers.labels import positives
from helpers.markup import percent

D = [1, 2, 3, 5, 7, 10, 15, 20, 50, 100, 344]
K = [1, 2, 3, 4, 5, 7, 10, 15]
PUBLISHED = [("10", "1", "10"), ("344", "1", "10"), ("3", "1", "10"), ("10", "5", "10")]
PREVALENCES = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5]
POPULATION = 300_000


def d_k_f() -> Explorer:
    """Explore k-NN on the shape space by the published protocol.

    With f = 10 the folds are the published ones. Other folds are stratified and shuffled once.
    """
    cells = datasets.load_shape_space()
    splitters = {
        str(f): StratifiedKFold(f, shuffle=True, random_state=0) for f in (2, 3, 5, 10, 20)
    }
    splitters |= {"10": None, f"{len(cells.target)} (leave one out)": LeaveOneOut()}
    matrices: dict[tuple[str, ...], ConfusionMatrix] = {
        (str(row.d), str(row.k), f): row.confusion
        for f, cv in splitters.items()
        for row in published.sweep(cells, d=D, k=K, cv=cv).itertuples()
    }

    def view(*setting: str) -> str:
        cm = matrices[setting]
        rows = [
            [name, percent(scored.accuracy), percent(scored.balanced_accuracy)]
            for name, scored in [("k-NN", cm), ("the clown", cm.baseline())]
        ]
        note = "★ A published setting" if setting in PUBLISHED else "Not a published setting"
        scores = markup.table([["", "accuracy", "balanced accuracy"], *rows])
        return markup.table(cm.rows(), note) + scores

    controls = {
        "Dimensions d": [*map(str, D)],
        "Neighbours k": [*map(str, K)],
        "Folds f": [*splitters],
    }
    presets = {f"★ d = {d}, k = {k}": (d, k, f) for d, k, f in PUBLISHED}
    return Explorer("d, k and f", controls, view, PUBLISHED[0], presets)


def prevalence(test: ConfusionMatrix, *, positive: object) -> Explorer:
    """Explore one test in hypothetical populations, in which the `positive` class varies."""
    rates = test.one_vs_rest(positive).per_class()["recall"]
    others = [label for label in test.labels if label != positive]
    labels = [positive, *others] if len(others) == 1 else list(rates.index)
    matrices = {}
    for share in PREVALENCES:
        ill = round(share * POPULATION)
        tp, tn = round(ill * rates.iloc[0]), round((POPULATION - ill) * rates.iloc[1])
        counts = [[tp, ill - tp], [POPULATION - ill - tn, tn]]
        matrices[f"{100 * share:g}%"] = ConfusionMatrix(counts, labels=labels)
    stops = list(matrices)
    across = np.log(np.divide(PREVALENCES, PREVALENCES[0])) / np.log(
        PREVALENCES[-1] / PREVALENCES[0]
    )
    precision = [cm.per_class()["precision"].iloc[0] for cm in matrices.values()]

    def view(stop: str) -> str:
        at = stops.index(stop)
        curve = chart(
            line(across, precision),
            dot(across[at], precision[at]),
            title="Rarer means less precise",
            x="prevalence (log scale)",
            y="precision",
            ends=(stops[0], stops[-1]),
        )
        caption = f"A hypothetical population of {POPULATION:,}"
        return f'{_outcome(matrices[stop], caption)}<div class="jc-charts">{curve}</div>'

    return Explorer("one test, many populations", {"Prevalence": stops}, view, ["1%"])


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
        return drawn + _outcome(cm, f"At this threshold ({caption})")

    return Explorer(f"moving the threshold ({caption})", {"Threshold": stops}, view, [stops[19]])


def _outcome(cm: ConfusionMatrix, caption: str) -> str:
    """The matrix, and the metrics of its first class."""
    values = cm.per_class().iloc[0]
    rows = [["", *METRICS], [str(cm.labels[0]), *(percent(values[name]) for name in METRICS)]]
    return markup.table(cm.rows(), caption) + markup.table(rows)
