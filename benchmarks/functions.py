"""The other public functions, which have no peer: at the usual size, and at ten times it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

import helpers
from benchmarks.timing import best_time
from helpers import datasets, explorers, imaging, plots
from helpers.exercises import practise


def _tasks(times: int) -> dict[str, Callable[[], Any]]:
    rng = np.random.default_rng(times)
    rows = 52_000 * times
    y, patient = rng.random(rows) < 0.006, rng.integers(856 * times, size=rows)
    score = rng.normal(2.0 * y)
    cohort: dict[str, Any] = {"actual": y, "patient": patient}
    cells = datasets.load_cell_features()
    table = pd.concat([cells.data.assign(family=cells.target)] * times)
    outlines = np.tile(cells.outlines, (times, 1, 1))
    photograph = (
        imaging.read_image(datasets.fetch_bccd().images.iloc[7])
        .repeat(round(times**0.5), 0)
        .repeat(round(times**0.5), 1)
    )
    cm = helpers.ConfusionMatrix(rng.integers(1, 99, (3 * times, 3 * times)))
    return {
        "`froc_curve`, 52,000 rows": lambda: helpers.froc_curve(score=score, **cohort),
        "`froc_intervals`, 52,000 rows": lambda: helpers.froc_intervals(
            scores={"a": score}, **cohort
        ),
        "`explorers.threshold`, 52,000 rows": lambda: explorers.threshold(
            actual=y, score=score, labels=("a", "b"), caption=""
        )._repr_html_(),
        "`split_table`, 343 rows": lambda: helpers.split_table(table, target="family"),
        "`align_outlines`, 343 outlines": lambda: imaging.align_outlines(outlines),
        "`segment_nucleus`, 640 × 480 pixels (and nine times that)": lambda: (
            helpers.segment_nucleus(photograph)
        ),
        "`ConfusionMatrix.intervals`, 3 classes": cm.intervals,
        "`plots.confusion`, 3 classes": lambda: plots.confusion(cm)._repr_mimebundle_(),
    }


def rows() -> Iterator[list[str]]:
    yield ["function, at the usual size", "ms", "ms at ten times the size"]
    usual, large = _tasks(1), _tasks(10)
    for name in usual:
        yield [name, *(f"{1000 * best_time(tasks[name])[0]:,.1f}" for tasks in (usual, large))]
    fixed: dict[str, Callable[[], Any]] = {
        "`simulate_kdd`": datasets.simulate_kdd,
        "`load_cell_features`": datasets.load_cell_features,
        "`fetch_bccd`, already downloaded": datasets.fetch_bccd,
        "`explorers.d_k_f`": lambda: explorers.d_k_f()._repr_html_(),
        "`practise`": lambda: practise()._repr_html_(),
    }
    for name, task in fixed.items():
        yield [name, f"{1000 * best_time(task)[0]:,.1f}", "one size only"]
