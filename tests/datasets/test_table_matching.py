import numpy as np
import pandas as pd
import pytest

from helpers import split_table

MOUSE = np.arange(80) // 4
TABLE = pd.DataFrame(
    {
        "mouse": [f"M{n}" for n in MOUSE],
        "kind": np.where(MOUSE % 2, "ill", "well"),
        "sex": np.where(MOUSE % 4 < 2, "f", "m"),
        "mass": np.random.default_rng(0).normal(size=80),
    }
)
OLD, NEW = TABLE[:60], TABLE[60:]


def split_test(new, old=OLD, group="mouse"):
    ignore = [] if group else ["mouse"]
    training = split_table(old, target="kind", group=group, ignore=ignore)
    return split_table(new, target="kind", group=group, training=training)


def test_columns_follow_the_training_table():
    test = split_test(NEW.iloc[:, ::-1].assign(note=[f"n{n}" for n in range(20)]))
    assert test.data.to_dict("list") == NEW[["sex", "mass"]].to_dict("list")
    assert test.target.tolist() == NEW["kind"].tolist()
    assert test.groups.tolist() == (MOUSE[60:] - 15).tolist()


def test_a_test_table_may_be_small_and_full_of_gaps():
    test = split_test(NEW[:8:4].assign(sex=np.nan, mass=np.nan))
    assert test.data["sex"].tolist() == ["missing"] * 2
    assert test.data["mass"].isna().all()


def test_doses_keep_their_names_where_the_fraction_is_absent():
    old = OLD.assign(kind=np.array([0, 0.5, 2])[MOUSE[:60] % 3])
    assert set(split_test(NEW.assign(kind=MOUSE[60:] % 2 * 2), old).target) == {"0", "2"}


def test_rows_may_match_by_chance():
    assert len(split_test(NEW.round(), OLD.round()).data) == 20


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        (NEW.replace("M15", "m1"), "Group 'm1' is in both"),
        (NEW.replace("well", "control"), "'control' is not one of the training classes"),
        (NEW.replace("f", "F"), "'f' and 'F'"),
        (NEW.replace({"f": "female", "m": "male"}), "'sex' holds .*female"),
        (NEW.assign(sex=1), "'sex' holds"),
        (NEW.assign(mass="heavy"), "'mass' holds .*heavy"),
        (NEW.drop(columns="mouse"), "no column 'mouse'"),
        (NEW.drop(columns="mass"), "no column 'mass'"),
    ],
)
def test_differences_are_named(new, cause):
    with pytest.raises(ValueError, match=cause):
        split_test(new)


def test_the_training_rows_are_no_test():
    with pytest.raises(ValueError, match="15 test rows are also in the training table"):
        split_test(TABLE[::4], TABLE[:60:4], group=None)
