from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from student import Student

READ, MODEL = ("cell-5", "cell-7"), ("cell-9", "cell-11")
SCORE = ("plain", "cell-13", "differences", "cell-16", "cell-15")
QUICK = {"groups=groups)\nreport": "groups=groups, shuffles=1, folds=3)\nreport"}


def write_mice(name, first=0):
    rng = np.random.default_rng(first)
    mouse = np.repeat(range(first, first + 12), 4)
    table = pd.DataFrame({"mouse": [f"M{n}" for n in mouse], "dose": mouse % 2 / 2})
    table["Diameter (µm)"] = rng.normal(size=48) + 3 * table["dose"]
    table["stain"] = rng.choice(["pale", "dark"], 48)
    table.loc[3, ["Diameter (µm)", "stain"]] = None
    table.to_csv(name, sep=";", decimal=",", index=False)


def own(path):
    return {"PATH = None": f"PATH = {path!r}", '= "family"': '= "dose"', '= "cell"': '= "mouse"'}


def test_a_readers_file_becomes_a_report_and_a_second_file_a_test(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_mice("mice.csv")
    write_mice("later.csv", first=12)
    student = Student("11", "cell-1", *READ, *MODEL, change=own("mice.csv"))
    shown = student.run(*SCORE, "save", change=QUICK)
    assert "mice.csv, with 95% intervals" in shown
    assert "48 rows in 2 classes, from 12 groups" in Path("report.html").read_text("utf-8")
    student.run("test-set", change={"TEST_PATH = None": "TEST_PATH = 'later.csv'"})
    assert student.names["tested"].summary.loc[("logistic", "accuracy"), "value"] > 0.6
    with pytest.raises(ValueError, match="is in both tables"):
        student.run("test-set", change={"TEST_PATH = None": "TEST_PATH = 'mice.csv'"})


@pytest.fixture(scope="module")
def student():
    return Student("11", "cell-1", *READ, *MODEL, "cell-13", change=QUICK)


@pytest.mark.parametrize("change", [own("no such file.csv"), {'= "family"': '= "famly"'}])
def test_after_a_failed_read_nothing_is_scored(student, change):
    with student.aside():
        with pytest.raises((OSError, ValueError)):
            student.run(*READ, change=change)
        for cell in ["cell-13", "differences", "cell-16", "save", "try-it"]:
            with pytest.raises((ValueError, TypeError), match=r"mend"):
                student.run(cell)


def test_selecting_on_accuracy_loses_monocytes(student):
    def monocytes(call):
        shown = student.run("try-it", change={"\nexperiment()": f"\n{call}"})
        return float(shown.split("monocyte")[1].split("%")[0])

    balanced = monocytes("experiment(seed=1)")
    assert monocytes("experiment(scoring='accuracy')") < balanced - 10
