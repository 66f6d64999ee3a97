"""Questions that any confusion matrix can ask, with their typical mistakes and their working."""

import math
from typing import Any

from helpers.exercises.model import Blank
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
    return Blank(
        label,
        cm.accuracy,
        [
            *also,
            (1 - cm.accuracy, "That is the share of mistakes. Count the diagonal."),
            (cm.balanced_accuracy, "That gives each class an equal say. Accuracy counts cases."),
        ],
    )


def metric(cm: ConfusionMatrix, name: str, of: Any, *also: tuple[float, str]) -> Blank:
    """Ask for the recall, specificity or precision of one class."""
    values = cm.per_class().loc[of]
    turned = ConfusionMatrix(cm.counts.T).per_class().loc[of]
    mistakes = [
        (values[other], f"That is the {other}. {HINTS[name]}") for other in METRICS if other != name
    ]
    mistakes += [
        (1 - values[name], f"That is the share that went wrong, the opposite of the {name}."),
        (cm.accuracy, f"That is the accuracy, over all classes. {HINTS[name]}"),
        (turned[name], "You read the rows as columns. Rows are the actual classes."),
    ]
    mistakes = [(value, why) for value, why in mistakes if not math.isnan(value)]
    if math.isnan(values[name]):
        mistakes = [(value, "Look at the denominator. What is 0/0?") for value in (0, 1)]
    return Blank(name.capitalize(), values[name], [*also, *mistakes])


def average(cm: ConfusionMatrix, name: str, *, weighted: bool) -> Blank:
    """Ask for the plain or the weighted average of a metric."""
    values = cm.average(weighted=weighted)
    swapped = (
        "That is the plain average. Weight each class by its number of cases."
        if weighted
        else "That is the weighted average. In the plain one, every class counts the same."
    )
    return Blank(
        f"{'Weighted' if weighted else 'Average'} {name}",
        values[name],
        [
            (cm.average(weighted=not weighted)[name], swapped),
            *((values[other], f"That averages {other}, not {name}.") for other in METRICS),
        ],
        slack=0.0005,
    )


def accuracy_working(cm: ConfusionMatrix) -> str:
    """Show how the accuracy is worked out."""
    counts = cm.counts.to_numpy()
    return (
        f"The diagonal holds {counts.trace():,} of the {counts.sum():,} cases, "
        f"so the accuracy is {percent(cm.accuracy)}."
    )


def metric_working(cm: ConfusionMatrix, name: str, of: Any) -> str:
    """Show how one class's metric is worked out."""
    row = cm.intervals().loc[(of, name)]
    hits, n = f"{row['successes']:,.0f}", f"{row['trials']:,.0f}"
    story = {
        "recall": f"Of the {n} cases that are actually “{of}”, {hits} are found",
        "specificity": f"Of the {n} cases that are not “{of}”, {hits} escape that name",
        "precision": f"Of the {n} cases predicted “{of}”, {hits} are right",
    }
    return f"{story[name]}: the {name} is {hits}/{n}, which is {percent(row['value'])}."


def average_working(cm: ConfusionMatrix, name: str, *, weighted: bool) -> str:
    """Show how an average is worked out."""
    classes = cm.per_class()
    terms = [
        f"{count:,} × {percent(value)}" if weighted else percent(value)
        for count, value in zip(classes["count"], classes[name], strict=True)
    ]
    return (
        f"The {'weighted' if weighted else 'average'} {name} is ({' + '.join(terms)}) / "
        f"{classes['count'].sum() if weighted else len(terms):,}, "
        f"which is {percent(cm.average(weighted=weighted)[name])}."
    )
