"""95% intervals that count groups, not rows. The book's coverage page explains and tests them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit


@dataclass
class Estimate:
    """A score between `least` and `most`, and the evidence behind it.

    `pull` is how far the score falls when each group is left out: the jackknife. `groups` counts
    those that bear on the score: for a recall, those that hold the class. `cases` is how many
    independent cases to assume if the groups do not differ at all, as in a perfect score.
    """

    value: float
    pull: np.ndarray
    groups: float
    cases: float
    least: float = 0
    most: float = 1

    def __sub__(self, other: "Estimate") -> "Estimate":
        """Return the paired difference: what a group does to both scores cancels."""
        span = self.most - self.least
        groups, cases = min(self.groups, other.groups), max(self.cases, other.cases)
        return Estimate(
            self.value - other.value, self.pull - other.pull, groups, cases, -span, span
        )

    def interval(self, *, cross_validated: bool = False) -> tuple[float, float]:
        """Return Wilson's interval for as many independent cases as the groups are worth."""
        if np.isnan(self.value):
            return np.nan, np.nan
        if self.groups <= 1 or not np.isfinite(self.pull).all():
            return self.least, self.most  # one group cannot show how groups differ
        span = self.most - self.least
        p = np.clip((self.value - self.least) / span, 0, 1)
        t = stdtrit(max(self.groups - 1, 1), 0.975)
        variance = (self.pull**2).sum() * (1 - 1 / self.groups) / span**2
        if cross_validated:
            # Each group trains the models that score the others, so errors are correlated. On
            # noise that can double the variance. With few groups, t already allows for much of it.
            variance *= max(1.2, 1.9 - 6.5 / len(self.pull))
        # p(1 - p) / variance, with half a case added so that it is `cases` for a perfect score.
        n = (p * (1 - p) + 0.5 / self.cases) / (variance + 0.5 / self.cases**2)
        centre = (n * p + t**2 / 2) / (n + t**2)
        reach = t * np.sqrt(n * p * (1 - p) + t**2 / 4) / (n + t**2)
        low, high = (self.least + span * np.array([centre - reach, centre + reach])).round(12)
        return min(low, self.value), max(high, self.value)


def ratio(top: np.ndarray, bottom: np.ndarray) -> Estimate:
    """Return the sum of `top` over the sum of `bottom`. Each has a count for each group."""
    rows, groups = bottom.sum(), np.minimum(bottom, 1).sum()
    value = np.clip(top.sum() / rows, 0, 1)
    pull = (top - value * bottom) / (rows - bottom)
    # Only rows that depart from the overall score can show that a group is more than one case.
    departures = rows * np.abs(pull).sum()
    return Estimate(value, pull, groups, cases=min(rows, groups * (1 + departures)))


def average(parts: list[Estimate]) -> Estimate:
    """Return the plain mean of several estimates. It is little surer than the least sure."""
    value, pull = np.mean([x.value for x in parts]), np.mean([x.pull for x in parts], axis=0)
    groups, cases = len(parts) ** 2 / (1 / np.array([(x.groups, x.cases) for x in parts])).sum(0)
    return Estimate(float(value), pull, min(groups, len(pull)), cases)
