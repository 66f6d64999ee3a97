"""The authors' and students' commands, and the rules that the repository keeps."""

import ast
import hashlib
import re
import shutil
import sys
import tomllib
from importlib.metadata import packages_distributions

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from tools.lab import copy_notebooks
from tools.notebooks import NOTEBOOKS, ROOT, photographs, read
from tools.refresh import refresh

PACKAGE = ROOT / "helpers"
DISPLAY = {"tables", "widget", "plots", "exercises", "explorers", "homework"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        banned = ["tools", "benchmarks"]
        if part not in DISPLAY:
            banned += ["matplotlib", "IPython", *(f"helpers.{name}" for name in DISPLAY)]
        if part not in {*DISPLAY, "datasets", "__init__"}:
            banned += ["helpers.datasets"]
        assert [name for name in imports(path) if name.startswith(tuple(banned))] == [], path


def test_the_required_dependencies_are_what_helpers_imports():
    modules = {name.split(".")[0] for path in PACKAGE.rglob("*.py") for name in imports(path)}
    owners = packages_distributions()
    needed = {owners[name][0].lower() for name in modules - sys.stdlib_module_names - {"helpers"}}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert needed == {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}


def test_the_published_table_is_unchanged():
    digest = hashlib.sha256((PACKAGE / "data" / "WBC_PCA.arff").read_bytes()).hexdigest()
    assert digest == "825a7f440c6c7857ab147d94ecb3b59a3e3043a60dd314d94d37d0d3eaca97d7"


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


def test_students_copies_are_trusted_and_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    first, second, *_ = copy_notebooks(tmp_path / "mine")
    first.write_text("my work")
    second.unlink()
    copy_notebooks(tmp_path / "mine")
    assert first.read_text() == "my work"
    assert NotebookNotary().check_signature(read(second))
