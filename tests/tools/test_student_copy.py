"""A chapter as a student gets it."""

import pytest
from nbformat import v4

from tools.notebooks import NOTEBOOKS, read, write
from tools.student_copy import student_copy

SITE = "https://example.org/book"


@pytest.mark.parametrize("chapter", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_copy_has_the_chapters_code_and_none_of_its_results(chapter):
    for cell, original in zip(student_copy(chapter).cells, read(chapter).cells, strict=True):
        assert not cell.get("outputs") and not cell.get("execution_count")
        assert cell.source == original.source or cell.cell_type == "markdown"
        assert "../" not in cell.source


@pytest.mark.parametrize(
    ("link", "in_a_folder", "published"),
    [
        ("[a](01_a.ipynb)", "[a](01_a.ipynb)", f"[a]({SITE}/notebooks/01_a.html)"),
        (
            "[a](01_a.ipynb#which-k-then)",
            "[a](<01_a.ipynb#Which-k,-then?>)",
            f"[a]({SITE}/notebooks/01_a.html#which-k-then)",
        ),
        ("[a](#which-k-then)", "[a](<#Which-k,-then?>)", "[a](<#Which-k,-then?>)"),
        ("[a](../book/data.md#b)", "a (in the book)", f"[a]({SITE}/book/data.html#b)"),
        ("[a](https://b.org/c.md)", "[a](https://b.org/c.md)", "[a](https://b.org/c.md)"),
    ],
)
def test_links_lead_where_the_student_can_follow(tmp_path, link, in_a_folder, published):
    chapter = tmp_path / "notebooks" / "01_a.ipynb"
    chapter.parent.mkdir()
    cells = [v4.new_markdown_cell(link), v4.new_markdown_cell("## Which *k*, then?")]
    write(v4.new_notebook(cells=cells), chapter)
    assert student_copy(chapter).cells[0].source == in_a_folder
    assert student_copy(chapter, SITE).cells[0].source == published
