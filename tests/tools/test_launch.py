"""What a built chapter offers to launch and to download."""

import shutil

import pytest
from bs4 import BeautifulSoup

from tools.book import build
from tools.notebooks import NOTEBOOKS, ROOT, read


@pytest.mark.parametrize("address", ["", "https://github.com/school/book"])
def test_buttons_and_the_first_cell_follow_the_address(tmp_path, monkeypatch, address):
    monkeypatch.setenv("BOOK_REPOSITORY", address)
    chapter = NOTEBOOKS[1].relative_to(ROOT)
    for folder in ["book", "notebooks"]:
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "_config.yml", tmp_path)
    toc = f"format: jb-book\nroot: book/setup\nchapters:\n- file: notebooks/{chapter.stem}\n"
    (tmp_path / "_toc.yml").write_text(toc, encoding="utf-8")
    html = tmp_path / "_build" / "html"
    assert build(tmp_path, html) == []

    page = BeautifulSoup((html / chapter).with_suffix(".html").read_bytes(), "html.parser")
    links = [link["href"] for link in page.select(".dropdown-launch-buttons a")]
    assert len(links) == (2 if address else 0)
    assert all("school/book" in link and link.endswith(chapter.name) for link in links)
    setup = (html / "book" / "setup.html").read_text(encoding="utf-8")
    assert (address or "your instructor gave you") in setup
    assert "dropdown-launch-buttons" not in setup

    first, *cells = read(html / "_sources" / chapter).cells
    assert (f"git+{address}" if address else "raise ImportError") in first.source
    assert not any(cell.get("outputs") for cell in cells)
