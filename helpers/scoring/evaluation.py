"""From models, or from predictions made elsewhere, to scores with intervals."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import is_regressor

from helpers.scoring import arguments, fitting, tuning
from helpers.scoring.arguments import BASELINE
from helpers.scoring.confusion import ConfusionMatrix
from helpers.scoring.estimates import estimates
from helpers.scoring.folds import deal, permute, tally, usual_folds
from helpers.scoring.intervals import Estimate
from helpers.scoring.labels import encode


@dataclass(repr=False, eq=False)
class Evaluation:
    """What `evaluate` and `evaluate_predictions` return.

    Attributes
    ----------
    summary
        A row for each (model, metric): its `value`, and the `low` and `high` of its 95% interval.
        The model called "baseline" always names the commonest class.
    differences
        The same for each pair of models, such as ("k-NN minus logistic", metric).
    predicted, scores
        By model, each row's predicted class (as a position in `labels`) and its score for each
        class. The first axis is the shuffle.
    folds
        Each row's fold in each shuffle, or None for predictions made elsewhere.
    """

    labels: list[Any]
    actual: np.ndarray
    groups: np.ndarray
    predicted: dict[str, np.ndarray]
    scores: dict[str, np.ndarray]
    positive: Any = None
    folds: np.ndarray | None = None
    models: dict[str, Any] = field(default_factory=dict)
    data: Any = None
    seed: int = 0
    permutations: int = 0
    p_values: pd.Series | None = None

    def __post_init__(self) -> None:
        self.commonest = self.labels[np.bincount(self.actual).argmax()]
        always = np.full((1, len(self.actual)), self.labels.index(self.commonest))
        found = {
            name: estimates(self.actual, self.groups, guesses, self.scores.get(name), self.labels)
            for name, guesses in {BASELINE: always, **self.predicted}.items()
        }
        self.summary = self._intervals(found)
        self.differences = self._intervals(
            {
                f"{b} minus {a}": {m: found[b][m] - found[a][m] for m in found[a] if m in found[b]}
                for a, b in combinations(found, 2)
            }
        )
        for metric, known in found[BASELINE].items():
            if metric.startswith(("balanced accuracy", "recall", "specificity")):
                # These hold for the baseline on any data at all, so they add no doubt.
                self.summary.loc[(BASELINE, metric)] = known.value
                for name in self.predicted:
                    gain = self.summary.loc[(name, metric)] - known.value
                    self.differences.loc[(f"{name} minus {BASELINE}", metric)] = gain

    def _intervals(self, found: dict[str, dict[str, Estimate]]) -> pd.DataFrame:
        refitted = self.folds is not None
        rows = {
            (name, metric): (e.value, *e.interval(cross_validated=refitted))
            for name, metrics in found.items()
            for metric, e in metrics.items()
        }
        index = pd.MultiIndex.from_tuples(rows, names=["model", "metric"])
        return pd.DataFrame(list(rows.values()), index, ["value", "low", "high"])

    @property
    def with_probabilities(self) -> list[str]:
        """The models whose scores are probabilities."""
        return [
            name
            for name, p in self.scores.items()
            if p.min() >= 0 and np.allclose(p.sum(axis=-1), 1, atol=0.02)
        ]

    def confusion(self, model: str, shuffle: int = 0) -> ConfusionMatrix:
        """Return a model's confusion matrix in one shuffle, which counts each row once."""
        if model not in self.predicted:
            raise ValueError(f"There is no model {model!r}. There are: {list(self.predicted)}.")
        counts = np.zeros((len(self.labels),) * 2, int)
        np.add.at(counts, (self.actual, self.predicted[model][shuffle]), 1)
        return ConfusionMatrix(counts, labels=self.labels)

    def refit(self) -> dict[str, Any]:
        """Return each model fitted to all the rows, and tuned as it was inside the folds."""
        y = np.array(self.labels)[self.actual]
        return {name: tuning.fit(m, self.data, y, self.groups) for name, m in self.models.items()}

    def permutation_test(self, n: int = 99) -> pd.Series:
        """Return each model's p-value: how often meaningless labels give as good a result.

        The labels are moved `n` times, group by group, and each time one shuffle is cross
        validated afresh. Its balanced accuracy is set against that of the real first shuffle.
        """
        if self.folds is None:
            raise ValueError("A permutation test refits the models, so it needs `evaluate`.")
        arguments.require_count(n=(n, 1))
        rng = np.random.default_rng([self.seed, 1])
        trials = []
        for _ in range(n):
            y = permute(self.actual, self.groups, rng)
            counts = tally(y, self.groups, len(self.labels))
            trials.append((y, deal(counts, self.folds[0].max() + 1, rng)[self.groups]))
        p_values = {}
        for name, model in self.models.items():
            guesses, _ = fitting.cross_validate(
                name, model, self.data, self.labels, self.groups, trials
            )
            chance = [_balanced(y, guess) for (y, _), guess in zip(trials, guesses, strict=True)]
            real = _balanced(self.actual, self.predicted[name][0])
            p_values[name] = (1 + np.sum(np.array(chance) >= real - 1e-12)) / (1 + n)
        self.permutations, self.p_values = n, pd.Series(p_values, name="p-value")
        return self.p_values

    def __repr__(self) -> str:
        overall = ~self.summary.index.get_level_values("metric").str.contains(" of ")
        return self.summary[overall].to_string(float_format="{:z.3f}".format, na_rep="undefined")


