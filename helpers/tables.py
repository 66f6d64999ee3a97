"""Result tables for readers: rounded, labelled, and the same in HTML and in plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.scoring.confusion import METRICS, ConfusionMatrix
from helpers.web import markup
from helpers.web.markup import percent


@dataclass(repr=False)
class Table:
    """Rows of text under a caption. A notebook shows it as a table."""

    rows: Sequence[Sequence[str]]
    caption: str = ""

    def __repr__(self) -> str:
        return markup.plain_table(self.rows, self.caption)

    def _repr_html_(self) -> str:
        return markup.table(self.rows, self.caption)


def percentages(frame: pd.DataFrame, caption: str = "", *, digits: int = 1) -> Table:
    """Show a DataFrame with its fractions as percentages."""
    return _table(frame, caption, f"z.{digits}%")


def numbers(frame: pd.DataFrame, caption: str = "", *, digits: int = 3) -> Table:
    """Show a DataFrame with its decimals rounded."""
    return _table(frame, caption, f"z,.{digits}f")


def matrix(cm: ConfusionMatrix, caption: str = "") -> Table:
    """Show a confusion matrix under a caption."""
    return Table(cm.rows(), caption)


def metrics(
    cm: ConfusionMatrix, caption: str = "", *, digits: int = 1, show: Sequence[str] = METRICS
) -> Table:
    """Show each class's metrics and their two averages. `show` may also list "NPV" and "F1"."""
    return percentages(cm.table(show), caption, digits=digits)


def intervals(cm: ConfusionMatrix, caption: str = "", *, metric: str = "recall") -> Table:
    """Show one metric for each class, with its counts and its 95% Wilson interval.

    Examples
    --------
    >>> intervals(ConfusionMatrix([[6, 15], [11, 313]], labels=["monocyte", "other"]))
                  counts  recall    95% interval
    monocyte     6 of 21   28.6%  13.8% to 50.0%
    other     313 of 324   96.6%  94.0% to 98.1%
    """
    if metric not in METRICS:
        raise ValueError(f"metric must be one of {METRICS}, not {metric!r}.")
    rows = [["", "counts", metric, "95% interval"]]
    for label, hits, n, value, low, high in cm.intervals().xs(metric, level=1).itertuples():
        reach = f"{percent(low)} to {percent(high)}" if n else "undefined"
        rows.append([str(label), f"{hits:,} of {n:,}", percent(value), reach])
    return Table(rows, caption)


def scoreboard(
    results: Mapping[str, ConfusionMatrix | Sequence[ConfusionMatrix]], caption: str = ""
) -> Table:
    """Show classifiers of the same cases beneath the baseline that names the commonest class.

    Each row gives accuracy, balanced accuracy and the cases found in each class. A list of
    matrices, one for each shuffle, is shown as its mean.
    """
    if not isinstance(results, Mapping):
        raise TypeError('Name each result, as in scoreboard({"my model": cm}).')
    runs = {
        name: [result] if isinstance(result, ConfusionMatrix) else list(result)
        for name, result in results.items()
    }
    if not runs or not all(runs.values()):
        raise ValueError("A scoreboard needs at least one confusion matrix in each row.")
    first = next(iter(runs.values()))[0]
    sizes = _sizes(first)
    commonest = max(sizes, key=sizes.__getitem__)
    rows = [["", "accuracy", "balanced accuracy", *(f"{label} found" for label in sizes)]]
    for name, matrices in [(f"always {commonest}", [first.baseline()]), *runs.items()]:
        counts = [cm.counts for cm in matrices]
        if any(_sizes(cm) != sizes for cm in matrices):
            raise ValueError(f"{name!r} counts other cases or classes than the first row does.")
        found = np.mean([[table.at[x, x] for x in sizes] for table in counts], axis=0)
        digits = int(len(matrices) > 1)
        rows.append(
            [
                name,
                percent(float(np.mean([cm.accuracy for cm in matrices]))),
                percent(float(np.mean([cm.balanced_accuracy for cm in matrices]))),
                *(
                    f"{n:,.{digits}f} of {size:,}"
                    for n, size in zip(found, sizes.values(), strict=True)
                ),
            ]
        )
    return Table(rows, caption)


def _sizes(cm: ConfusionMatrix) -> dict[Any, int]:
    """The number of cases in each class that has any. A model may also answer "unsure"."""
    return {label: size for label, size in cm.counts.sum(axis=1).items() if size}


def _table(frame: pd.DataFrame, caption: str, style: str) -> Table:
    def cell(value: Any) -> str:
        if isinstance(value, float | np.floating):
            return "undefined" if np.isnan(value) else format(value, style)
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        return f"{value:,}" if isinstance(value, int | np.integer) else str(value)

    frame = pd.DataFrame(frame)
    body = [[str(name), *map(cell, values)] for name, *values in frame.itertuples()]
    return Table([[str(frame.index.name or ""), *map(str, frame.columns)], *body], caption)
