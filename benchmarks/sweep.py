"""A grid of d and k, with PCA and scaling inside ten folds."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.decomposition import PCA
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from benchmarks.timing import Comparison, best_time
from helpers import datasets, sweep_knn


def _compare(X: np.ndarray, y: np.ndarray, d: list[int], k: list[int], target: float) -> Comparison:
    cv = StratifiedKFold(10, shuffle=True, random_state=0)
    steps: list[Any] = [PCA(max(d), svd_solver="full"), MinMaxScaler()]
    ours, table = best_time(
        partial(sweep_knn, X, y, d=d, k=k, cv=cv, prepare=make_pipeline(*steps))
    )
    grid = {"pca__n_components": d, "kneighborsclassifier__n_neighbors": k}
    search = GridSearchCV(
        make_pipeline(*steps, KNeighborsClassifier()), grid, cv=cv, n_jobs=2, refit=False
    )
    theirs, _ = best_time(partial(search.fit, X, y), repeats=1)
    sizes = [len(test) for _, test in cv.split(X, y)]
    pooled = np.average([search.cv_results_[f"split{n}_test_score"] for n in range(10)], 0, sizes)
    np.testing.assert_allclose(table.sort_values(["k", "d"])["accuracy"], pooled)
    task = f"`sweep_knn`, {len(d)} × {len(k)} grid, {len(X):,} rows"
    return Comparison(task, "`GridSearchCV(n_jobs=2)`", ours, theirs, target)


def comparisons() -> Iterator[Comparison]:
    cells = datasets.load_shape_space()
    X, y = cells.data.to_numpy(), cells.target.to_numpy()
    yield _compare(X, y, [2, 3, 5, 7, 10, 15, 20, 30, 50, 100], list(range(1, 16)), 60)
    noise = np.random.default_rng(0).normal(size=(10 * len(X), X.shape[1])) * X.std(axis=0) / 2
    yield _compare(
        np.tile(X, (10, 1)) + noise, np.tile(y, 10), [3, 10, 20, 50, 100], [1, 3, 5, 9, 15], 10
    )
