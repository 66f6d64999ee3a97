"""Building a small book with the real settings."""

import shutil

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import book
from tools.extension import pictures
from tools.notebooks import ROOT, write

TOC = """
format: jb-book
root: book/welcome
parts:
- caption: Labs, all left out
  chapters:
- caption: Chapters
  chapters:
  - file: notebooks/one
"""


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Run the command on a book of one chapter, and return its complaint and the chapter's page."""
    shutil.copy(ROOT / "_config.yml", tmp_path)
    for folder in ["book/_static", "notebooks", "_build/slides"]:
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "book/welcome.md").write_text("# Welcome", encoding="utf-8")
    write(
        new_notebook(cells=[new_markdown_cell("# Lab\n## Part")]), tmp_path / "notebooks/lab.ipynb"
    )
    monkeypatch.setattr(book, "ROOT", tmp_path)
    monkeypatch.setattr(book, "NOTEBOOKS", [tmp_path / "notebooks/one.ipynb"])
    monkeypatch.setattr(book, "PAGES", [])
    monkeypatch.setattr("sys.argv", ["book"])

    def run(text, *cells, toc=TOC):
        (tmp_path / "_toc.yml").write_text(toc, encoding="utf-8")
        cells = [new_markdown_cell("# One"), new_markdown_cell(text), *cells]
        python = {"language_info": {"name": "python"}}
        write(new_notebook(cells=cells, metadata=python), book.NOTEBOOKS[0])
        with pytest.raises(SystemExit) as stop:
            book.main()
        page = tmp_path / "_build/html/notebooks/one.html"
        return stop.value.code, page.exists() and BeautifulSoup(
            page.read_bytes(), "html.parser"
        ).article

    return run


def test_a_link_to_an_omitted_page_is_text(build, tmp_path):
    complaint, page = build("See [the *lab*](lab.ipynb#part) and [home](../book/welcome.md).")
    assert complaint is None and page.p.text == "See the lab and home."
    assert [link.text for link in page.p.select("a")] == ["home"]
    assert (tmp_path / "_build/slides").is_dir()


def test_broken_links_are_named(build):
    complaint, _ = build(
        "[a](gone.ipynb) [b](../book/welcome.md#no)", toc=f"{TOC}  - file: book/lost"
    )
    assert [line.strip() for line in complaint.splitlines()[1:]] == [
        "_toc.yml lists 'book/lost', which does not exist",
        "notebooks/one.ipynb, cell 2: it links to 'gone.ipynb', which does not exist",
        "notebooks/one.ipynb, cell 2: it links to the section 'no', which 'book/welcome' lacks",
    ]


def test_a_bad_table_of_contents_is_named(build):
    complaint, _ = build("Text", toc=f"{TOC} - file: [")
    assert "_toc.yml cannot be read" in complaint and "line 10" in complaint


def test_a_stale_sentence_is_named_once_the_book_is_written(build):
    result = new_code_cell("score()", outputs=[new_output("stream", text="145 of 150: 96.7%")])
    complaint, page = build("Text", result, new_markdown_cell("The accuracy is 95.3%."))
    assert "“The accuracy is 95.3%.”" in complaint and "145 of 150" in page.text


def test_only_photographs_marked_as_bccd_are_published(monkeypatch):
    def photograph(source):
        details = {"photographs": {"source": source}}
        return new_output("display_data", {"text/plain": "Photographs of BCCD"}, metadata=details)

    def draw(notebook):
        for output in notebook.cells[0].outputs:
            output.data["image/png"] = "pixels"

    monkeypatch.setattr(pictures, "run", draw)
    monkeypatch.setattr(pictures, "_have_bccd", lambda: True)
    cell = new_code_cell("", outputs=[photograph(name) for name in [None, "bccd", "cellavision"]])
    notebook = new_notebook(cells=[cell])
    pictures._draw_photographs(notebook)
    assert ["image/png" in output.data for output in notebook.cells[0].outputs] == [
        False,
        True,
        False,
    ]
