import io

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine

from helpers import split_table

ROWS = np.arange(120)
MOUSE = ROWS // 10
UNEVEN = np.repeat(range(9), [8, 20, 12, 9, 11, 25, 5, 14, 16])
KIND = np.where(MOUSE < 6, "control", "treated")


def noise(**columns):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(120, 3))).add_prefix("x")
    return table.assign(**{"kind": KIND, **columns}).sample(frac=1, random_state=0)


def test_features_come_out_as_floats_or_text():
    table = pd.DataFrame(
        {
            "kind": [0, 0, 0.5, 0.5, 2, 2],
            "mass": ["1.1", "1.10", "NA", "007", "?", None],
            "site": ["north", None, "None", "?", "north", "south"],
            "fed": [True, False] * 3,
            "cage": list("pqpqpq"),
        }
    )
    mine = split_table(table, target="kind", group="cage")
    assert mine.target.tolist() == ["0", "0", "0.5", "0.5", "2", "2"]
    np.testing.assert_array_equal(mine.data["mass"], [1.1, 1.1, np.nan, 7, np.nan, np.nan])
    assert mine.data["site"].tolist() == ["north", "missing", "None", "missing", "north", "south"]
    assert (mine.data["fed"].sum(), mine.groups.tolist(), mine.most_folds) == (3, [0, 1] * 3, 2)


