"""A stored picture or result must be what the code now gives."""

import base64
import io
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from helpers import ConfusionMatrix, plots
from tools.notebooks import ROOT, write
from tools.stale_pictures import differences, look_alike


def output(picture, **details):
    data, metadata = picture._repr_mimebundle_()
    return new_output(
        "execute_result", {"text/plain": repr(picture), **data}, metadata=metadata, **details
    )


def matrix(corner):
    return plots.confusion(ConfusionMatrix([[9000, corner], [4, 70]], labels=["a", "b"]))


def png(picture):
    return output(picture).data["image/png"]


@pytest.mark.parametrize(("old", "new"), [(3, 8), (5, 6), (0, 8), (8, 9)])
def test_one_changed_digit_shows(old, new):
    assert not look_alike(png(matrix(old)), png(matrix(new)))


def test_other_bytes_rounding_and_a_pixel_of_shift_do_not():
    original = png(matrix(3))
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(original))).convert("RGB"))
    other = io.BytesIO()
    Image.fromarray(np.roll(pixels, 1, axis=1) // 4 * 4).save(other, "png", compress_level=1)
    assert look_alike(original, base64.b64encode(other.getvalue()).decode())


def test_a_lost_picture_is_stale_unless_it_is_a_photograph():
    gallery = plots.gallery([("a", np.eye(3), [])], title="t", alt="a")
    for picture, faults in [(matrix(3), 1), (gallery, 0)]:
        stored = output(picture)
        del stored.data["image/png"]
        assert len(list(differences([stored], [output(picture)]))) == faults


def run_checks(folder):
    """Run pytest on a folder as the project does, with any `helpers` there in place of ours."""
    shutil.copy(ROOT / "conftest.py", folder)
    env = {**os.environ, "PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-vv"]
    return subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, errors="replace"
    ).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="outputs are compared only on Linux")
def test_a_notebook_with_a_stale_picture_fails(tmp_path):
    source = "from helpers import plots\nplots.folds(4, title='t', alt='a')"
    stored = [output(plots.folds(f, title="t", alt="a"), execution_count=1) for f in (4, 5)]
    cells = [new_code_cell(source, execution_count=1, outputs=[picture]) for picture in stored]
    write(new_notebook(cells=cells), tmp_path / "chapter.ipynb")
    report = run_checks(tmp_path)
    assert "1 failed, 1 passed" in report and "is not the one now drawn" in report


@pytest.mark.skipif(sys.platform != "linux", reason="outputs are compared only on Linux")
def test_one_changed_formula_is_caught(tmp_path):
    """Swap specificity for negative predictive value, and run the real checks on a copy."""
    shutil.copytree(ROOT / "helpers", tmp_path / "helpers")
    shutil.copy(ROOT / "tests" / "test_published_figures.py", tmp_path)
    shutil.copy(ROOT / "notebooks/04_more_than_two_classes.ipynb", tmp_path / "chapter.ipynb")
    formula = tmp_path / "helpers" / "scoring" / "confusion.py"
    swapped = formula.read_bytes().replace(b'"specificity": (tn, fp)', b'"specificity": (tn, fn)')
    formula.write_bytes(swapped)
    report = run_checks(tmp_path)
    assert "FAILED chapter.ipynb::Cell" in report and "85.185%" in report
    assert "FAILED test_published_figures.py" in report and "the published 97% no longer" in report
