"""The protocol of *Biological Modeling*, for the exercises and the explorer that repeat it."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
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
