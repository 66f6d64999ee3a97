"""From labels to the full table of metrics."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pycm
from sklearn.metrics import classification_report

from benchmarks.timing import Comparison, best_time
from helpers import ConfusionMatrix


def _ours(actual: Any, predicted: Any) -> pd.DataFrame:
    return ConfusionMatrix.from_predictions(actual=actual, predicted=predicted).table()


def comparisons() -> Iterator[Comparison]:
    rng = np.random.default_rng(0)
    names = ["granulocyte", "lymphocyte", "monocyte"]
    for size, repeats in [(345, 200), (1_000_000, 2)]:
        actual = rng.choice(names, size, p=[0.84, 0.1, 0.06])
        predicted = np.where(rng.random(size) < 0.8, actual, rng.choice(names, size))
        for kind, pair in [
            ("lists", (actual.tolist(), predicted.tolist())),
            ("arrays", (actual, predicted)),
        ]:
            ours, table = best_time(partial(_ours, *pair), repeats)
            theirs, matrix = best_time(partial(pycm.ConfusionMatrix, *pair), repeats)
            other, report = best_time(
                partial(classification_report, *pair, output_dict=True), repeats
            )
            for name in names:
                expected = [matrix.TPR[name], matrix.TNR[name], matrix.PPV[name]]
                np.testing.assert_allclose(table.loc[name].iloc[1:], expected)
                np.testing.assert_allclose(table.loc[name, "recall"], report[name]["recall"])
            peer = "PyCM" if theirs < other else "`classification_report`"
            yield Comparison(
                f"Metrics table, {size:,} string labels in {kind}",
                peer,
                ours,
                min(theirs, other),
                2,
            )
