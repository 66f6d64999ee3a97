"""Questions that any confusion matrix can ask, with their typical mistakes and their working."""

import math
from typing import Any

import numpy as np

from helpers.exercises.model import Blank, from_rounded
from helpers.scoring.confusion import METRICS, ConfusionMatrix
from helpers.web.markup import percent

HINTS = {
    "recall": "Recall reads along the class's own row: of its true members, how many were found?",
    "specificity": "Specificity is about all the other rows: how many of those cases stayed out of "
    "this class's column?",
    "precision": "Precision reads down the class's own column: of the cases given this name, how "
    "many deserved it?",
}


def accuracy(cm: ConfusionMatrix, label: str = "Accuracy", *also: tuple[float, str]) -> Blank:
    """Ask for the accuracy."""
    mistakes = [
        (1 - cm.accuracy, "That is the share of mistakes. Count the right answers."),
        (cm.balanced_accuracy, "That gives each class an equal say. Accuracy counts cases."),
    ]
    return Blank(label, cm.accuracy, [*also, *mistakes])


def metric(cm: ConfusionMatrix, name: str, of: Any, *also: tuple[float, str]) -> Blank:
    """Ask for the recall, specificity or precision of one class."""
    own = cm.labels.index(of)
    values = {each: shares[own] for each, shares in _shares(cm).items()}
    mistakes = [(values[m], f"That is the {m}. {HINTS[name]}") for m in METRICS if m != name]
    if name == "specificity":
        mistakes += _specificity_slips(cm, own)
    mistakes += [
        (1 - values[name], f"That is the share that went wrong, the opposite of the {name}."),
        (cm.accuracy, f"That is the accuracy, over all classes. {HINTS[name]}"),
    ]
    mistakes = [(value, why) for value, why in mistakes if not math.isnan(value)]
    if math.isnan(values[name]):
        mistakes = [(value, "Look at the denominator. What is 0/0?") for value in (0, 1)]
    return Blank(name.capitalize(), values[name], [*also, *mistakes])


def average(cm: ConfusionMatrix, name: str, *, weighted: bool, label: str = "") -> Blank:
    """Ask for the plain or the weighted average of a metric."""
    shares, weights = _shares(cm), _weights(cm, weighted)
    swapped = "That is the weighted average. In the plain one, every class counts the same."
    if weighted:
        swapped = "That is the plain average. Weight each class by its number of cases."
    elif name == "recall":
        swapped = "That is the accuracy. Average the recalls, so that every class counts the same."
    mistakes = [(_weights(cm, not weighted) @ shares[name], swapped)]
    for other in METRICS:
        # With two classes, the specificities are the recalls in the other order.
        if other != name and (len(cm.labels) > 2 or other != "specificity"):
            why = f"That averages {other}, not {name}."
            if weighted and other == "recall":  # as do the precisions, weighted by column totals
                why = f"That is the accuracy. Weight each class's {name} by its actual size."
            mistakes.append((weights @ shares[other], why))
    if not weighted and name != "recall":
        mistakes.append((cm.accuracy, f"That is the accuracy. Find each class's {name} first."))
    worked = from_rounded(lambda *values: weights @ values, *shares[name])
    for rounded in (weights.round(2), weights.round(3)):
        if weighted and abs(rounded.sum() - 1) < 0.005:
            worked += [rounded @ shares[name], rounded @ np.round(shares[name], 2)]
    label = label or f"{'Weighted' if weighted else 'Average'} {name}"
    return Blank(label, weights @ shares[name], mistakes, worked=worked)


def shown(share: float) -> str:
    """Write a percentage to one decimal place, or to two if it lies halfway."""
    return percent(share, 2 if abs(share * 1000 % 1 - 0.5) < 1e-6 else 1)


def accuracy_working(cm: ConfusionMatrix) -> str:
    """Show how the accuracy is worked out."""
    hits, n = (f"{part[0].sum():,}" for part in cm.fractions())
    return f"The diagonal holds {hits} of the {n} cases, so the accuracy is {shown(cm.accuracy)}."


def metric_working(cm: ConfusionMatrix, name: str, of: Any) -> str:
    """Show how one class's metric is worked out."""
    own = cm.labels.index(of)
    hits, n = (f"{part[METRICS.index(name), own]:,}" for part in cm.fractions())
    story = {
        "recall": f"Of the {n} cases that are actually “{of}”, {hits} are found",
        "specificity": f"Of the {n} cases that are not “{of}”, {hits} are true negatives",
        "precision": f"Of the {n} cases predicted “{of}”, {hits} are right",
    }
    return f"{story[name]}: the {name} is {hits}/{n}, which is {shown(_shares(cm)[name][own])}."


def average_working(cm: ConfusionMatrix, name: str, *, weighted: bool) -> str:
    """Show how an average is worked out, with as many digits as it takes for the sum to add up."""
    shares, weights, sizes = _shares(cm)[name], _weights(cm, weighted), cm.fractions()[1][0]
    result = shown(weights @ shares)
    for digits in range(1, 7):
        terms = [percent(share, digits) for share in shares]
        if result == "undefined" or result == shown(weights @ [float(t[:-1]) / 100 for t in terms]):
            break
    if weighted:
        terms = [f"{size:,} × {term}" for size, term in zip(sizes, terms, strict=True)]
    return (
        f"The {'weighted' if weighted else 'average'} {name} is ({' + '.join(terms)}) / "
        f"{sizes.sum() if weighted else len(terms):,}, which is {result}."
    )


def _specificity_slips(cm: ConfusionMatrix, own: int) -> list[tuple[float, str]]:
    counts, of = cm.counts.to_numpy(), cm.labels[own]
    others = [row for row in range(len(counts)) if row != own]
    slips = []
    if len(others) == 2:
        for kept, lost in (others, others[::-1]):
            cleared, flagged = counts[kept, kept], counts[kept, own]
            why = f"That leaves out “{cm.labels[lost]}”. Every case that is not “{of}” counts."
            slips.append((cleared / max(1, cleared + flagged), why))
        first, second = (cm.labels[row] for row in others)
        why = f"That counts only the diagonal. “{first}” taken for “{second}” is a true negative."
        slips.append((counts[others, others].sum() / max(1, counts[others].sum()), why))
    turned = _shares(ConfusionMatrix(counts.T))["specificity"][own]
    return [*slips, (turned, "You read the rows as columns. Rows are the actual classes.")]


def _shares(cm: ConfusionMatrix) -> dict[str, list[float]]:
    with np.errstate(invalid="ignore"):
        return dict(zip(METRICS, np.divide(*cm.fractions()).tolist(), strict=True))


def _weights(cm: ConfusionMatrix, weighted: bool) -> np.ndarray:
    sizes = cm.fractions()[1][0] if weighted else np.ones(len(cm.labels))
    return sizes / sizes.sum()
