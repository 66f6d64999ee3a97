import ast
import io
import re
import sys
from collections import Counter

import pytest

from helpers.exercises import BANK, check, coding, stop
from helpers.exercises.stops import ch03_recall_specificity_precision
from tools import prose
from tools.notebooks import NOTEBOOKS, ROOT, read


def test_each_exercise_is_set_once_and_each_chapter_has_two_to_four():
    used = Counter()
    for path in NOTEBOOKS:
        names = re.findall(r'stop\("(\w+)"\)', "\n".join(cell.source for cell in read(path).cells))
        assert len(names) in (2, 3, 4) or "practice" in path.name, path.name
        used.update(names)
    assert used == Counter(list(BANK))


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("helpers/exercises/stops/*.py")), ids=lambda p: p.name
)
def test_no_result_is_typed_into_an_exercise(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = [n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in docstrings]
    typed = [
        f.text
        for text in texts
        if isinstance(text, str)
        for f in prose.figures(text)
        if not f.is_whole
    ]
    assert set(typed) <= {"0/0"}


def test_an_unknown_exercise_is_named():
    with pytest.raises(ValueError, match=r"no exercise 'clown'.*clown_accuracy"):
        stop("clown")


@pytest.mark.parametrize("name", coding.CASES)
def test_the_worked_solutions_pass_their_checks(name, capsys):
    check(getattr(sys.modules[coding.CASES[name].__module__], name))
    assert capsys.readouterr().out.startswith("✓")


@pytest.mark.parametrize(
    ("name", "attempt", "verdict"),
    [
        ("specificity", lambda *counts: None, "Waiting for your answer"),
        (
            "specificity",
            lambda tp, fn, fp, tn: tn / (tn + fp),
            "fp=0, tn=0) raised ZeroDivisionError",
        ),
        ("specificity", lambda tp, fn, fp, tn: tn / max(1, tn + fp), "Expected nan"),
        ("specificity", lambda tp, fn, fp, tn: tp / (tp + fp), "That is the precision"),
        ("specificity", lambda tn, fp, fn, tp: tn / (tn + fp) if tn + fp else float("nan"), "✓"),
        ("specificity", lambda tp, fn, fp, tn: round(tn / (tn + fp), 3), "rounded"),
        ("specificity", lambda tp, fn, fp, tn: 100 * tn / (tn + fp), "a percentage"),
        ("specificity", lambda *counts: "97%", "not the kind of result"),
        (
            "deal_folds",
            lambda n, f: [range(i * (n // f), (i + 1) * (n // f)) for i in range(f)],
            "Row 6 is dealt 0",
        ),
        ("deal_folds", lambda n, f: [range(n), *[[]] * (f - 1)], "differ by one at most"),
        (
            "froc_point",
            lambda rows, cut, n: (0, sum(m and s >= cut for _, s, m in rows) / 5),
            "Count cancer patients",
        ),
    ],
)
def test_a_check_names_what_is_wrong(name, attempt, verdict, capsys):
    attempt.__name__ = name
    check(attempt)
    assert verdict in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_check_speaks_in_any_encoding(encoding, monkeypatch):
    def specificity(tp, fn, fp, tn):
        raise ValueError("\N{GREEK SMALL LETTER ALPHA} is missing")

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding, write_through=True))
    check(specificity)
    check(ch03_recall_specificity_precision.specificity)
    said = sys.stdout.buffer.getvalue().decode(encoding).splitlines()
    assert said[0].startswith("Not yet: specificity(tp=46")
    assert said[1].startswith("Right: specificity passes")
