"""How often a 95% interval holds the truth, in simulated studies. book/coverage.md explains it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.neighbors import KNeighborsClassifier

from helpers import evaluate
from helpers.scoring.estimates import estimates
from helpers.scoring.folds import tally

STUDIES, NEW_GROUPS, FEATURES = 200, 5000, 10
DESIGNS = [(12, 50), (24, 20), (72, 15), (200, 1)]
METRICS = {
    "recall": "recall of 1",
    "balanced accuracy": "balanced accuracy",
    "accuracy": "accuracy",
    "specificity": "specificity of 1",
    "precision": "precision of 1",
    "F1": "F1 of 1",
    "macro F1": "macro F1",
    "MCC": "MCC",
    "ROC AUC": "ROC AUC",
    "average precision": "average precision of 1",
}


class Linear(ClassifierMixin, BaseEstimator):
    """Linear discriminant analysis, without the checks that would take most of the time."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        means = np.array([X[y == c].mean(axis=0) for c in (0, 1)])
        self.weights_ = np.linalg.solve(np.cov((X - means[y]).T), means.T)
        self.offsets_ = np.log(np.bincount(y)) - (means @ self.weights_).diagonal() / 2
        return self

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return softmax(X @ self.weights_ + self.offsets_, axis=1)

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.predict_proba(X).argmax(axis=1)


@dataclass
class Scenario:
    """Two classes, with each group in one. Groups differ as much as the rows inside one do."""

    groups: int
    rows: int
    signal: bool
    unequal: bool

    def draw(self, sizes: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        group = np.repeat(np.arange(len(sizes)), sizes)
        X = rng.normal(size=(len(sizes), FEATURES))[group] + rng.normal(size=(len(group), FEATURES))
        X[:, :4] += self.signal * (group[:, None] % 2)
        return X, group % 2, group

    def study(self, rng: np.random.Generator) -> Iterator[dict[str, Any]]:
        """Run one study, and yield whether each interval held the truth, and its width."""
        sizes = np.ceil(self.rows * rng.lognormal(0, 0.6 * self.unequal, self.groups)).astype(int)
        X, y, group = self.draw(sizes, rng)
        models = {"linear": Linear(), "k-NN": KNeighborsClassifier(algorithm="brute")}
        result = evaluate(models, X, y, groups=group, seed=int(rng.integers(2**31)))

        # The truth is what a model trained on the whole study scores on new groups.
        X_new, y_new, new = self.draw(np.ones(NEW_GROUPS, int), rng)
        draws = rng.multinomial(self.groups, np.full(self.groups, 1 / self.groups), 1000)
        truth, recalls = {}, {}
        for name, model in models.items():
            p = model.fit(X, y).predict_proba(X_new)[None]
            found = estimates(y_new, new, p.argmax(axis=-1), p, [0, 1])
            truth[name] = pd.Series({metric: x.value for metric, x in found.items()})
            right = tally(y, group, 2, (result.predicted[name] == y).mean(axis=0))
            with np.errstate(invalid="ignore"):  # a resample may lack a class
                recalls[name] = draws @ right / (draws @ tally(y, group, 2))
        for by_model in (truth, recalls):
            by_model["k-NN minus linear"] = by_model["k-NN"] - by_model["linear"]

        intervals = pd.concat([result.summary, result.differences]).to_dict("index")
        for name, (heading, metric) in product(truth, METRICS.items()):
            _, low, high = intervals[name, metric].values()
            resampled = {"recall": recalls[name][:, 1], "balanced accuracy": recalls[name].mean(1)}
            ends = np.nanpercentile(resampled[heading], [2.5, 97.5]) if heading in resampled else 0
            yield {
                "model": name,
                "metric": heading,
                "held": low <= truth[name][metric] <= high,
                "width": high - low,
                "bootstrap": np.ptp(ends),
            }

    def measure(self, studies: int) -> pd.DataFrame:
        """Return the means over many studies, by model and metric."""
        rng = np.random.default_rng([self.groups, self.rows, self.signal, self.unequal])
        found = pd.DataFrame(row for _ in range(studies) for row in self.study(rng))
        return found.groupby(["model", "metric"]).mean()


def rows() -> Iterator[list[str]]:
    pair, targets = ["linear", "k-NN"], ["recall", "balanced accuracy"]
    yield ["study", "scores", *METRICS, *(f"width, {metric}" for metric in targets)]
    for (groups, size), signal, unequal in product(DESIGNS, [False, True], [False, True]):
        if size == 1 and unequal:
            continue
        found = Scenario(groups, size, signal, unequal).measure(STUDIES)
        study = f"{groups} × {size}{', unequal' * unequal}, {'signal' if signal else 'noise'}"
        for name in [*pair, "k-NN minus linear"]:
            means = found.loc[name]
            yield [
                study * (name == "linear"),
                name if name in pair else "difference",
                *(f"{means.at[metric, 'held']:.0%}" for metric in METRICS),
                *(f"{means.at[m, 'width'] / means.at[m, 'bootstrap']:.2f}" for m in targets),
            ]
