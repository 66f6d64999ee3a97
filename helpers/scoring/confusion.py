"""The confusion matrix, and the metrics that are read from it."""

from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.scoring.counts import read_counts
from helpers.scoring.labels import encode

METRICS = ["recall", "specificity", "precision"]
ALL_METRICS = [*METRICS, "NPV", "F1"]
MOST_CLASSES = 5_000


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

    A ratio of 0/0 is undefined. It is NaN here, and so is an average over it. But a class with no
    actual cases takes no part in an average of recalls, or in a weighted average.

    Parameters
    ----------
    counts
        A square table of whole numbers. A DataFrame, such as a crosstab, is read by its names.
    labels
        The classes, in the order of the rows. The default is 0, 1, 2 and so on.

    Examples
    --------
    >>> cm = ConfusionMatrix([[46, 4], [3, 97]], labels=["virginica", "other"])
    >>> print(f"{cm.accuracy:.1%} {cm.f1['virginica']:.1%} {cm.mcc:.2f}")
    95.3% 92.9% 0.89
    """

    def __init__(self, counts: ArrayLike, labels: Sequence[Any] | None = None) -> None:
        self._counts, self.labels = read_counts(counts, labels)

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
        index = pd.Index(self.labels, name="actual")
        return pd.DataFrame(self._counts.copy(), index, index.rename("predicted"))

    @property
    def accuracy(self) -> float:
        """The share of all cases that were classified correctly."""
        return float(self._counts.trace() / self._counts.sum())

    @property
    def balanced_accuracy(self) -> float:
        """The plain average of the classes' recalls."""
        sizes = self._counts.sum(axis=1)
        return float(np.mean(self._counts.diagonal()[sizes > 0] / sizes[sizes > 0]))

    @property
    def mcc(self) -> float:
        """The Matthews correlation of predictions with the truth: 1 is perfect, and 0 is chance."""
        actual, predicted = (self._counts.sum(axis) / self._counts.sum() for axis in (1, 0))
        spread = np.sqrt((1 - actual @ actual) * (1 - predicted @ predicted))
        return float(_ratio(self.accuracy - actual @ predicted, spread))

    @property
    def f1(self) -> pd.Series:
        """Each class's F1 score, the harmonic mean of its recall and its precision."""
        return self.per_class(["F1"])["F1"]

    @property
    def npv(self) -> pd.Series:
        """Each class's negative predictive value: how often "not this class" is right."""
        return self.per_class(["NPV"])["NPV"]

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

    def per_class(self, metrics: Sequence[str] = METRICS) -> pd.DataFrame:
        """Return a row per class: its count, and any of recall, specificity, precision, NPV, F1."""
        return self.table(metrics).iloc[:-2]

    def average(self, *, weighted: bool = False) -> pd.Series:
        """Average each metric over the classes: equally, or weighted by their counts."""
        return self.averages(METRICS).loc["weighted" if weighted else "macro"].rename(None)

    def averages(self, metrics: Sequence[str] = ALL_METRICS) -> pd.DataFrame:
        """Return three averages: macro (plain), weighted, and micro (of the pooled counts)."""
        return pd.DataFrame(self._averages(metrics), ["macro", "weighted", "micro"], list(metrics))

    def table(self, metrics: Sequence[str] = METRICS) -> pd.DataFrame:
        """Return `per_class` with the plain and the weighted average beneath it."""
        sizes = self._counts.sum(axis=1)
        values = np.vstack([_ratio(*self.fractions(metrics)).T, self._averages(metrics)[:2]])
        columns = dict(zip(metrics, values.T, strict=True))
        rows = pd.Index([*self.labels, "average", "weighted average"], dtype=object)
        return pd.DataFrame({"count": np.append(sizes, [sizes.sum()] * 2), **columns}, rows)

    def intervals(self, confidence: float = 0.95) -> pd.DataFrame:
        """Return a row per class and metric: successes, trials, value, and Wilson low and high.

        The intervals treat the cases as independent, and the classifier as fixed.
        """
        hits, trials = (part.T.ravel() for part in self.fractions())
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

    def fractions(self, metrics: Sequence[str] = METRICS) -> tuple[np.ndarray, np.ndarray]:
        """Return the numerators and the denominators, a row per metric and a column per class."""
        if not metrics or not set(metrics) <= set(ALL_METRICS):
            raise ValueError(f"metrics must be a list from {ALL_METRICS}, not {metrics!r}.")
        tp, fn, fp, tn = self._outcomes()
        right_and_wrong = {
            "recall": (tp, fn),
            "specificity": (tn, fp),
            "precision": (tp, fp),
            "NPV": (tn, fn),
            "F1": (2 * tp, fp + fn),
        }
        right, wrong = np.stack([right_and_wrong[metric] for metric in metrics], axis=1)
        return right, right + wrong

    def _averages(self, metrics: Sequence[str]) -> np.ndarray:
        top, bottom = self.fractions(metrics)
        values, sizes = _ratio(top, bottom), self._counts.sum(axis=1)
        macro = np.where(np.equal(metrics, "recall"), self.balanced_accuracy, values.mean(axis=1))
        weighted = np.average(values[:, sizes > 0], axis=1, weights=sizes[sizes > 0])
        return np.array([macro, weighted, _ratio(top.sum(axis=1), bottom.sum(axis=1))])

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
        counts = self.counts.rename_axis(index=None, columns=None).astype(float)
        return counts.add_prefix("actual ", axis=0).add_prefix("predicted ", axis=1)

    def __repr__(self) -> str:
        return self._headed().to_string(float_format="{:,.0f}".format)

    def _repr_html_(self) -> str:
        table = self._headed().to_html(border=0, float_format="{:,.0f}".format)
        table = table.replace("<th></th>", "<td></td>")  # an empty heading confuses screen readers
        return f'<div class="jc-table" style="overflow-x:auto" tabindex="0">{table}</div>'


def _ratio(top: Any, bottom: Any) -> np.ndarray:
    return top / np.where(bottom == 0, np.nan, bottom)
