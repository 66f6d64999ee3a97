"""A quick version of benchmarks/coverage.py. With so few studies, the bounds allow for luck."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import ndtr

from benchmarks.coverage import Scenario
from helpers.scoring.estimates import estimates


def test_cross_validated_intervals_hold_without_padding():
    scenarios = [Scenario(12, 50, signal=False, unequal=False), Scenario(12, 50, True, True)]
    found = pd.concat(scenario.measure(15) for scenario in scenarios).groupby("metric").mean()
    assert found["held"].min() > 0.85
    assert (found["width"] / found["bootstrap"])[["recall", "balanced accuracy"]].max() < 1.6


@pytest.mark.parametrize(("groups", "rows"), [(12, 50), (24, 20), (72, 15), (200, 1)])
@pytest.mark.parametrize(("skill", "unequal"), [(0, False), (1, True)])
def test_a_fixed_classifiers_intervals_hold(groups, rows, skill, unequal):
    rng = np.random.default_rng(groups)
    truth, held = ndtr(skill / 2**0.5), []
    for _ in range(300):
        sizes = rng.integers(1, 2 * rows, groups) if unequal else rows
        group = np.repeat(range(groups), sizes)
        right = skill + rng.normal(size=groups)[group] + rng.normal(size=len(group)) > 0
        y = group % 2
        found = estimates(y, group, np.where(right, y, 1 - y)[None], None, [0, 1])
        ends = [found[metric].interval() for metric in ("recall of 1", "balanced accuracy")]
        held.append([low <= truth <= high for low, high in ends])
    assert np.mean(held, axis=0).min() >= 0.9
