"""The confusion matrix, and the metrics that are read from it."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.scoring.labels import class_names, encode

METRICS = ["recall", "specificity", "precision"]
MOST_CLASSES = 5_000
_COLUMNS = pd.Index(["count", *METRICS])


def wilson_interval(
    *, successes: ArrayLike, trials: ArrayLike, confidence: float = 0.95
) -> tuple[Any, Any]:
    """Return the Wilson confidence interval of a proportion, as (low, high).

    Both ends are NaN when there are no trials.

    Examples
    --------
    >>> low, high = wilson_interval(successes=6, trials=21)
    >>> print(f"{low:.0%} to {high:.0%}")
    14% to 50%
    """
    hits, n = np.asarray(successes, dtype=float), np.asarray(trials, dtype=float)
    if not np.all((hits >= 0) & (hits <= n)):
        raise ValueError(f"successes ({hits}) must lie between 0 and trials ({n}).")
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must be a fraction such as 0.95, not {confidence}.")
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (hits + z**2 / 2) / (n + z**2)
    reach = z * np.sqrt(_ratio(hits * (n - hits), n) + z**2 / 4) / (n + z**2)
    return np.clip(centre - reach, 0, 1), np.clip(centre + reach, 0, 1)


class ConfusionMatrix:
    """Counts of cases by true class (rows) and predicted class (columns).

    A ratio of 0/0 is undefined. It is NaN here, and so is any average over it.

    Parameters
    ----------
    counts
        A square table of whole numbers. A DataFrame is read by its row and column names.
    labels
        The classes, in the order of the rows. The default is 0, 1, 2 and so on.

    Examples
    --------
    >>> cm = ConfusionMatrix([[46, 4], [3, 97]], labels=["virginica", "other"])
    >>> print(f"{cm.accuracy:.1%}")
    95.3%
    >>> cm.per_class().loc["virginica", "specificity"].item()
    0.97
    """

    def __init__(self, counts: ArrayLike, labels: Sequence[Any] | None = None) -> None:
        self._counts = _whole_square(counts)
        size = len(self._counts)
        if isinstance(counts, pd.DataFrame):
            self._counts, labels = _read_by_name(self._counts, counts.axes, labels)
        self.labels = list(range(size)) if labels is None else class_names(labels)
        if len(self.labels) != size:
            raise ValueError(
                f"The matrix has {size} rows, but there are {len(self.labels)} labels."
            )

    @classmethod
    def from_predictions(
        cls, *, actual: ArrayLike, predicted: ArrayLike, labels: Sequence[Any] | None = None
    ) -> Self:
        """Count pairs of true and predicted labels, matched by position.

        Labels may be strings, integers, booleans or categoricals. Classes are sorted, unless
        `labels` or a categorical gives their order. No row is ever left out.

        Examples
        --------
        >>> ConfusionMatrix.from_predictions(actual=["a", "a", "b"], predicted=["a", "b", "b"])
                  predicted a  predicted b
        actual a            1            1
        actual b            0            1
        """
        (rows, columns), classes = encode({"actual": actual, "predicted": predicted}, labels)
        size = len(classes)
        if size > MOST_CLASSES:
            raise ValueError(
                f"There are {size:,} different labels, and the limit is {MOST_CLASSES:,}. "
                "Are these scores or IDs, not classes?"
            )
        counts = np.bincount(rows * size + columns, minlength=size * size)
        return cls(counts.reshape(size, size), labels=classes)

    @property
    def counts(self) -> pd.DataFrame:
        """The counts, with both axes labelled."""
        return pd.DataFrame(
            self._counts.copy(),
            index=pd.Index(self.labels, name="actual"),
            columns=pd.Index(self.labels, name="predicted"),
        )

    @property
    def accuracy(self) -> float:
        """The share of all cases that were classified correctly."""
        return float(self._counts.trace() / self._counts.sum())

    @property
    def balanced_accuracy(self) -> float:
        """The plain average of the classes' recalls."""
        return float(_ratio(self._counts.diagonal(), self._counts.sum(axis=1)).mean())

    def baseline(self) -> Self:
        """Return the matrix of a classifier that always names the commonest class."""
        sizes = self._counts.sum(axis=1)
        counts = np.zeros_like(self._counts)
        counts[:, sizes.argmax()] = sizes
        return type(self)(counts, labels=self.labels)

    def one_vs_rest(self, label: Any) -> Self:
        """Return the two-class matrix of one class against all the others."""
        if label not in self.labels:
            raise ValueError(f"{label!r} is not one of the classes {self.labels}.")
        tp, fn, fp, tn = (count[self.labels.index(label)] for count in self._outcomes())
        rest = "the rest" if label == "other" else "other"
        return type(self)([[tp, fn], [fp, tn]], labels=[label, rest])

    def per_class(self) -> pd.DataFrame:
        """Return a row per class: its count, recall, specificity and precision."""
        return self._frame(self._counts.sum(axis=1), _ratio(*self._fractions()), self.labels)

    def average(self, *, weighted: bool = False) -> pd.Series:
        """Average each metric over the classes: equally, or weighted by their counts."""
        return pd.Series(self._average(_ratio(*self._fractions()), weighted), index=METRICS)

    def table(self) -> pd.DataFrame:
        """Return `per_class` with the plain and the weighted average beneath it."""
        sizes, metrics = self._counts.sum(axis=1), _ratio(*self._fractions())
        return self._frame(
            np.append(sizes, [sizes.sum()] * 2),
            np.column_stack([metrics, self._average(metrics, False), self._average(metrics, True)]),
            [*self.labels, "average", "weighted average"],
        )

    def intervals(self, confidence: float = 0.95) -> pd.DataFrame:
        """Return a row per class and metric: successes, trials, value, and Wilson low and high.

        The intervals treat the cases as independent, and the classifier as fixed.
        """
        hits, trials = (part.T.ravel() for part in self._fractions())
        low, high = wilson_interval(successes=hits, trials=trials, confidence=confidence)
        rows = pd.MultiIndex.from_product([self.labels, METRICS], names=["class", "metric"])
        columns = {"successes": hits, "trials": trials, "value": _ratio(hits, trials)}
        return pd.DataFrame({**columns, "low": low, "high": high}, index=rows)

    def _outcomes(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Each class's true positives, false negatives, false positives and true negatives."""
        tp = self._counts.diagonal()
        fn = self._counts.sum(axis=1) - tp
        fp = self._counts.sum(axis=0) - tp
        return tp, fn, fp, self._counts.sum() - tp - fn - fp

    def _fractions(self) -> tuple[np.ndarray, np.ndarray]:
        """The numerators and denominators of recall, specificity and precision."""
        tp, fn, fp, tn = self._outcomes()
        return np.array([tp, tn, tp]), np.array([tp + fn, tn + fp, tp + fp])

    def _average(self, metrics: np.ndarray, weighted: bool) -> np.ndarray:
        weights = self._counts.sum(axis=1) if weighted else np.ones(len(self.labels))
        return (metrics * weights).sum(axis=1) / weights.sum()

    @staticmethod
    def _frame(sizes: np.ndarray, metrics: np.ndarray, rows: list[Any]) -> pd.DataFrame:
        index = pd.Index(rows, dtype=object)
        frame = pd.DataFrame(dict(enumerate([sizes, *metrics])), index=index, copy=False)
        frame.columns = _COLUMNS.copy()
        return frame

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConfusionMatrix):
            return NotImplemented
        return self.labels == other.labels and np.array_equal(self._counts, other._counts)

    def rows(self) -> list[list[str]]:
        """Return the matrix as rows of text, headings included."""
        body = zip(self.labels, self._counts.tolist(), strict=True)
        return [
            ["", *(f"predicted {label}" for label in self.labels)],
            *([f"actual {label}", *(f"{n:,}" for n in counts)] for label, counts in body),
        ]

    def _headed(self) -> pd.DataFrame:
        (_, *headings), *body = self.rows()
        return pd.DataFrame([row[1:] for row in body], [row[0] for row in body], headings)

    def __repr__(self) -> str:
        return self._headed().to_string()

    def _repr_html_(self) -> str:
        return self._headed().to_html(border=0)


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return np.divide(
        top, bottom, out=np.full(np.broadcast(top, bottom).shape, np.nan), where=bottom != 0
    )


