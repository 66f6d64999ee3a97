"""The template chapter's own cells, run on the kinds of table that a class brings."""

import io

import numpy as np
import pandas as pd
import pytest

from helpers import split_table
from tools.notebooks import ROOT, read


def make_table(classes, size=8):
    rng = np.random.default_rng(0)
    code = np.repeat(np.arange(classes), size)
    return pd.DataFrame(
        {"kind": [f"class {n}" for n in code], "mass": 10 * code + rng.normal(size=len(code))}
    )


def run_chapter(table, group=None):
    names = {"table": table, "TARGET": "kind", "GROUP": group, "IGNORE": []}
    for cell in read(ROOT / "notebooks" / "11_evaluate_your_classifier.ipynb").cells:
        if cell.cell_type == "code" and "TARGET =" not in cell.source:
            exec(cell.source, names)
    assert all(cm.counts.sum(axis=None) == len(table) for cm in names["runs"])
    return names


@pytest.mark.parametrize("classes", [2, 12])
def test_any_number_of_classes(classes):
    cm = run_chapter(make_table(classes, size=3))["runs"][0]
    assert len(cm.labels) == classes
    assert cm.accuracy > 2 / classes - 0.01


def test_gaps_text_and_groups():
    table = make_table(2).assign(
        site=["north", None] * 4 + ["south"] * 8, fed=[True, False] * 8, cage=np.arange(16) // 2
    )
    table.loc[[1, 9], "mass"] = np.nan
    names = run_chapter(table, group="cage")
    assert (names["f"], names["runs"][0].accuracy) == (4, 1)


def test_a_class_with_two_members():
    names = run_chapter(make_table(2)[:10])
    assert (names["f"], names["runs"][0].counts.loc["class 1", "class 1"]) == (2, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kind;x\na;1\na;2\nb;3\nb;4", "no column 'kind'.*semicolons"),
        ("My results,\nkind,x\na,1\na,2\nb,3\nb,4", "no column 'kind'.*title"),
        ('kind,x\na,"1,5"\na,"2,5"\nb,3\nb,4', "'x' looks numeric.*'1,5'"),
        ("kind,x\na,1\na,n.d.\nb,3\nb,4", "'x' looks numeric.*'n.d.'"),
        ("kind,x\na,1 mm\na,2 mm\nb,1 mm\nb,2 mm", "'x' looks numeric.*'1 mm'"),
        ("kind,patientID\na,7\na,7\nb,3\nb,4", "'patientID' looks like an ID"),
        (make_table(2).drop(7).to_csv(index_label="sample"), "'sample' looks like an ID"),
        ("kind,x\na,1\na,inf\nb,3\nb,4", "infinite"),
        ("kind,x\na,1\na ,2\nb,3\nb,4", "both 'a' and 'a '"),
        ("kind,x\ncat,1\nCat,2\nb,3\nb,4", "both 'cat' and 'Cat'"),
        ("kind,x\na,1\n,2\nb,3\nb,4", "'kind' has missing"),
        ("kind,x\na,1\na,2\nb,3\nb,4\n,", "1 rows are empty"),
        ("kind,x,y\na,1,\na,2,\nb,3,\nb,4,", "'y' is empty"),
        ("kind,x\na,1\na,2\nb,3", "Class b is in only one row"),
        ("kind,x\na,1\na,2", "one class only"),
        ("kind,x\n0.5,1\n1.5,2", "score"),
        (make_table(2).to_csv(), "'Unnamed: 0' looks like an ID"),
        (
            make_table(2).assign(name=list("abcdefghijklmnop")).to_csv(index=False),
            "'name' looks like an ID",
        ),
    ],
    ids=range(18),
)
def test_faults_are_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        split_table(pd.read_csv(io.StringIO(text)), target="kind")
