"""Chapters 5 to 7 with their settings changed, and their experiments."""

import re

import pytest
from student import Student

GRID = "[2, 3, 5, 7, 10, 15, 20, 30, 50, 100], range(1, 16)"


def row(shown, name):
    """Return a scoreboard's two accuracies, and the cells that it finds of each family."""
    line = next(line for line in shown.splitlines() if line.startswith(f"{name}  "))
    return [float(n) for n in re.findall(r"([\d.]+)(?:%| of)", line.removeprefix(name))]


def test_chapter_5_follows_d_and_k():
    student = Student("05", "cell-2", "cell-5")
    cells = ["cell-9", "cell-11", "cell-14", "cell-17", "cell-18", "cell-24", "cell-27"]
    shown = student.run(*cells, change={"10, 1\n": "10, 5\n", "range(100)": "range(3)"})
    assert "k-NN finds 0 of the monocytes (d = 10, k = 5)" in shown
    assert "k = 1" not in shown and "of 3 shuffles" in shown
    assert row(shown, "k-NN")[2:] == [264, 0, 26]  # as published
    assert "We know least about the lymphocytes" in shown
    with pytest.raises(AssertionError, match="d must be from 1 to 344"):
        student.run("cell-9", change={"10, 1\n": "400, 1\n"})
    with pytest.raises(AssertionError, match="only 309 axes"):
        student.run("cell-9", "cell-27", change={"10, 1\n": "344, 1\n"})


def test_experiments_of_chapter_5():
    student = Student("05", "cell-2", "cell-5", "cell-9")
    assert 40 < row(student.experiment(first=11, last=20), "PC11 to PC20, k = 1")[1] < 55
    assert 55 < row(student.experiment(first=2), "PC2 to PC10, k = 1")[1] < 65
    accuracy, balanced, *_ = row(student.experiment(scramble=True), "PC1 to PC10, k = 1")
    assert accuracy > 65 and balanced < 38
    with pytest.raises(ValueError, match="the lower first"):
        student.experiment(first=11)


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ("d=[3, 10, 344], k=7", ["d = 3, k = 7", "d = 10, k = 7", "d = 344, k = 7"]),
        ("d=[5, 20, 100], k=1", ["d = 5, k = 1", "d = 20, k = 1", "d = 100, k = 1"]),
        ("d=10, k=[1, 5]", ["d = 10, k = 1", "d = 10, k = 5"]),
    ],
)
def test_chapter_6_names_every_setting_and_its_matrix(settings, names):
    student = Student("06", "cell-1")
    board = student.run("cell-3", change={"d=[3, 10, 344], k=1": settings})
    assert len(board.splitlines()) == len(names) + 2
    for cell, name in [("cell-4", names[0]), ("cell-6", names[-1])]:
        caption, _, *lines = student.run(cell).splitlines()
        assert caption == name
        assert [int(line.split()[2 + n]) for n, line in enumerate(lines)] == row(board, name)[2:]


def test_the_folds_of_chapter_6_follow_their_settings():
    student, old = Student("06", "cell-1"), "10, 1, 30"
    shown = student.run("cell-16", change={old: "3, 7, 2", "[2, 3, 5, 10, 20]": "[4]"})
    assert shown.startswith("d = 3, k = 7, mean of 2 shuffles") and row(shown, "f = 4")
    with pytest.raises(AssertionError, match="one d and one k"):
        student.run("cell-16", change={old: "10, [1, 5], 2"})


def test_the_grid_of_chapter_6_follows_its_settings():
    student = Student("06", "cell-1")
    shown = student.run("cell-28", "cell-29", change={GRID: "[3, 10], 5"})
    assert "Of 2 settings, d = 10 with k = 5 does best" in shown
    with pytest.raises(AssertionError, match="Lower D"):
        student.run("cell-28", "cell-33", "cell-34", change={GRID: "[10, 344], 1"})


def test_experiments_of_chapter_6():
    student = Student("06", "cell-1")

    def best(**settings):
        shown = student.experiment(**settings)
        return {name: row(shown, name) for name in re.findall(r"d = \d+, k = \d+", shown)}

    assert next(iter(best(seed=1))) != next(iter(best(seed=2)))
    assert all(scores[1] > 33.4 for scores in best(scramble=True).values())
    assert all(scores[3] == 0 for scores in best(k=[15, 25, 45]).values())


@pytest.fixture(scope="module")
def remedies():
    change = {"range(5)": "range(1)", "small_k = 1": "small_k = 3"}
    return Student("07", "cell-2", "cell-7", "cell-18", change=change)


def test_chapter_7_follows_its_settings(remedies):
    cells = ["cell-9", "cell-12", "cell-14", "cell-19", "cell-22", "cell-23", "cell-26"]
    change = {"k = 15": "k = 5", "= 0.1": "= 0.9", "Classifier(30": "Classifier(2"}
    shown = remedies.run(*cells, change=change)
    assert shown.count("k = 5, d = 10, mean of 1 shuffles") == 3 and "15 neighbours" not in shown
    assert row(shown, "threshold 0.9")[3] == 0 and row(shown, "k-NN, k = 3")
    with pytest.raises(AssertionError, match="from 0 to 1"):
        remedies.run("cell-14", "cell-19", change={"= 0.1": "= 10"})


def test_experiments_of_chapter_7(remedies):
    remedies.run("cell-9", "cell-12", "cell-14")
    low, high = (row(remedies.experiment(threshold=t), f"threshold {t}") for t in (0.05, 0.2))
    assert low[3] > high[3] and low[2] < high[2] - 50
    cheap = remedies.experiment(lymphocyte=1)
    assert row(cheap, "lowest cost") == pytest.approx(row(cheap, "threshold 0.1"), abs=8)
    assert row(remedies.experiment(monocyte=1000), "lowest cost")[3] == low[3] < 21
