"""The student's own copies of the notebooks."""

from nbformat.sign import NotebookNotary

from tools.lab import copy_notebooks
from tools.notebooks import read


def test_students_copies_are_trusted_and_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    first, second, *_ = copy_notebooks(tmp_path / "mine")
    first.write_text("my work")
    second.unlink()
    copy_notebooks(tmp_path / "mine")
    assert first.read_text() == "my work"
    assert NotebookNotary().check_signature(read(second))
