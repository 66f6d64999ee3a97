"""`evaluate` against the plain recipe: `cross_val_predict`, then a bootstrap over the groups."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score, recall_score
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks.timing import Comparison, best_time
from helpers import datasets, evaluate, read_table


def _plain(model: Any, X: Any, y: np.ndarray, groups: np.ndarray, folds: Any) -> tuple[Any, Any]:
    """Return the balanced accuracy, and intervals for it and the recalls in the first shuffle."""
    runs = [cross_val_predict(model, X, y, cv=PredefinedSplit(fold)) for fold in folds]
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]
    rng, draws = np.random.default_rng(0), []
    for drawn in rng.integers(len(members), size=(1000, len(members))):
        rows = np.concatenate([members[group] for group in drawn])
        pair = y[rows], runs[0][rows]
        recalls = recall_score(*pair, labels=np.unique(y), average=None, zero_division=np.nan)
        with warnings.catch_warnings(action="ignore"):  # a resample may lack a class
            draws.append([balanced_accuracy_score(*pair), *recalls])
    value = np.mean([balanced_accuracy_score(y, run) for run in runs])
    return value, np.nanpercentile(draws, [2.5, 97.5], axis=0)


def _compare(name: str, classifier: Any, X: pd.DataFrame, y: Any, groups: Any) -> Comparison:
    model = make_pipeline(SimpleImputer(), StandardScaler(), classifier)
    ours, result = best_time(partial(evaluate, {name: model}, X, y, groups=groups), repeats=1)
    with threadpool_limits(1, "blas"):  # which makes the peer several times quicker
        plain = partial(_plain, model, X, y, groups, result.folds)
        theirs, (value, _) = best_time(plain, repeats=1)
    found = result.summary.loc[(name, "balanced accuracy"), "value"]
    np.testing.assert_allclose(found, value, atol=0.002)
    task = f"`evaluate`, {name}, {len(X):,} × {X.shape[1]:,}"
    return Comparison(task, "`cross_val_predict`, then a bootstrap", ours, theirs, 2)


def comparisons() -> Iterator[Comparison]:
    table, rng = read_table(datasets.fetch_mice().path), np.random.default_rng(0)
    X, y = table.select_dtypes("number"), pd.factorize(table["class"])[0]
    mouse = pd.factorize(table["MouseID"].str.split("_").str[0])[0]
    noisy = pd.concat([X + rng.normal(size=X.shape) * X.std().to_numpy() / 2 for _ in range(10)])
    logistic = LogisticRegression(max_iter=1000)
    for name, classifier in {"5-NN": KNeighborsClassifier(), "logistic": logistic}.items():
        yield _compare(name, classifier, X, y, mouse)
        yield _compare(name, classifier, noisy, np.tile(y, 10), np.tile(mouse, 10))
    genes = pd.DataFrame(rng.normal(size=(77, 7129))).add_prefix("gene ")
    yield _compare("logistic", logistic, genes, np.arange(77) % 2, np.arange(77))
