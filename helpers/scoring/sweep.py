"""Cross validate k-NN over a grid of d and k, doing each piece of work once."""

from collections.abc import Iterable
from itertools import product
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree
from sklearn.base import clone
from sklearn.model_selection import StratifiedGroupKFold, check_cv
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

from helpers.scoring.columns import column, factorize, require_same_length
from helpers.scoring.confusion import ConfusionMatrix
from helpers.scoring.labels import encode
from helpers.scoring.threads import side_by_side


def sweep_knn(
    X: Any,
    y: Any,
    *,
    d: int | Iterable[int],
    k: int | Iterable[int],
    cv: Any,
    prepare: Any = None,
    groups: Any = None,
) -> pd.DataFrame:
    """Cross validate k-nearest neighbours for every pair of `d` and `k`.

    The predictions are those of scikit-learn's `KNeighborsClassifier`, ties included.

    Returns a row per pair: d, k, accuracy, balanced_accuracy and confusion, pooled over the folds.

    Parameters
    ----------
    d
        How many leading columns k-NN sees: of the output of `prepare`, or else of `X`.
    cv
        A scikit-learn splitter, a number of stratified folds, or a list of (train, test) rows.
        It must hold out every row exactly once.
    prepare
        A transformer, such as PCA and a scaler. It is fitted afresh inside each fold.
    groups
        A group for each row, such as its patient. No fold may split a group.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> sweep_knn(X, y, d=[1, 4], k=15, cv=5)[["d", "k"]].to_numpy().tolist()
    [[1, 15], [4, 15]]
    """
    ds, ks = _settings(d, "d"), _settings(k, "k")
    if prepare is None:
        X = _numbers(X, "X", max(ds))
    elif any(hasattr(step, "fit_resample") for step in [prepare, *prepare.get_params().values()]):
        raise ValueError("prepare may not resample the rows. For that, use cross_val_predict.")
    elif not isinstance(X, pd.DataFrame):
        X = np.asarray(X)
    (codes,), classes = encode({"y": y})
    require_same_length(X=X, y=codes)
    # scikit-learn gives a tied vote to the class that sorts first, so vote in sorted order.
    in_order = np.array(sorted(classes))
    shown = np.searchsorted(in_order, classes)
    codes = shown[codes]
    folds = _folds(cv, X, codes, groups)
    smallest = min(len(train) for train, _ in folds)
    if max(ks) > smallest:
        raise ValueError(f"k={max(ks)} is too large: a fold has only {smallest} training rows.")

    def predict(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        known, unknown = X.take(train, axis=0), X.take(test, axis=0)
        if prepare is not None:
            fitted, name = clone(prepare), "the output of prepare"
            known = _numbers(fitted.fit_transform(known, in_order[codes[train]]), name, max(ds))
            unknown = _numbers(fitted.transform(unknown), name, max(ds))
        return np.vstack([_vote(known[:, :n], codes[train], unknown[:, :n], ks) for n in ds])

    if prepare is None and len(X) < 1_000:  # too brief to be worth a thread
        votes = [predict(*fold) for fold in folds]
    else:
        votes = [*side_by_side(predict, dict(enumerate(folds)), library="blas").values()]
    size, actual = len(classes), np.concatenate([codes[test] for _, test in folds])
    rows = []
    for setting, cells in zip(product(ds, ks), actual * size + np.hstack(votes), strict=True):
        counts = np.bincount(cells, minlength=size * size).reshape(size, size)
        cm = ConfusionMatrix(counts[shown][:, shown], labels=classes)
        rows.append((*setting, cm.accuracy, cm.balanced_accuracy, cm))
    return pd.DataFrame(rows, columns=["d", "k", "accuracy", "balanced_accuracy", "confusion"])


def _vote(known: np.ndarray, codes: np.ndarray, unknown: np.ndarray, ks: list[int]) -> np.ndarray:
    """Return a row of predictions for each k, from a single search for neighbours."""
    reach = min(max(ks) + 1, len(known))
    if known.shape[1] <= 15:  # beyond this, comparing all pairs beats a tree
        distance, nearest = cKDTree(known, balanced_tree=False).query(unknown, range(1, reach + 1))
    else:
        search = NearestNeighbors(n_neighbors=reach, algorithm="brute").fit(known.astype(float))
        distance, nearest = search.kneighbors(unknown.astype(float))
    tally = (codes[nearest][:, :, None] == np.arange(codes.max() + 1)).cumsum(axis=1)
    predictions = tally[:, np.array(ks) - 1].argmax(axis=2).T

    # Where the k-th neighbour and the next are equally far, only scikit-learn knows its choice,
    # which depends even on whether the features are stored as integers.
    magnitude = distance[:, -1:] ** 2 + np.square(unknown, dtype=float).sum(axis=1, keepdims=True)
    rounding = 64 * np.finfo(known.dtype if known.dtype.kind == "f" else float).eps * magnitude
    tied = (np.diff(distance**2, axis=1, append=np.inf) <= rounding).any(axis=0)
    for row, k in enumerate(ks):
        if tied[k - 1]:
            predictions[row] = KNeighborsClassifier(k).fit(known, codes).predict(unknown)
    return predictions


def _settings(values: Any, name: str) -> list[int]:
    settings = list(values) if isinstance(values, Iterable) else [values]
    if not settings or any(
        isinstance(n, bool) or not isinstance(n, Integral) or n < 1 for n in settings
    ):
        raise ValueError(f"{name} must be one or more whole numbers from 1 up, not {values!r}.")
    return list(dict.fromkeys(map(int, settings)))


def _numbers(table: Any, name: str, d: int) -> np.ndarray:
    """Return the first d columns as finite numbers."""
    table = table.toarray() if hasattr(table, "toarray") else np.asarray(table)
    if table.ndim != 2:
        raise ValueError(f"{name} must be a table of rows and columns, not of shape {table.shape}.")
    if d > table.shape[1]:
        raise ValueError(f"d={d} is too large: {name} has only {table.shape[1]} columns.")
    try:
        numbers = table[:, :d].astype(table.dtype if table.dtype.kind in "biuf" else float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold only numbers, none missing ({error}).") from None
    if not np.isfinite(numbers).all():
        raise ValueError(f"{name} has missing or infinite values. Fill them in with an imputer.")
    return numbers


def _folds(cv: Any, X: Any, codes: np.ndarray, groups: Any) -> list[tuple[np.ndarray, np.ndarray]]:
    if groups is not None:
        groups = np.asarray(column(groups, "groups"))
        require_same_length(X=X, groups=factorize(groups, "groups")[0])
        cv = StratifiedGroupKFold(cv) if isinstance(cv, Integral) else cv
    if isinstance(cv, pd.Series | np.ndarray) and cv.ndim == 1:
        raise ValueError("cv is a column of fold numbers. Pass PredefinedSplit(folds) instead.")
    rows = np.arange(len(X))
    splits = check_cv(cv, codes, classifier=True).split(X, codes, groups)
    folds = [(rows[train], rows[test]) for train, test in splits]
    held_out = np.zeros(len(X), dtype=int)
    for train, test in folds:
        held_out[test] += 1
        if np.bincount(train, minlength=len(X))[test].any():
            raise ValueError("cv puts a row on both sides of a fold.")
        if groups is not None and not set(groups[train]).isdisjoint(groups[test]):
            raise ValueError("cv puts a group on both sides of a fold. Use StratifiedGroupKFold.")
    if not (held_out == 1).all():
        raise ValueError(
            f"cv must hold out every row exactly once, but it holds rows out from {held_out.min()} "
            f"to {held_out.max()} times. Use StratifiedKFold, and one call for each shuffle."
        )
    return folds
