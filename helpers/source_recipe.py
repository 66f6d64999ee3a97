"""The protocol of *Biological Modeling*, for the exercises and the explorers that repeat it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from sklearn.model_selection import PredefinedSplit
from sklearn.preprocessing import minmax_scale
from sklearn.utils import Bunch

from helpers.scoring.sweep import sweep_knn


def sweep(
    data: Bunch, *, d: int | Iterable[int], k: int | Iterable[int], cv: Any = None
) -> pd.DataFrame:
    """Rescale each column over all rows, then run k-NN: on the published folds, unless told."""
    cv = PredefinedSplit(data.folds) if cv is None else cv
    return sweep_knn(minmax_scale(data.data), data.target, d=d, k=k, cv=cv)


def nearest(data: Bunch, *, d: int) -> np.ndarray:
    """For each row, list the rows from the nearest on, with those of its own fold last."""
    scaled, folds = minmax_scale(data.data.iloc[:, :d]), data.folds.to_numpy()
    distances = np.where(folds[:, None] == folds, np.inf, cdist(scaled, scaled))
    return distances.argsort(axis=1, kind="stable")