LEAKS = {
    "mouse names": ([f"M{n}" for n in MOUSE], "make it the group"),
    "mouse numbers": (MOUSE + 301, "make it the group"),
    "a mouse's weight": (np.random.default_rng(1).normal(25, 3, 12)[MOUSE], "make it the group"),
    "ear tags": (np.array([12, 15, 31, 40, 47, 66, 68, 81, 95])[UNEVEN], "make it the group"),
    "weights that differ by class": (
        np.array([20.1, 21.7, 22, 23.9, 24.6, 27.3, 28.1, 30.8, 31])[UNEVEN],
        "make it the group",
    ),
    "ages that two mice share": (
        np.array([30, 32, 34, 36, 38, 40, 31, 33, 35, 37, 39, 40])[MOUSE],
        "make it the group",
    ),
    "pairs": ([f"M{n}" for n in ROWS // 2], "make it the group"),
    "row numbers": (ROWS, "row number"),
    "accession numbers": (20_000 + ROWS + ROWS // 3, "row number"),
    "row numbers with a slip": (np.where(ROWS == 5, np.nan, ROWS.clip(1)), "row number"),
    "litter and pup": (MOUSE // 3 + MOUSE % 3 / 10, "make it the group"),
    "a copy with gaps": (np.where(ROWS % 5, KIND, ""), "follows from the class"),
    "names": ([f"S{n}" for n in ROWS], "an ID"),
    "a copy": (KIND, "follows from the class"),
    "a recoded copy with a slip": ((KIND == "treated") ^ (ROWS == 5), "follows from the class"),
    "measured in one class": (np.where(MOUSE < 6, np.nan, np.sin(ROWS)), "only gaps"),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_is_refused_whatever_its_name_and_order(leak):
    values, cause = LEAKS[leak]
    with pytest.raises(ValueError, match=f"'size' .*{cause}"):
        split_table(noise(size=values), target="kind")
    assert "size" in split_table(noise(size=values), target="kind", trust=["size"]).data


def test_a_copy_of_the_class_is_refused_however_small_the_table():
    table = pd.DataFrame({"kind": ["ill", "ill", "well", "well"], "x": [1, 3, 2, 4]})
    with pytest.raises(ValueError, match="'again' follows from the class"):
        split_table(table.assign(again=table["kind"].str.upper()), target="kind")
    assert "sex" in split_table(table.assign(sex=list("ffmm")), target="kind").data
    with pytest.raises(ValueError, match="'again' follows from the class"):
        split_table(pd.DataFrame({"kind": [0, 1] * 4, "again": [0, 1] * 4}), target="kind")


def test_a_table_pasted_in_twice_is_refused():
    with pytest.raises(ValueError, match="Are they repeats"):
        split_table(pd.concat([noise().round(2)] * 2), target="kind")


def test_a_dilution_series_that_separates_the_classes_passes():
    titre = 2.0 ** np.array([1, 2, 3, 4, 5, 7, 8, 9, 10])[UNEVEN]
    assert split_table(noise(titre=titre), target="kind").alone.index[0] == "titre"


def test_a_part_of_the_class_and_a_wider_group_are_leaks():
    table = noise(kind=MOUSE // 3, genotype=KIND, mouse=MOUSE)
    with pytest.raises(ValueError, match="'genotype' follows from the class"):
        split_table(table, target="kind", group="mouse")
    with pytest.raises(ValueError, match="'cage' gives the class away"):
        split_table(noise(cage=ROWS // 12, mouse=ROWS // 3), target="kind", group="mouse")


def test_what_is_constant_in_a_group_is_no_leak_once_it_is_the_group():
    table = noise(mouse=MOUSE, age=(MOUSE * 7) % 12 + 20)
    assert split_table(table, target="kind", group="mouse").alone.max().item() < 0.7


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer, load_digits])
def test_honest_tables_pass(load):
    table = load(as_frame=True).frame
    for rows in [table, table[table["target"] < 2], (table * 10).round()]:
        assert len(split_table(rows, target="target").data) == len(rows)


def test_the_strongest_columns_come_first():
    alone = split_table(load_iris(as_frame=True).frame, target="target").alone["balanced accuracy"]
    assert all("petal" in name for name in alone.index[:2])
    assert alone.iloc[1] > 0.9 > 0.8 > alone.iloc[2]


def test_a_sorted_age_passes_even_when_it_predicts():
    table = noise().sort_index()[30:90].assign(age=range(20, 80), lipid_id=np.sin(ROWS[:60]))
    assert split_table(table, target="kind").alone.index[0] == "age"


def test_a_marker_that_is_absent_in_half_the_controls_passes():
    table = noise(marker=np.where(MOUSE < 4, 0, np.abs(np.sin(ROWS))))
    assert split_table(table, target="kind").alone.index[0] == "marker"


def test_thousands_of_columns_of_noise_pass():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(rng.integers(2, 60, 2_000), size=(16, 2_000)))
    assert split_table(table.assign(kind=["a", "b"] * 8), target="kind").data.shape == (16, 2_000)


@pytest.mark.parametrize("role", ["target", "group"])
@pytest.mark.parametrize(
    ("odd", "cause"),
    [
        ("No 1", "look like one name"),
        ("no  1", "look like one name"),
        ("no 1\u200b", "look like one name"),
        ("no 1 ", "look like one name"),
        ("?", "missing values in 2 of 8"),
        (" ", "missing values in 2 of 8"),
        (None, "missing values in 2 of 8"),
    ],
)
def test_a_slip_is_not_a_class_or_a_group(role, odd, cause):
    table = pd.DataFrame({"x": ROWS[:8], "kind": ["a", "b"] * 4, "c": ["no 1"] * 6 + [odd] * 2})
    with pytest.raises(ValueError, match=f"'c'.*{cause}"):
        split_table(table, **{"target": "kind", role: "c"})


def test_na_is_not_a_mouse():
    with pytest.raises(ValueError, match="'mouse' holds 'NA'"):
        split_table(noise(mouse=np.where(MOUSE, MOUSE, "NA")), target="kind", group="mouse")


def test_a_group_that_groups_nothing():
    table = noise(MouseID=[f"{n // 10}_{n % 10}" for n in ROWS])
    with pytest.raises(ValueError, match="'MouseID' is different in every row"):
        split_table(table, target="kind", group="MouseID")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Kind,x\na,1\na,2\nb,3\nb,4", r"no column 'kind'.*\['Kind'"),
        ('kind,x\na,"1,5"\na,"2,5"\nb,3\nb,4', "'x' looks numeric.*'1,5'"),
        ("kind,x\na,1\na,n.d.\nb,3\nb,4", "'x' looks numeric.*'n.d.'"),
        ("kind,x\na,1 mm\na,2 mm\nb,1 mm\nb,2 mm", "'x' looks numeric.*'1 mm'"),
        ("kind,x\na,f\na,F\nb,m\nb,m", "'f' and 'F'"),
        ("kind,x\na,1\na,inf\nb,3\nb,4", "infinite"),
        ("kind,x,y\na,1,\na,2,\nb,3,\nb,4,", "'y' is empty"),
        ("kind,x\na,1\na,2\nb,3", "Class 'b' is in only one row"),
        ("kind,x\na,1\na,2", "one class only"),
        ("kind,x\n0.5,1\n1.5,2", "score"),
        ("kind\na\na\nb\nb", "No column is left"),
    ],
    ids=range(11),
)
def test_faults_are_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        split_table(pd.read_csv(io.StringIO(text)), target="kind")
