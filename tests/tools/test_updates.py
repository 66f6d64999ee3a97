"""A student's folder, from one version of the book to the next."""

import shutil

import pytest
from nbformat import v4
from nbformat.sign import NotebookNotary

from tools import updates
from tools.notebooks import read, write


class Course:
    """A book of one chapter, and a student who has made their copy of it."""

    def __init__(self, root):
        self.chapter, self.folder = root / "01_clown.ipynb", root / "my notebooks [2]"
        self.own, self.new = self.folder / "01_clown.ipynb", self.folder / "01_clown_new.ipynb"
        self.publish("k = 1")

    def publish(self, code):
        cells = [v4.new_markdown_cell("# The clown"), v4.new_code_cell(code)]
        write(v4.new_notebook(cells=cells), self.chapter)
        return self.update()

    def update(self):
        return updates.update_copies(self.folder, [self.chapter])

    def code(self):
        return {path.name: read(path).cells[-1].source for path in self.folder.iterdir()}


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    return Course(tmp_path)


def change(path, how):
    notebook = read(path)
    how(notebook.cells)
    write(notebook, path)


def edit(path, code):
    change(path, lambda cells: cells[-1].update(source=code))


def run_and_save(cells):
    cells[-1].update(execution_count=1, outputs=[v4.new_output("stream", text="84.3%")])
    cells[-1].metadata.update(tags=[], editable=True, slideshow={"slide_type": ""})
    cells.append(v4.new_code_cell(""))


def test_a_first_copy_is_trusted(course):
    assert NotebookNotary().check_signature(read(course.own))


def test_a_copy_that_was_only_run_keeps_its_results_until_the_chapter_changes(course):
    change(course.own, run_and_save)
    assert course.update() == []
    assert read(course.own).cells[1].outputs
    assert course.publish("k = 2") == ["01_clown.ipynb is brought up to date."]
    assert course.code() == {"01_clown.ipynb": "k = 2"}


@pytest.mark.parametrize(
    "work",
    [
        lambda cells: cells[1].update(source="k = 15"),
        lambda cells: cells.append(v4.new_markdown_cell("My notes")),
        lambda cells: cells.pop(0),
        lambda cells: cells.reverse(),
        lambda cells: cells[0].update(attachments={"a.png": {"image/png": "AAAA"}}),
        lambda cells: cells[0].metadata.update(slideshow={"slide_type": "slide"}),
    ],
)
def test_an_edited_copy_is_kept_with_the_new_version_beside_it(course, work):
    change(course.own, work)
    saved = course.own.read_bytes()
    assert course.update() == []
    assert not course.new.exists()

    (news,) = course.publish("k = 2")
    assert "is kept" in news and course.new.name in news
    assert course.own.read_bytes() == saved
    assert "new version" in read(course.new).cells[0].source
    assert course.code()[course.new.name] == "k = 2"


def test_only_work_adds_to_the_number_of_copies(course):
    edit(course.own, "mine")
    for code in ["k = 2", "k = 3", "k = 3"]:
        course.publish(code)
    assert course.code() == {"01_clown.ipynb": "mine", "01_clown_new.ipynb": "k = 3"}

    edit(course.new, "mine too")
    assert course.update() == []
    for code in ["k = 4", "k = 5"]:
        course.publish(code)
    assert course.code() == {
        "01_clown.ipynb": "mine",
        "01_clown_new.ipynb": "mine too",
        "01_clown_new2.ipynb": "k = 5",
    }

    course.own.unlink()
    course.update()
    assert course.code() == {"01_clown.ipynb": "k = 5", "01_clown_new.ipynb": "mine too"}


def test_files_that_the_student_named_are_left_alone(course):
    names = ["01_clown-Copy1.ipynb", "01_clown_new-Copy1.ipynb", "01_clown_newer.ipynb", "a.json"]
    for name in names:
        shutil.copy(course.own, course.folder / name)
    course.publish("k = 2")
    assert course.code() == {"01_clown.ipynb": "k = 2", **dict.fromkeys(names, "k = 1")}


@pytest.mark.parametrize("remains", [b"", b'{"cells": [{"source": "my wo', b"[]", b"{}", b"\xff"])
def test_a_damaged_copy_is_set_aside_and_replaced(course, remains):
    for aside in ["01_clown_damaged.txt", "01_clown_damaged2.txt"]:
        course.own.write_bytes(remains)
        (news,) = course.update()
        assert aside in news
        assert (course.folder / aside).read_bytes() == remains
        assert read(course.own).cells[-1].source == "k = 1"


def test_a_full_disk_leaves_no_half_written_copy(course, monkeypatch):
    def fail(_):
        raise OSError("No space left on device")

    course.own.unlink()
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(OSError, match="No space"):
        course.update()
    assert course.code() == {}
