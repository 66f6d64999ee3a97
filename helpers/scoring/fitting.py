"""Collect a model's held-out predictions, fold by fold."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from time import process_time
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, cpu_count, delayed
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from helpers.scoring.tuning import fit

SECONDS_WORTH_SHARING = 6  # among the cores, whose processes take about two seconds to start


def cross_validate(
    name: str, model: Any, X: Any, labels: list[Any], groups: np.ndarray, trials: list[Any]
) -> tuple[np.ndarray, np.ndarray | None]:
    """Return held-out predictions and scores for each trial: a pair of classes and folds."""
    names = np.array(labels)
    order = np.argsort(names)
    predicted = np.zeros((len(trials), len(groups)), int)
    scores = np.zeros((*predicted.shape, len(labels)))
    rounds = [(i, f) for i, (_, fold) in enumerate(trials) for f in range(fold.max() + 1)]
    folds = ((names[trials[i][0]], groups, trials[i][1] == f) for i, f in rounds)
    warned: dict[str, type[Warning]] = {}
    # On tables of this size, the threads of linear algebra only get in each other's way.
    with threadpool_limits(1, "blas"):
        answers = _run(model, X, folds, len(rounds))
        progress = tqdm(answers, str(name), len(rounds), unit="fit", delay=1, leave=False)
        for (i, f), (guess, score, caught) in zip(rounds, progress, strict=True):
            held_out = trials[i][1] == f
            predicted[i, held_out] = order[np.searchsorted(names[order], guess)]
            scores[i, held_out] = np.nan if score is None else score[:, np.argsort(order)]
            warned |= caught
    for message, category in warned.items():  # once, not once a fold
        warnings.warn(f"{name}: {message}", category, stacklevel=3)
    return predicted, None if np.isnan(scores).any() else scores


def _run(model: Any, X: Any, folds: Iterator[Any], count: int) -> Iterator[Any]:
    """Yield each fold's answers, in the quickest way that the first fold shows to be safe."""
    first = next(folds)
    start, answer = process_time(), _one_fold(model, X, *first)
    seconds = process_time() - start
    if isinstance(X, pd.DataFrame) and X.shape[1] > 50:
        # scikit-learn checks a DataFrame column by column, which can take longer than the fit.
        with suppress(Exception):  # the model needs the columns' names
            start, again = process_time(), _one_fold(model, X.to_numpy(), *first)
            same_scores = answer[1] is None or np.allclose(answer[1], again[1])
            if same_scores and np.array_equal(answer[0], again[0]):
                X, seconds = X.to_numpy(), process_time() - start
    yield answer
    workers = min(cpu_count(), 8) if seconds * count > SECONDS_WORTH_SHARING else 1
    yield from Parallel(workers, return_as="generator")(
        delayed(_one_fold)(model, X, *fold) for fold in folds
    )


def _one_fold(model: Any, X: Any, y: np.ndarray, groups: np.ndarray, held_out: np.ndarray) -> Any:
    """Return the held-out rows' labels and scores, and the warnings that the model gave."""
    train, test = np.flatnonzero(~held_out), np.flatnonzero(held_out)
    with warnings.catch_warnings(record=True) as caught:
        fitted = fit(model, _safe_indexing(X, train), y[train], groups[train])
        labels, scores = _predict(fitted, _safe_indexing(X, test))
    return labels, scores, {str(warning.message): warning.category for warning in caught}


def _predict(fitted: Any, new: Any) -> tuple[np.ndarray, np.ndarray | None]:
    """Return labels and any scores, which have a column for each class in sorted order."""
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
    return fitted.predict(new), scores
