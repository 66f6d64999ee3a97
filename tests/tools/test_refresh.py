"""Storing fresh outputs in the notebooks."""

import os
import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import refresh as command
from tools.notebooks import NOTEBOOKS, photographs, read, write
from tools.refresh import refresh

TAGS = {"hide-input", "remove-input", "remove-cell", "wide-text"}  # none lets a cell go unchecked


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_notebooks_are_plain_checked_and_free_of_photographs(path):
    for cell in read(path).cells:
        assert not re.search(r"NBVAL|```\{|\{glue|sys\.path", cell.source)
        assert set(cell.metadata.get("tags", [])) <= TAGS
        assert cell.cell_type == "markdown" or cell.execution_count  # nbval skips unrun cells
        for output in cell.get("outputs", []):
            assert "<script" not in output.get("data", {}).get("text/html", "")
        assert all(set(output.data) == {"text/plain"} for output in photographs(cell))


@pytest.fixture
def path(tmp_path):
    cells = [new_code_cell("95.3%"), new_markdown_cell("The accuracy is 95.3%.")]
    write(new_notebook(cells=cells), tmp_path / "01_chapter.ipynb")
    return tmp_path / "01_chapter.ipynb"


@pytest.fixture
def meanwhile(monkeypatch):
    """Replace the kernel with one that echoes each cell, and does the next thing on this list."""
    events = []

    def run(notebook):
        for cell in notebook.cells:
            if cell.cell_type == "code":
                name = "stderr" if "warn" in cell.source else "stdout"
                cell.outputs = [new_output("stream", name=name, text=cell.source)]
        if events:
            events.pop(0)()

    monkeypatch.setattr(command, "run", run)
    return events


def edit(path, number, source):
    notebook = read(path)
    notebook.cells[number].source = source
    write(notebook, path)


def test_photographs_are_stripped_and_a_second_run_changes_nothing(path):
    edit(
        path,
        0,
        """import numpy
from helpers import plots
for source in [None, "bccd"]:
    display(plots.gallery([("a", numpy.eye(9), [])], title="t", alt="a", source=source))
plots.folds(3, title="Photographs", alt="Photographs of BCCD")""",
    )
    refresh(path)
    first = path.read_bytes()
    assert ["image/png" in out.data for out in read(path).cells[0].outputs] == [False, False, True]
    refresh(path)
    assert path.read_bytes() == first


def test_text_saved_meanwhile_is_kept(path, meanwhile):
    meanwhile.append(lambda: edit(path, 1, "Better words."))
    refresh(path)
    code, text = read(path).cells
    assert (code.outputs[0].text, text.source) == ("95.3%", "Better words.")


def test_code_saved_meanwhile_is_kept_and_run(path, meanwhile):
    meanwhile.append(lambda: edit(path, 0, "96.7%"))
    refresh(path)
    code, _ = read(path).cells
    assert code.source == code.outputs[0].text == "96.7%"


def test_code_that_keeps_changing_is_left_alone(path, meanwhile):
    meanwhile += [lambda n=n: edit(path, 0, f"draft {n}") for n in range(3)]
    with pytest.raises(ValueError, match="edited during each"):
        refresh(path)
    assert (read(path).cells[0].source, read(path).cells[0].outputs) == ("draft 2", [])


def test_only_machine_noise_leaves_the_metadata(path, meanwhile):
    notebook = read(path)
    mine = {"slideshow": {"slide_type": "slide"}, "tags": ["hide-input"], "editable": False}
    notebook.metadata.update(
        rise={"scroll": True}, widgets={}, language_info={"name": "python", "version": "3.11.7"}
    )
    notebook.cells[0].metadata.update(mine, jupyter={"outputs_hidden": True}, execution={})
    write(notebook, path)
    refresh(path)
    folded = {"outputs_hidden": True, "source_hidden": True}
    assert read(path).cells[0].metadata == {**mine, "jupyter": folded}
    assert set(read(path).metadata) == {"rise", "kernelspec", "language_info"}
    assert b"3.11.7" not in path.read_bytes()


def test_a_failed_write_leaves_the_notebook_as_it_was(path, meanwhile, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        refresh(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_the_command_does_all_it_can_and_then_names_what_is_wrong(path, meanwhile, monkeypatch):
    warns, page = path.with_name("00_warns.ipynb"), path.with_name("page.md")
    write(new_notebook(cells=[new_code_cell("warn()")]), warns)
    page.write_text("We get [95.3%](01_chapter.ipynb).", encoding="utf-8")
    edit(path, 0, "145 of 150: 96.7%")
    monkeypatch.setattr(command, "NOTEBOOKS", [warns, path])
    monkeypatch.setattr(command, "PAGES", [page])
    monkeypatch.setattr("sys.argv", ["refresh"])
    with pytest.raises(SystemExit) as stop:
        command.main()
    for words in ["Left 00_warns.ipynb as it was", "“The accuracy is 95.3%.”", "“We get 95.3%.”"]:
        assert words in stop.value.code
    assert read(path).cells[0].outputs[0].text == "145 of 150: 96.7%"