def evaluate(
    models: Mapping[str, Any],
    X: Any,
    y: ArrayLike,
    *,
    groups: ArrayLike | None,
    folds: int | None = None,
    shuffles: int = 5,
    positive: Any = None,
    seed: int = 0,
) -> Evaluation:
    """Cross validate classifiers on the same repeated, stratified, grouped folds.

    Parameters
    ----------
    models
        scikit-learn classifiers or pipelines, by name. A search among them, such as
        `GridSearchCV`, keeps the groups whole too, and selects on balanced accuracy unless it names
        another `scoring`. Yours are left unchanged.
    X, y
        Features and classes. Rows are matched by position, never by index.
    groups
        Each row's patient, animal or plate. None says that the rows are unrelated.
    folds
        The default is ten, or fewer if no class is in ten groups.
    positive
        The class whose curves are drawn. Every class gets every metric.
    seed
        Seeds the folds, and any model whose `random_state` is None.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from sklearn.naive_bayes import GaussianNB
    >>> result = evaluate({"Bayes": GaussianNB()}, *load_iris(return_X_y=True), groups=None)
    >>> result.summary.loc[("Bayes", "accuracy")].round(2).tolist()
    [0.95, 0.89, 0.98]
    """
    arguments.require_names(models, "models", "LogisticRegression()")
    arguments.require_count(shuffles=(shuffles, 1), folds=(2 if folds is None else folds, 2))
    if X is None:
        raise ValueError("X is None. If the table could not be read, mend that first.")
    (actual,), labels = encode({"y": y})
    X = X.tocsr() if issparse(X) else X if hasattr(X, "shape") else np.asarray(X)
    owner = arguments.group_codes(groups, X=range(X.shape[0]), y=actual)
    counts = tally(actual, owner, len(labels))
    if len(labels) < 2:
        raise ValueError(f"y has one class only, {labels[0]!r}, so there is nothing to tell apart.")
    if lonely := [labels[c] for c in np.flatnonzero(np.count_nonzero(counts, axis=0) < 2)]:
        raise ValueError(
            f"Class {lonely[0]!r} is in only one {'row' if groups is None else 'group'}, so it "
            "cannot be both learned and tested. Collect more, or merge it with another class."
        )
    positive = arguments.positive_class(positive, labels, actual)
    rng, f = np.random.default_rng(seed), folds or usual_folds(counts, 10)
    dealt = np.array([deal(counts, f, rng)[owner] for _ in range(shuffles)])
    inner = max(2, usual_folds(counts, 6) - 1)  # five at most: a training set has lost some groups
    ready, predicted, scores = {}, {}, {}
    for name, model in models.items():
        if not hasattr(model, "fit") or isinstance(model, type) or is_regressor(model):
            raise TypeError(f"{name!r} must be a classifier, such as LogisticRegression().")
        ready[name] = tuning.prepare(
            model, grouped=len(counts) < len(owner), inner_folds=inner, seed=seed
        )
        trials = [(actual, fold) for fold in dealt]
        predicted[name], scored = fitting.cross_validate(
            name, ready[name], X, labels, owner, trials
        )
        if scored is not None:
            scores[name] = scored
    return Evaluation(labels, actual, owner, predicted, scores, positive, dealt, ready, X, seed)


def evaluate_predictions(
    predictions: Mapping[str, ArrayLike],
    *,
    actual: ArrayLike,
    groups: ArrayLike | None,
    scores: Mapping[str, ArrayLike] | None = None,
    positive: Any = None,
) -> Evaluation:
    """Score predictions that were made elsewhere, for cases that the models never trained on.

    Parameters
    ----------
    predictions
        Each model's predicted classes, by name. Rows are matched by position.
    groups
        Each row's patient, animal or plate. None says that the rows are unrelated.
    scores
        Scores or probabilities, by name: a DataFrame with a column named for each class, an array
        from `predict_proba`, or, with two classes, one column that rises with `positive`.
    positive
        The class that one column of scores speaks for. With 0 and 1 it is 1.

    Examples
    --------
    >>> result = evaluate_predictions({"net": list("aaabbb")}, actual=list("aaabbb"), groups=None)
    >>> result.summary.loc[("net", "accuracy")].round(2).tolist()
    [1.0, 0.48, 1.0]
    """
    arguments.require_names(predictions, "predictions", "labels")
    named = {f"The prediction {name!r}": values for name, values in predictions.items()}
    (y, *guesses), labels = encode({"actual": actual, **named})
    owner = arguments.group_codes(groups, actual=y)
    checked = {}
    if scores is not None:
        arguments.require_names(scores, "scores", "probabilities")
        for name, values in scores.items():
            if name not in predictions:
                raise ValueError(f"There are scores for {name!r}, but no predictions.")
            checked[name] = arguments.score_table(
                values, f"The score {name!r}", labels, y, positive
            )[None]
    predicted = {name: guess[None] for name, guess in zip(predictions, guesses, strict=True)}
    return Evaluation(
        labels, y, owner, predicted, checked, arguments.positive_class(positive, labels, y)
    )


def _balanced(y: np.ndarray, predicted: np.ndarray) -> float:
    return float(np.mean(np.bincount(y, predicted == y) / np.bincount(y)))
