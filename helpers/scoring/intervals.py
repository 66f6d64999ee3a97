"""95% intervals that count groups, not rows. The book's coverage page tests them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit


@dataclass
class Estimate:
    """A score between `least` and 1, and the evidence behind it.

    `pull` is how far the score falls when each group is left out: the jackknife. `groups` and
    `rows` count those that bear on the score, such as the ones that hold a class, for its recall.
    """

    value: float
    pull: np.ndarray
    groups: float
    rows: float
    least: float = 0

    def __sub__(self, other: "Estimate") -> "Estimate":
        """Return the paired difference: what a group does to both scores cancels."""
        groups, rows = min(self.groups, other.groups), min(self.rows, other.rows)
        return Estimate(
            self.value - other.value, self.pull - other.pull, groups, rows, self.least - 1
        )


def average(parts: list[Estimate], like: Estimate | None = None) -> Estimate:
    """Return the plain mean of several estimates. The one with the least evidence counts most."""
    value, pull = np.mean([x.value for x in parts]), np.mean([x.pull for x in parts], axis=0)
    groups, rows = len(parts) ** 2 / np.sum([(1 / x.groups, 1 / x.rows) for x in parts], axis=0)
    if like:
        groups, rows = like.groups, like.rows
    return Estimate(float(value), pull, min(groups, len(pull)), rows)


def interval(estimate: Estimate, inflation: float = 1) -> tuple[float, float]:
    """Return Wilson's interval for as many independent cases as the groups are worth."""
    e = estimate
    most = max(1, -e.least)
    if np.isnan(e.value):
        return np.nan, np.nan
    if not np.isfinite(e.pull).all() or e.groups <= 1:
        return e.least, most
    span = most - e.least
    p = (e.value - e.least) / span
    variance = inflation * (e.pull**2).sum() * (1 - 1 / e.groups)
    cases = min(e.rows, e.groups * (1 + e.rows * np.abs(e.pull).sum()))
    n = (p * (1 - p) + 1 / cases) / (variance / span**2 + 1 / cases**2)
    t = stdtrit(max(e.groups - 1, 1), 0.975)
    centre = (n * p + t**2 / 2) / (n + t**2)
    reach = t * np.sqrt(n * p * (1 - p) + t**2 / 4) / (n + t**2)
    return e.least + span * (centre - reach), e.least + span * (centre + reach)