def _read_by_name(
    table: np.ndarray, axes: list[pd.Index], labels: Sequence[Any] | None
) -> tuple[np.ndarray, Sequence[Any] | None]:
    """Put a table's rows and columns in one order. An unnamed axis follows the other."""
    named = [list(axis) for axis in axes if not isinstance(axis, pd.RangeIndex)]
    if not named:
        return table, labels
    rows, columns = named[0], named[-1]
    labels = rows if labels is None else list(labels)
    if not set(rows) == set(columns) == set(labels):
        raise ValueError(
            f"The rows {rows}, the columns {columns} and the labels {labels} must name the same "
            "classes."
        )
    if str(rows[-1]).lower() in ("all", "total") and (2 * table[-1] == table.sum(axis=0)).all():
        raise ValueError(f"The row and column {rows[-1]!r} are totals, not a class. Remove them.")
    order = np.ix_([rows.index(x) for x in labels], [columns.index(x) for x in labels])
    return table[order], labels


def _whole_square(counts: ArrayLike) -> np.ndarray:
    try:
        table = np.array(counts, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("counts must be a square table of numbers, with equal rows.") from None
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        raise ValueError(f"A confusion matrix is square, but counts has shape {table.shape}.")
    if not np.isfinite(table).all():
        raise ValueError("counts holds a missing or infinite value.")
    if (table < 0).any():
        raise ValueError(f"Counts cannot be negative, but one is {table.min():g}.")
    whole = table.astype(np.int64)
    if (whole != table).any():
        raise ValueError(f"Counts are whole numbers, but one is {table[whole != table][0]}.")
    if not whole.any():
        raise ValueError("The matrix counts no cases: every entry is zero.")
    return whole
