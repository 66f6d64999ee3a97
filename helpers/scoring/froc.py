"""The free-response ROC curve: cancer patients found, against false alarms per image.

A cancer patient is found once the threshold reaches her best-scored malignant candidate. The curve
starts at the origin, has a point per distinct score, joins them by straight lines, and is flat
after the last. So each cancer patient adds a ramp to it: she is not found until the false alarms
that outscore her are spent, and is wholly found once those that tie with her are spent too.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from helpers.scoring.columns import column, factorize, refuse_missing, require_same_length
from helpers.scoring.intervals import Estimate
from helpers.scoring.labels import positives

WINDOW = (0.2, 0.3)
IMAGES_PER_PATIENT = 4


def froc_area(
    *, actual: ArrayLike, score: ArrayLike, patient: ArrayLike, n_images: float | None = None
) -> float:
    """Return the area under the FROC curve from 0.2 to 0.3 false alarms per image.

    The best possible area is 0.1. The order of the rows never matters.

    Parameters
    ----------
    actual
        Whether each candidate is malignant: 1 and -1, 1 and 0, or True and False.
    score
        Higher is more suspicious. Infinite scores are valid.
    patient
        Each candidate's patient ID, a number or a string.
    n_images
        The number of images examined. The default is four for each patient.

    Examples
    --------
    >>> area = froc_area(actual=[1, 0, 1, 0], score=[9, 7, 5, 3], patient=["A", "A", "B", "B"])
    >>> round(area, 3)
    0.1
    """
    cohort = _Cohort.check(actual, patient, n_images)
    best, benign = cohort.split(score)
    benign.sort()
    above = len(benign) - benign.searchsorted(best, side="right")
    with_ties = len(benign) - benign.searchsorted(best, side="left")
    return float(np.sort(_shares(above / cohort.images, with_ties / cohort.images)).mean())


def froc_curve(
    *, actual: ArrayLike, score: ArrayLike, patient: ArrayLike, n_images: float | None = None
) -> pd.DataFrame:
    """Return the curve's points: threshold, false_alarms_per_image and sensitivity.

    The first row is the origin, where nothing is flagged and the threshold is NaN. Each later row
    flags the candidates that score at least its threshold. Arguments are as for `froc_area`.

    Examples
    --------
    >>> curve = froc_curve(actual=[1, 0, 1], score=[9, 7, 5], patient=["A", "A", "B"])
    >>> curve["sensitivity"].tolist()
    [0.0, 0.5, 0.5, 1.0]
    """
    cohort = _Cohort.check(actual, patient, n_images)
    best, benign = cohort.split(score)
    thresholds = np.unique(np.asarray(score, dtype=float))[::-1]

    def flagged(scores: np.ndarray) -> np.ndarray:
        return np.append(0, len(scores) - np.sort(scores).searchsorted(thresholds))

    return pd.DataFrame(
        {
            "threshold": np.append(np.nan, thresholds),
            "false_alarms_per_image": flagged(benign) / cohort.images,
            "sensitivity": flagged(best) / len(best),
        }
    )


def froc_bootstrap(
    *,
    actual: ArrayLike,
    scores: Mapping[str, ArrayLike],
    patient: ArrayLike,
    n_images: float | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> pd.DataFrame:
    """Return the FROC area of each model (a column) in each resample of the patients (a row).

    Cancer patients and healthy patients are drawn separately, with replacement, so both keep their
    number. All models meet the same resamples, which makes their differences paired.
    """
    if not isinstance(scores, Mapping | pd.DataFrame):
        raise TypeError('Name each model\'s scores, as in scores={"my model": score}.')
    if resamples < 1 or len(scores) == 0:
        raise ValueError("The bootstrap needs at least one resample and one model's scores.")
    cohort = _Cohort.check(actual, patient, n_images)
    owner, ids = pd.factorize(cohort.patient, sort=True)
    ill = np.unique(owner[cohort.malignant])
    copies = draw_patients(np.isin(np.arange(len(ids)), ill), resamples, seed)
    areas = {}
    for name, score in scores.items():
        best, benign = cohort.split(score)
        # Count each patient's false alarms in the gaps between, and the ties with, the best scores.
        steps, step = np.unique(-best, return_inverse=True)
        gap = steps.searchsorted(-benign, "left") + steps.searchsorted(-benign, "right")
        alarms = csr_array(
            (np.ones(len(gap)), (gap, owner[~cohort.malignant])), (2 * len(steps) + 1, len(ids))
        )
        spent = (alarms @ copies).cumsum(axis=0) / cohort.images
        shares = _shares(spent[2 * step], spent[2 * step + 1])
        areas[name] = (shares * copies[ill]).sum(axis=0) / len(ill)
    return pd.DataFrame(areas)


def froc_intervals(
    *,
    actual: ArrayLike,
    scores: Mapping[str, ArrayLike],
    patient: ArrayLike,
    n_images: float | None = None,
    resamples: int = 1000,
    seed: int = 0,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return two tables: each model's FROC area, and each difference between two models.

    The columns low and high hold a 95% interval. It is Wilson's, for as many cases as the spread of
    `froc_bootstrap` is worth, so even a perfect score is only as sure as its patients are many.
    """
    cohort: dict[str, Any] = {"actual": actual, "patient": patient, "n_images": n_images}
    draws = froc_bootstrap(scores=scores, resamples=resamples, seed=seed, **cohort)
    checked = _Cohort.check(**cohort)
    n = len(pd.unique(checked.patient[checked.malignant]))
    # Scaled so that their squares add up as a jackknife's pulls would.
    pulls = (draws - draws.mean()) / resamples**0.5 * n / max(n - 1, 1)
    best = round(WINDOW[1] - WINDOW[0], 12)
    area = {
        name: Estimate(froc_area(score=score, **cohort), pulls[name].to_numpy(), n, n, most=best)
        for name, score in scores.items()
    }

    def table(heading: str, rows: dict[str, Estimate]) -> pd.DataFrame:
        values = [(row.value, *row.interval()) for row in rows.values()]
        return pd.DataFrame(values, index=list(rows), columns=[heading, "low", "high"])

    gains = {f"{b} minus {a}": area[b] - area[a] for a, b in combinations(area, 2)}
    return table("area", area), table("difference", gains)


