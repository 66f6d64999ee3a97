"""Fit a reader's model: seeded, and with any tuning kept to whole groups and a fair score."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.base import clone, is_regressor
from sklearn.metrics import make_scorer
from sklearn.utils.metadata_routing import get_routing_for_object

from helpers.scoring.folds import InnerFolds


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


def _share_of_balanced_accuracy(actual: Any, predicted: Any, sizes: dict[Any, int]) -> float:
    """Score an inner fold so that the folds add up to their pooled balanced accuracy.

    Scored by itself, a fold that lacks a rare class would reward a model for ignoring that class.
    """
    return sum(np.sum((actual == c) & (predicted == c)) / n for c, n in sizes.items()) / len(sizes)
