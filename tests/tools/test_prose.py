"""The text cannot drift from the code."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import prose
from tools.notebooks import NOTEBOOKS, PAGES, ROOT


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=lambda path: path.name)
def test_every_figure_is_printed_by_the_code(path):
    if found := prose.problems(path):
        pytest.fail("\n".join(found), pytrace=False)


@pytest.fixture
def copy(tmp_path):
    for folder in ["notebooks", "book"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "README.md", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "old", "new", "figure"),
    [
        ("notebooks/01_cross_validation.ipynb", "is 95.3%, as", "is 95.4%, as", "95.4%"),
        ("notebooks/05_shape_space.ipynb", "Finding 6 of 21", "Finding 7 of 21", "7 of 21"),
        ("notebooks/09_kdd_experiment.ipynb", "with 0.0945", "with 0.0946", "0.0946"),
        ("notebooks/09_kdd_experiment.ipynb", "With 163 benign", "With 164 benign", "164"),
        ("README.md", "84.3%", "84.8%", "84.8%"),
        ("book/errata.md", "97%", "98%", "98%"),
    ],
)
def test_one_changed_digit_is_caught(copy, name, old, new, figure):
    path = copy / name
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    (problem,) = prose.problems(path)
    assert path.name in problem and figure in problem


@pytest.mark.parametrize(
    ("text", "passes"),
    [
        ("84.35%, 84.3%, 84%, 84 percent, 6 of the 21, 6/21, −0.02 and 1,712", True),
        ("84.3480%", False),  # more digits than were printed
        ("84.4%", False),
        ("84.3", False),  # not a percentage
        ("0.02", False),  # the sign is lost
        ("6 of 22", False),
        ("$\\frac{1}{6} = 16.7\\%$", False),
        ("55.5%", False),  # printed in another section
        ("## Summary\n55.5%", True),
        ('<span class="given">12.5%</span>', True),
        ("precision < 12.5% and recall > 84%", False),
    ],
)
def test_what_counts_as_printed(tmp_path, text, passes):
    def printing(output):
        return new_code_cell("", outputs=[new_output("stream", text=output)])

    cells = [
        printing("55.5%"),
        new_markdown_cell("## Next"),
        printing("84.348% 6 of 21 -0.021 1712"),
        new_markdown_cell(text),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "chapter.ipynb")
    assert (prose.problems(tmp_path / "chapter.ipynb") == []) == passes


def test_one_changed_formula_is_caught(copy):
    """Swap specificity for negative predictive value, and run the real checks on the copy."""
    shutil.copytree(
        ROOT / "helpers", copy / "helpers", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copy(ROOT / "tests" / "test_published_figures.py", copy)
    formula = copy / "helpers" / "confusion.py"
    formula.write_text(formula.read_text().replace("tp + fn, tn + fp,", "tp + fn, tn + fn,"))
    (copy / "chapter.ipynb").write_bytes(
        (ROOT / "notebooks/04_more_than_two_classes.ipynb").read_bytes()
    )
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        "-vv",
        "chapter.ipynb",
        "test_published_figures.py::test_iris",
    ]
    report = subprocess.run(
        command, cwd=copy, capture_output=True, text=True, errors="replace"
    ).stdout
    assert "FAILED chapter.ipynb::Cell" in report and "85.185%" in report
    assert "FAILED test_published_figures.py" in report and "the published 97% no longer" in report
