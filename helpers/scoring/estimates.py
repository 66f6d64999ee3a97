"""Every metric of one model, with how much it depends on each group."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from helpers.scoring.folds import tally
from helpers.scoring.intervals import Estimate, average, ratio


@np.errstate(divide="ignore", invalid="ignore")  # 0/0 is undefined, and stays NaN
def estimates(
    y: np.ndarray, groups: np.ndarray, predicted: np.ndarray, scores: Any, labels: Sequence[Any]
) -> dict[str, Estimate]:
    """Return each metric by name. `predicted` and `scores` have an entry for each shuffle.

    The shuffles are averaged first, so that more of them never count as more data.
    """
    size = len(labels)
    actual = tally(y, groups, size)
    called = np.mean([tally(guess, groups, size) for guess in predicted], axis=0)
    right = tally(y, groups, size, (predicted == y).mean(axis=0))
    rows = actual.sum(axis=1)

    each: dict[str, dict[Any, Estimate]] = {}
    for c in np.flatnonzero(actual.any(axis=0)).tolist():
        tp, positives, flagged = right[:, c], actual[:, c], called[:, c]
        found = {
            "recall": ratio(tp, positives),
            "specificity": ratio(rows - positives - flagged + tp, rows - positives),
            "precision": ratio(tp, flagged),
            "F1": ratio(tp, (positives + flagged) / 2),
        }
        if scores is not None:
            found["ROC AUC"], found["average precision"] = _ranking(y == c, scores[..., c], groups)
        for metric, estimate in found.items():
            each.setdefault(metric, {})[labels[c]] = estimate

    balanced = average(list(each["recall"].values()))
    overall = {
        "accuracy": ratio(right.sum(axis=1), rows),
        "balanced accuracy": balanced,
        "macro F1": average(list(each["F1"].values())),
        "MCC": _matthews(right, actual, called, balanced),
    }
    if scores is not None:
        overall["ROC AUC"] = replace(
            average(list(each["ROC AUC"].values())), groups=balanced.groups, cases=balanced.cases
        )
    return overall | {
        f"{metric} of {label}": estimate
        for metric, by_class in each.items()
        for label, estimate in by_class.items()
    }


def _matthews(
    right: np.ndarray, actual: np.ndarray, called: np.ndarray, like: Estimate
) -> Estimate:
    # Row 0 of each holds the totals, and row g + 1 the totals without group g.
    tp, t, p = (np.vstack([x.sum(axis=0), x.sum(axis=0) - x]) for x in (right, actual, called))
    n = t.sum(axis=1, keepdims=True)
    spread = (t * (n - t)).sum(axis=1) * (p * (n - p)).sum(axis=1)
    mcc = np.where(spread > 1e-6, (tp * n - t * p).sum(axis=1) / np.sqrt(spread), np.nan)
    return replace(like, value=mcc[0].clip(-1, 1), pull=mcc[0] - np.nan_to_num(mcc[1:]), least=-1)


def _ranking(positive: np.ndarray, scores: np.ndarray, groups: np.ndarray) -> list[Estimate]:
    """Return ROC AUC and average precision: scikit-learn's values, with each group's pull."""
    beaten, beaten_by, precision, side_effect = np.mean(
        [_placements(positive, score) for score in scores], axis=0
    )

    def mean(values: np.ndarray, among: np.ndarray) -> Estimate:
        return ratio(np.bincount(groups, values * among), np.bincount(groups, among))

    # The AUC is a mean over the positives, and also over the negatives: both vary.
    auc = average([mean(beaten, positive), mean(beaten_by, ~positive)])
    auc.pull *= 2
    ap = mean(precision, positive)
    ap.pull += np.bincount(groups, side_effect) / np.bincount(groups, positive).sum()
    return [auc, ap]


def _placements(positive: np.ndarray, score: np.ndarray) -> list[np.ndarray]:
    """Return four things about each row. Ties count half in the first two.

    They are the share of negatives below it, the share of positives above it, the precision at its
    score, and what it adds to the precisions of the positives at or below it.
    """
    _, level = np.unique(-score, return_inverse=True)
    hits, alarms = np.bincount(level, positive), np.bincount(level, ~positive)
    flagged = (hits + alarms).cumsum()
    precision = hits.cumsum() / flagged
    gain, loss = ((hits / flagged * x)[::-1].cumsum()[::-1] for x in (1, precision))
    return [
        1 - (alarms.cumsum() - alarms / 2)[level] / alarms.sum(),
        (hits.cumsum() - hits / 2)[level] / hits.sum(),
        precision[level],
        positive * gain[level] - loss[level],
    ]