def draw_patients(has_cancer: np.ndarray, resamples: int, seed: int) -> np.ndarray:
    """Return how often each patient (a row) is drawn into each resample (a column)."""
    rng = np.random.default_rng(seed)
    strata = [np.flatnonzero(has_cancer), np.flatnonzero(~has_cancer)]
    drawn = np.hstack([rng.choice(rows, (resamples, len(rows))) for rows in strata])
    return np.array([np.bincount(row, minlength=len(has_cancer)) for row in drawn]).T.copy()


def _shares(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Return the area, inside the window, of ramps that rise from 0 at start to 1 at end."""
    left, right = start.clip(*WINDOW), end.clip(*WINDOW)
    height = ((left + right) / 2 - start) / np.where(end > start, end - start, 1)
    return (right - left) * height + WINDOW[1] - right


@dataclass
class _Cohort:
    """Checked labels and patient IDs."""

    malignant: np.ndarray
    patient: Any
    images: float

    @classmethod
    def check(cls, actual: ArrayLike, patient: ArrayLike, n_images: float | None) -> "_Cohort":
        malignant, ids = positives(actual, "actual"), column(patient, "patient")
        require_same_length(actual=malignant, patient=ids)
        if not malignant.any():
            raise ValueError("There is no cancer patient: actual has no malignant candidate.")
        _, distinct = factorize(ids, "patient")
        if len({issubclass(kind, str) for kind in set(map(type, distinct))}) > 1:
            raise ValueError('patient mixes numbers and text, so 7 and "7" would be two people.')
        if n_images is None:
            n_images = IMAGES_PER_PATIENT * len(distinct)
        if not (isinstance(n_images, Real) and 0 < n_images < np.inf):
            raise ValueError(f"n_images must be a positive number, not {n_images!r}.")
        return cls(malignant, ids, n_images)

    def split(self, score: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Return each cancer patient's best malignant score (by ID), and all benign scores."""
        values = column(score, "score")
        require_same_length(actual=self.malignant, score=values)
        refuse_missing(pd.isna(values), "score")
        try:
            values = np.asarray(values, dtype=float)
        except ValueError as error:
            raise ValueError(f"score must hold numbers ({error}).") from None
        owner, ids = pd.factorize(self.patient[self.malignant], sort=True)
        best = np.full(len(ids), -np.inf)
        np.maximum.at(best, owner, values[self.malignant])
        return best, values[~self.malignant]
