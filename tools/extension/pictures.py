"""Give each picture its alt text, and draw the photographs that notebooks may not store."""

import copy
from functools import cache

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from helpers import datasets
from tools.notebooks import photographs, run


@cache
def _have_bccd() -> bool:
    try:
        datasets.fetch_bccd()
    except datasets.DataUnavailable as error:
        print(f"Building the book without photographs. {error}")
        return False
    return True


def _publishable(cell: NotebookNode) -> list[NotebookNode]:
    """Of all the photographs, only BCCD's have a licence that lets the book show them."""
    return [out for out in photographs(cell) if out.metadata.photographs.source == "bccd"]


def _draw_photographs(notebook: NotebookNode) -> None:
    """Run a notebook as far as its last BCCD photograph, and take only those pictures from it."""
    wanted = [number for number, cell in enumerate(notebook.cells) if _publishable(cell)]
    if wanted and _have_bccd():
        fresh = copy.deepcopy(notebook)
        del fresh.cells[wanted[-1] + 1 :]
        run(fresh)
        for number in wanted:
            stored, drawn = (_publishable(version.cells[number]) for version in (notebook, fresh))
            for output, picture in zip(stored, drawn, strict=False):
                output.update(data=picture.data, metadata=picture.metadata)


def _prepare_notebook(app: Sphinx, name: str, source: list[str]) -> None:
    if not str(app.env.doc2path(name)).endswith(".ipynb"):
        return
    try:
        notebook = nbformat.reads(source[0], as_version=4)
    except ValueError as error:
        raise ExtensionError(f"{name}.ipynb cannot be read. {error}") from None
    _draw_photographs(notebook)
    for cell in notebook.cells:
        pictures = [out for out in cell.get("outputs", []) if "image/png" in out.get("data", {})]
        alts = [picture.metadata.get("image/png", {}).get("alt", "") for picture in pictures]
        if any(alts):  # MyST-NB takes one alt text for a cell
            cell.metadata.setdefault("mystnb", {})["image"] = {"alt": " ".join(alts).strip()}
    source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.connect("source-read", _prepare_notebook)
