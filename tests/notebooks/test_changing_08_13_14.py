"""Chapter 8 and the labs on photographs follow their settings, and their experiments work."""

import re

import pytest
from student import Student

FEWER_SHUFFLES = {"in range(10)": "in range(2)"}
TWO_FEATURES = ["nucleus_area", "cytoplasm_blueness"]


def last_row(shown):
    """The percentages in the last row of a table."""
    return [float(number) for number in re.findall(r"([\d.]+)%", shown.splitlines()[-1])]


@pytest.fixture(scope="module")
def chapter():
    return Student("08", "cell-1", "cell-4", "cell-6", "cell-10", "cell-12", change=FEWER_SHUFFLES)


def test_the_ladder_is_captioned_with_its_settings(chapter):
    with chapter.aside():
        shown = chapter.run("cell-12", "cell-13", change={"K = 3": "K = 7"})
    assert "Mean of 2 shuffles, k = 7" in shown


def test_a_large_vote_and_useless_columns_both_cost_balanced_accuracy(chapter):
    plain = last_row(chapter.experiment(names=TWO_FEATURES))[1]
    assert last_row(chapter.experiment(names=TWO_FEATURES, k=25))[1] < plain
    assert last_row(chapter.experiment(names=TWO_FEATURES, noise=50))[1] < plain - 20
    assert "Give a list" in chapter.experiment(names=["lobs"])
    with pytest.raises(AssertionError, match="one k at a time"):
        chapter.experiment(names=TWO_FEATURES, k=[1, 5])


@pytest.mark.parametrize("change", [{"light": (1, 1, 0.7)}, {"light": (0.5,) * 3}, {"step": 8}])
def test_only_our_mask_survives_a_spoiled_photograph(bccd, change):
    student = Student("13", "cell-1", "cell-3", "cell-5")
    before, after = (
        [float(share) for share in re.findall(r"covers ([\d.]+)%", student.experiment(**settings))]
        for settings in ({}, change)
    )
    assert after[0] < before[0] / 2
    assert after[1] == pytest.approx(before[1], rel=0.1)


def test_the_portable_features_suffer_from_both_experiments():
    student = Student("14", "cell-1", "cell-12", "pooled", "cell-18")
    portable = last_row(student.experiment())[-1]
    sizes = ["relative_cell_size", "relative_nucleus_size"]
    assert last_row(student.experiment(drop=sizes))[-1] < portable
    assert last_row(student.experiment(add=["chromatin_grain"]))[-1] < portable - 5
    assert "Give lists" in student.experiment(add="lobes")
