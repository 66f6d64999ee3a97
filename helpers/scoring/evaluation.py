"""From models, or from predictions made elsewhere, to scores with intervals."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import is_regressor
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from helpers.scoring import fitting
from helpers.scoring.columns import column, factorize, require_same_length
from helpers.scoring.confusion import ConfusionMatrix
from helpers.scoring.estimates import estimates
from helpers.scoring.folds import deal, permute, tally, usual_folds
from helpers.scoring.intervals import Estimate, interval
from helpers.scoring.labels import encode, refuse_respellings

BASELINE = "baseline"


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

    def _intervals(self, found: dict[str, dict[str, Estimate]]) -> pd.DataFrame:
        rows = {
            (name, metric): (estimate.value, *interval(estimate))
            for name, metrics in found.items()
            for metric, estimate in metrics.items()
        }
        index = pd.MultiIndex.from_tuples(rows, names=["model", "metric"])
        return pd.DataFrame(list(rows.values()), index, ["value", "low", "high"])

    def confusion(self, model: str, shuffle: int = 0) -> ConfusionMatrix:
        """Return a model's confusion matrix in one shuffle, which counts each row once."""
        if model not in self.predicted:
            raise ValueError(f"There is no model {model!r}. There are: {list(self.predicted)}.")
        counts = np.zeros((len(self.labels),) * 2, int)
        np.add.at(counts, (self.actual, self.predicted[model][shuffle]), 1)
        return ConfusionMatrix(counts, labels=self.labels)

    def permutation_test(self, n: int = 99) -> pd.Series:
        """Return each model's p-value: how often meaningless labels give as good a result.

        The labels are moved `n` times, group by group, and each time one shuffle is cross
        validated afresh. Its balanced accuracy is set against that of the real first shuffle.
        """
        if self.folds is None:
            raise ValueError("A permutation test refits the models, so it needs `evaluate`.")
        _require_count(n=(n, 1))
        rng = np.random.default_rng([self.seed, 1])
        trials = []
        for _ in range(n):
            y = permute(self.actual, self.groups, rng)
            counts = tally(y, self.groups, len(self.labels))
            trials.append((y, deal(counts, self.folds[0].max() + 1, rng)[self.groups]))
        p_values = {}
        for name, model in self.models.items():
            guesses, _ = _cross_validate(name, model, self.data, self.labels, self.groups, trials)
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
    [0.95, 0.91, 0.98]
    """
    _require_names(models, "models", "LogisticRegression()")
    _require_count(shuffles=(shuffles, 1), folds=(2 if folds is None else folds, 2))
    (actual,), labels = encode({"y": y})
    X = X.tocsr() if issparse(X) else X if hasattr(X, "shape") else np.asarray(X)
    owner = _group_codes(groups, X=range(X.shape[0]), y=actual)
    counts = tally(actual, owner, len(labels))
    if len(labels) < 2:
        raise ValueError(f"y has one class only, {labels[0]!r}, so there is nothing to tell apart.")
    if lonely := [labels[c] for c in np.flatnonzero(np.count_nonzero(counts, axis=0) < 2)]:
        raise ValueError(
            f"Class {lonely[0]!r} is in only one {'row' if groups is None else 'group'}, so it "
            "cannot be both learned and tested. Collect more, or merge it with another class."
        )
    positive = _positive(positive, labels, actual)
    rng, f = np.random.default_rng(seed), folds or usual_folds(counts, 10)
    dealt = np.array([deal(counts, f, rng)[owner] for _ in range(shuffles)])
    inner = max(2, min(fitting.INNER_FOLDS, usual_folds(counts, 10) - 1))
    ready, predicted, scores = {}, {}, {}
    for name, model in models.items():
        if not hasattr(model, "predict") or isinstance(model, type) or is_regressor(model):
            raise TypeError(f"{name!r} must be a classifier, such as LogisticRegression().")
        ready[name] = fitting.prepare(
            model, grouped=len(counts) < len(owner), inner_folds=inner, seed=seed
        )
        trials = [(actual, fold) for fold in dealt]
        predicted[name], scored = _cross_validate(name, ready[name], X, labels, owner, trials)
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
    _require_names(predictions, "predictions", "labels")
    named = {f"The prediction {name!r}": values for name, values in predictions.items()}
    (y, *guesses), labels = encode({"actual": actual, **named})
    owner = _group_codes(groups, actual=y)
    checked = {}
    if scores is not None:
        _require_names(scores, "scores", "probabilities")
        for name, values in scores.items():
            if name not in predictions:
                raise ValueError(f"There are scores for {name!r}, but no predictions.")
            checked[name] = _score_table(values, f"The score {name!r}", labels, y, positive)[None]
    predicted = {name: guess[None] for name, guess in zip(predictions, guesses, strict=True)}
    return Evaluation(labels, y, owner, predicted, checked, _positive(positive, labels, y))


def _cross_validate(
    name: str, model: Any, X: Any, labels: list[Any], groups: np.ndarray, trials: list[Any]
) -> tuple[np.ndarray, np.ndarray | None]:
    """Return held-out predictions and scores for each trial: a pair of classes and folds."""
    names = np.array(labels)
    order = np.argsort(names)
    predicted = np.zeros((len(trials), len(groups)), int)
    scores = np.zeros((*predicted.shape, len(labels)))
    rounds = [(i, names[y], fold == f) for i, (y, fold) in enumerate(trials) for f in set(fold)]
    with threadpool_limits(1, "blas"):  # on tables of this size, threads only get in the way
        X = fitting.quickest_form(model, X, rounds[0][1], groups, rounds[0][2])
        for i, y, held_out in tqdm(rounds, name, unit="fit", delay=3, leave=False):
            guess, score = fitting.fit_and_predict(model, X, y, groups, held_out)
            predicted[i, held_out] = order[np.searchsorted(names[order], guess)]
            scores[i, held_out] = np.nan if score is None else score[:, np.argsort(order)]
    return predicted, None if np.isnan(scores).any() else scores


def _balanced(y: np.ndarray, predicted: np.ndarray) -> float:
    return float(np.mean(np.bincount(y, predicted == y) / np.bincount(y)))


def _group_codes(groups: Any, **columns: Any) -> np.ndarray:
    if groups is None:
        require_same_length(**columns)
        return np.arange(len(next(iter(columns.values()))))
    codes, distinct = factorize(column(groups, "groups"), "groups")
    refuse_respellings(distinct, "groups")
    require_same_length(**columns, groups=codes)
    return codes.astype(int)


def _positive(positive: Any, labels: list[Any], y: np.ndarray) -> Any:
    """Return the class whose curves are drawn: of two, 1 or else the rarer."""
    present = [labels[c] for c in np.unique(y)]
    if positive is not None and positive not in present:
        raise ValueError(f"positive={positive!r} is not one of the classes {present}.")
    if positive is not None or len(present) != 2:
        return positive
    if set(present) in ({0, 1}, {-1, 1}):
        return max(present)
    return min(reversed(present), key=lambda label: np.sum(y == labels.index(label)))


def _score_table(
    values: Any, name: str, labels: list[Any], y: np.ndarray, positive: Any
) -> np.ndarray:
    """Return a column of scores for each label."""
    present = sorted(labels[c] for c in np.unique(y))
    if isinstance(values, pd.DataFrame):
        if absent := [label for label in present if label not in values]:
            raise ValueError(f"{name} has no column named for the class {absent[0]!r}.")
        values = values[present]
    table = np.asarray(values)
    require_same_length(actual=y, **{name: table})
    table = pd.DataFrame(table).apply(pd.to_numeric, errors="coerce").to_numpy(float)
    if np.isnan(table).any():
        raise ValueError(f"{name} has a gap, or text, where there should be a number.")
    if table.shape[1] == 1 and len(present) == 2:
        if positive is None and set(present) not in ({0, 1}, {-1, 1}):
            raise ValueError(f"Say which of {present} a high score stands for, with positive=.")
        other = 1 - table if ((table >= 0) & (table <= 1)).all() else -table
        first = _positive(positive, labels, y) == present[0]
        table = np.hstack([table, other] if first else [other, table])
    if table.shape[1] != len(present):
        raise ValueError(f"{name} needs a column for each of the classes {present}.")
    return pd.DataFrame(table, columns=present).reindex(columns=labels, fill_value=0).to_numpy()


def _require_names(things: Any, argument: str, example: str) -> None:
    if not isinstance(things, Mapping | pd.DataFrame) or len(things) == 0:
        raise TypeError(f'Name each of the {argument}, as in {{"my model": {example}}}.')
    if BASELINE in things:
        raise ValueError(f"The name {BASELINE!r} is taken by the commonest class. Choose another.")


def _require_count(**counts: tuple[Any, int]) -> None:
    for name, (count, least) in counts.items():
        if not isinstance(count, Integral) or count < least:
            raise ValueError(f"{name} must be a whole number, at least {least}, not {count!r}.")
