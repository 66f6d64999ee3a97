from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import froc_area, froc_bootstrap, froc_curve, froc_intervals
from helpers.scoring.froc import draw_patients

TABLES = Path(__file__).parents[1] / "data" / "froc"  # expected.csv was computed in exact fractions
EXPECTED = pd.read_csv(TABLES / "expected.csv", index_col="file")["area"]


def columns(table):
    return {"actual": table["label"], "score": table["score"], "patient": table["patient"]}


def area_under(curve):
    """Integrate the curve's straight pieces over the window, one by one."""
    points = curve[["false_alarms_per_image", "sensitivity"]].to_numpy().tolist()
    points.append([points[-1][0] + 1, points[-1][1]])
    total = 0
    for (x0, y0), (x1, y1) in pairwise(points):
        left, right = max(x0, 0.2), min(x1, 0.3)
        if left < right:
            total += (right - left) * np.interp((left + right) / 2, [x0, x1], [y0, y1])
    return total


@pytest.mark.parametrize("name", EXPECTED.index)
def test_reference_areas(name):
    table = pd.read_csv(TABLES / name)
    area = froc_area(**columns(table))
    assert area == pytest.approx(EXPECTED[name], abs=1e-9)
    assert area_under(froc_curve(**columns(table))) == pytest.approx(EXPECTED[name], abs=1e-9)
    assert froc_area(**columns(table.sample(frac=1, random_state=0))) == area
    for labels in (table["label"] == 1, table["label"].clip(0).tolist()):
        assert (
            froc_area(actual=labels, score=table["score"], patient=table["patient"].astype(str))
            == area
        )


rows = st.tuples(
    st.booleans(), st.sampled_from([-np.inf, -1, 0, 0.5, 2, np.inf]), st.integers(0, 4)
)


@given(st.lists(rows, max_size=30), st.sampled_from([None, 3, 17]))
def test_area_is_that_of_the_curve_with_ties_and_infinities(rows, n_images):
    table = pd.DataFrame([(True, 0.5, 0), *rows], columns=["label", "score", "patient"])
    curve = froc_curve(**columns(table), n_images=n_images)
    assert len(curve) == table["score"].nunique() + 1
    assert froc_area(**columns(table), n_images=n_images) == pytest.approx(area_under(curve))
    pd.testing.assert_frame_equal(curve, froc_curve(**columns(table[::-1]), n_images=n_images))


@pytest.mark.parametrize("name", ["tied-scores.csv", "edges-off-grid.csv"])
def test_bootstrap_equals_rebuilding_each_resample(name):
    table = pd.read_csv(TABLES / name)
    patients = [rows for _, rows in table.groupby("patient")]
    ill = np.array([rows["label"].eq(1).any() for rows in patients])
    areas = froc_bootstrap(
        actual=table["label"],
        scores={"m": table["score"]},
        patient=table["patient"],
        resamples=4,
        seed=5,
    )
    for area, copies in zip(areas["m"], draw_patients(ill, 4, seed=5).T, strict=True):
        assert (copies.sum(), copies[ill].sum()) == (len(ill), ill.sum())
        drawn = np.repeat(np.arange(len(ill)), copies)
        resample = pd.concat([patients[p].assign(patient=n) for n, p in enumerate(drawn)])
        assert area == pytest.approx(froc_area(**columns(resample)))


def test_differences_are_paired():
    table = pd.read_csv(TABLES / "edges-off-grid.csv")
    scores = {"a": table["score"], "same": 2 * table["score"], "perfect": table["label"]}
    areas, differences = froc_intervals(
        actual=table["label"], scores=scores, patient=table["patient"]
    )
    area, low, high = areas.loc["a"]
    assert low < area < high
    same, below, above = differences.loc["same minus a"]
    assert below < same == 0 < above < (high - low) / 2
    gain, below, above = differences.loc["perfect minus a"]
    assert below < gain == pytest.approx(0.1 - area)
    assert gain < above


@pytest.mark.parametrize(("patients", "low"), [(1, 0), (5, 0.03934), (50, 0.09253)])
def test_a_perfect_score_is_only_as_sure_as_its_patients_are_many(patients, low):
    # Wilson's lower end for n of n is n / (n + t²); tables give t = 2.776 and 2.010.
    actual, patient = np.tile([1, 0, 0], patients), np.repeat(range(patients), 3)
    scores = {"perfect": actual, "also": 2 * actual}
    areas, differences = froc_intervals(actual=actual, scores=scores, patient=patient)
    assert areas.loc["perfect"].tolist() == pytest.approx([0.1, low, 0.1], abs=1e-5)
    assert differences["low"].item() < 0 < differences["high"].item()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"score": [1, np.nan, 3]}, "score has missing values"),
        ({"score": ["high", "low", "low"]}, "score must hold numbers"),
        ({"score": [1, 2]}, "lengths differ"),
        ({"patient": ["A", None, "B"]}, "patient has missing"),
        ({"patient": pd.Series(["A", "", "B"])}, "patient has missing"),
        ({"patient": np.array([1, np.nan, 2])}, "patient has missing"),
        ({"patient": [7, "7", 8]}, "mixes numbers and text"),
        ({"actual": [0, 0, 0]}, "no cancer patient"),
        ({"actual": [1, 0, -1]}, "actual must hold"),
        ({"actual": ["1", "0", "0"]}, "actual must hold"),
        ({"n_images": 0}, "positive"),
    ],
)
@pytest.mark.parametrize("function", [froc_area, froc_curve])
def test_bad_input(function, change, cause):
    with pytest.raises(ValueError, match=cause):
        function(**{"actual": [1, 0, 0], "score": [3, 2, 1], "patient": ["A", "A", "B"], **change})
