"""Fit a reader's model inside the folds: seeded, and with any tuning kept honest."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.base import clone, is_regressor
from sklearn.metrics import make_scorer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from sklearn.utils.metadata_routing import get_routing_for_object
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from helpers.scoring.folds import InnerFolds

INNER_FOLDS = 5


def parts(model: Any) -> Iterator[Any]:
    """Yield a model and every estimator inside it."""
    for part in [model, *model.get_params().values()]:
        if hasattr(part, "get_params") and not isinstance(part, type):
            yield part


def tuners(model: Any) -> list[Any]:
    """Return the parts that run a cross validation of their own, such as `GridSearchCV`."""
    return [part for part in parts(model) if getattr(part, "cv", "prefit") != "prefit"]


def _splits_by_group(cv: Any) -> bool:
    return hasattr(cv, "split") and bool(get_routing_for_object(cv).consumes("split", ["groups"]))


def _sees_every_row(part: Any, model: Any) -> bool:
    steps = getattr(model, "steps", [])
    return part is model or any(_sees_every_row(part, step) for _, step in steps)


def prepare(model: Any, *, grouped: bool, inner_folds: int, seed: int) -> Any:
    """Return a copy of a model with its seeds, inner folds and tuning score filled in."""
    model = clone(model)
    for part in parts(model):
        if getattr(part, "random_state", 0) is None:
            part.set_params(random_state=seed)
        resampled = False
        for _, step in getattr(part, "steps", []):
            if resampled and hasattr(step, "get_params") and tuners(step):
                raise ValueError(
                    "A sampler comes before the search, so related rows would cross its folds. "
                    "Put the whole pipeline inside the search: GridSearchCV(pipeline, ...)."
                )
            resampled |= hasattr(step, "fit_resample")
    for part in tuners(model):
        if not (_splits_by_group(part.cv) if grouped else hasattr(part.cv, "split")):
            asked = getattr(part.cv, "n_splits", part.cv)
            part.set_params(cv=InnerFolds(asked if isinstance(asked, int) else inner_folds))
        if getattr(part, "scoring", "") in (None, "warn") and not is_regressor(part):
            part.set_params(scoring="balanced_accuracy")
    return model


def cross_validate(
    name: str, model: Any, X: Any, labels: list[Any], groups: np.ndarray, trials: list[Any]
) -> tuple[np.ndarray, np.ndarray | None]:
    """Return held-out predictions and scores for each trial: a pair of classes and folds."""
    names = np.array(labels)
    order = np.argsort(names)
    predicted = np.zeros((len(trials), len(groups)), int)
    scores = np.zeros((*predicted.shape, len(labels)))
    rounds = [(i, f) for i, (_, fold) in enumerate(trials) for f in range(fold.max() + 1)]
    # On tables of this size, the threads of linear algebra only get in each other's way.
    with threadpool_limits(1, "blas"), warnings.catch_warnings(record=True) as caught:
        X = _quickest_form(model, X, names[trials[0][0]], groups, trials[0][1] == 0)
        for i, f in tqdm(rounds, str(name), unit="fit", delay=1, leave=False):
            y, held_out = names[trials[i][0]], trials[i][1] == f
            guess, score = _fit_and_predict(model, X, y, groups, held_out)
            predicted[i, held_out] = order[np.searchsorted(names[order], guess)]
            scores[i, held_out] = np.nan if score is None else score[:, np.argsort(order)]
    for warning in {str(w.message): w for w in caught}.values():  # once, not once a fold
        warnings.warn(f"{name}: {warning.message}", warning.category, stacklevel=3)
    return predicted, None if np.isnan(scores).any() else scores


def fit(model: Any, X: Any, y: np.ndarray, groups: np.ndarray) -> Any:
    """Return a fitted copy of a prepared model, whose inner folds have been told the groups."""
    model, route = clone(model), False
    for part in tuners(model):
        if _splits_by_group(part.cv) and _sees_every_row(part, model):
            part.set_params(cv=list(part.cv.split(np.zeros(len(y)), y, groups)))
        route |= _splits_by_group(part.cv)  # deeper down, scikit-learn must pass the groups on
        if hasattr(part, "estimator") and getattr(part, "scoring", "") == "balanced_accuracy":
            sizes = dict(zip(*np.unique(y, return_counts=True), strict=True))
            part.set_params(scoring=make_scorer(_share_of_balanced_accuracy, sizes=sizes))
    with config_context(enable_metadata_routing=route):
        model.fit(X, y, **({"groups": groups} if route else {}))
    return model


def _fit_and_predict(
    model: Any, X: Any, y: np.ndarray, groups: np.ndarray, held_out: np.ndarray
) -> tuple[np.ndarray, np.ndarray | None]:
    """Return the held-out rows' labels and any scores, which follow the sorted classes."""
    train, test = np.flatnonzero(~held_out), np.flatnonzero(held_out)
    fitted = fit(model, _safe_indexing(X, train), y[train], groups[train])
    new = _safe_indexing(X, test)
    if type(fitted) is Pipeline and len(fitted) > 1:  # transform once, for labels and scores
        for _, step in fitted.steps[:-1]:
            new = new if step in (None, "passthrough") else step.transform(new)
        fitted = fitted[-1]
    if hasattr(fitted, "predict_proba"):
        scores = fitted.predict_proba(new)
    elif hasattr(fitted, "decision_function"):
        scores = fitted.decision_function(new)
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
    else:
        return fitted.predict(new), None
    if type(fitted) is KNeighborsClassifier:  # its vote, without a second search for neighbours
        return fitted.classes_[scores.argmax(axis=1)], scores
    if getattr(fitted, "decision_function_shape", "") == "ovo" and len(fitted.classes_) > 2:
        return fitted.predict(new), None  # these scores are for pairs of classes
    return fitted.predict(new), scores[:, np.argsort(getattr(fitted, "classes_", np.unique(y)))]


def _share_of_balanced_accuracy(actual: Any, predicted: Any, sizes: dict[Any, int]) -> float:
    """Score an inner fold so that the folds add up to their pooled balanced accuracy.

    Scored by itself, a fold that lacks a rare class would reward a model for ignoring that class.
    """
    return sum(np.sum((actual == c) & (predicted == c)) / n for c, n in sizes.items()) / len(sizes)


def _quickest_form(model: Any, X: Any, *fold: np.ndarray) -> Any:
    """Return a wide table as an array, if the model answers the same in one fold.

    scikit-learn checks a DataFrame column by column, which can take far longer than the fit.
    """
    if isinstance(X, pd.DataFrame) and X.shape[1] > 50:
        with suppress(Exception):  # the model needs the columns' names
            array = X.to_numpy()
            (a, p), (b, q) = (_fit_and_predict(model, form, *fold) for form in (array, X))
            if np.array_equal(a, b) and (p is None or q is None or np.allclose(p, q)):
                return array
    return X
