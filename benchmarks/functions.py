"""The other public functions, which have no peer: at the usual size, and at ten times it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import helpers
from benchmarks.timing import best_time
from helpers import datasets, explorers, imaging, plots
from helpers.exercises import practise


def _tasks(times: int, folder: Path) -> dict[str, Callable[[], Any]]:
    rng = np.random.default_rng(times)
    rows = 52_000 * times
    y, patient = rng.random(rows) < 0.006, rng.integers(856 * times, size=rows)
    score = rng.normal(2.0 * y)
    cohort: dict[str, Any] = {"actual": y, "patient": patient}
    cells = datasets.load_cell_features()
    copies = [cells.data * rng.normal(1, 0.05, cells.data.shape) for _ in range(times)]
    table = pd.concat([copy.assign(family=cells.target) for copy in copies])
    table.to_csv(saved := folder / f"{times}.csv", index=False)
    guesses = table["family"].mask(rng.random(len(table)) < 0.1, "monocyte")
    score_them = partial(
        helpers.evaluate_predictions, {"a": guesses}, actual=table["family"], groups=None
    )
    result = score_them()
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
        "`read_table`, 343 rows": lambda: helpers.read_table(saved),
        "`split_table`, 343 rows": lambda: helpers.split_table(table, target="family"),
        "`evaluate_predictions`, 343 rows": score_them,
        "`save_report`, 343 rows": lambda: helpers.save_report(result, folder / "report.html"),
        "`align_outlines`, 343 outlines": lambda: imaging.align_outlines(outlines),
        "`segment_nucleus`, 640 × 480 pixels (and nine times that)": lambda: (
            helpers.segment_nucleus(photograph)
        ),
        "`ConfusionMatrix.intervals`, 3 classes": cm.intervals,
        "`plots.confusion`, 3 classes": lambda: plots.confusion(cm)._repr_mimebundle_(),
    }


def rows() -> Iterator[list[str]]:
    yield ["function, at the usual size", "ms", "ms at ten times the size"]
    with TemporaryDirectory() as folder:
        usual, large = _tasks(1, Path(folder)), _tasks(10, Path(folder))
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
