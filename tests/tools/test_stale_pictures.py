"""A stored picture must show what the code now draws."""

import base64
import io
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


def test_a_notebook_with_a_stale_picture_fails(tmp_path):
    source = "from helpers import plots\nplots.folds(4, title='t', alt='a')"
    cells = [
        new_code_cell(
            source,
            execution_count=n,
            outputs=[output(plots.folds(f, title="t", alt="a"), execution_count=n)],
        )
        for n, f in [(1, 4), (2, 5)]
    ]
    write(new_notebook(cells=cells), tmp_path / "chapter.ipynb")
    shutil.copy(ROOT / "conftest.py", tmp_path)
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        "-o",
        f"pythonpath='{ROOT.as_posix()}'",
    ]
    report = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, errors="replace"
    ).stdout
    if sys.platform == "linux":
        assert "1 failed, 1 passed" in report and "is not the one now drawn" in report
    else:
        assert "2 passed" in report
