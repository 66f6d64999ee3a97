"""Storing fresh outputs in the notebooks."""

import re
import shutil

import nbformat
import pytest

from tools.notebooks import NOTEBOOKS, ROOT, photographs, read
from tools.refresh import refresh


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_notebooks_are_plain_checked_and_free_of_photographs(path):
    for cell in read(path).cells:
        assert not re.search(r"NBVAL|```\{|\{glue|sys\.path", cell.source)
        assert set(cell.metadata.get("tags", [])) <= {"hide-input", "remove-input"}
        assert cell.cell_type == "markdown" or cell.execution_count  # nbval skips unrun cells
        assert all(set(output.data) == {"text/plain"} for output in photographs(cell))


def test_refreshing_twice_leaves_no_difference(tmp_path):
    path = tmp_path / "chapter.ipynb"
    shutil.copy(ROOT / "notebooks" / "02_confusion_matrices.ipynb", path)
    refresh(path)
    first = path.read_bytes()
    refresh(path)
    assert path.read_bytes() == first and b"image/png" in first


def test_refreshing_strips_photographs(tmp_path):
    source = "import numpy, helpers.plots\n"
    source += "helpers.plots.gallery([('a', numpy.eye(9), [])], title='t', alt='a')"
    path = tmp_path / "lab.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), path)
    refresh(path)
    assert [list(output.data) for output in read(path).cells[0].outputs] == [["text/plain"]]
