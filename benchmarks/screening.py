"""FROC areas and their bootstrap, on simulated data."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.metrics import roc_curve

from benchmarks.timing import Comparison, best_time
from helpers import datasets, froc_area, froc_bootstrap, froc_curve
from helpers.scoring.froc import WINDOW, draw_patients


def _area(y: np.ndarray, score: np.ndarray, patient: np.ndarray) -> Comparison:
    ours, area = best_time(partial(froc_area, actual=y, score=score, patient=patient), 10)
    theirs, _ = best_time(partial(roc_curve, y, score), 10)
    curve = froc_curve(actual=y, score=score, patient=patient)
    heights = np.interp(
        np.linspace(*WINDOW, 10_001), curve["false_alarms_per_image"], curve["sensitivity"]
    )
    np.testing.assert_allclose(area, heights.mean() / 10, atol=1e-5)
    return Comparison(f"`froc_area`, {len(y):,} rows", "`roc_curve`", ours, theirs, 4)


def _bootstrap(y: np.ndarray, score: np.ndarray, patient: np.ndarray) -> Comparison:
    def loop() -> list[float]:
        rows = [np.flatnonzero(patient == one) for one in np.unique(patient)]
        areas = []
        for copies in draw_patients(np.array([y[own].any() for own in rows]), 1000, seed=0).T:
            drawn = [rows[one] for one in np.repeat(np.arange(len(rows)), copies)]
            ids = np.repeat(np.arange(len(drawn)), [len(own) for own in drawn])
            picked = np.concatenate(drawn)
            areas.append(froc_area(actual=y[picked], score=score[picked], patient=ids))
        return areas

    ours, areas = best_time(partial(froc_bootstrap, actual=y, scores={"a": score}, patient=patient))
    theirs, expected = best_time(loop, 1)
    np.testing.assert_allclose(areas["a"], expected)
    return Comparison(
        f"1,000 bootstrap resamples, {len(y):,} rows", "a loop over `froc_area`", ours, theirs, 10
    )


def comparisons() -> Iterator[Comparison]:
    kdd = datasets.simulate_kdd(seed=1)
    y, patient = kdd.target.to_numpy(), kdd.groups.to_numpy()
    rng = np.random.default_rng(0)
    score = rng.normal(2.0 * y)
    yield _area(y, score, patient)
    many = np.tile(y, 10)
    yield _area(many, rng.normal(2.0 * many), np.concatenate([10 * patient + n for n in range(10)]))
    yield _bootstrap(y, score, patient)
