"""The book's Sphinx extension: photographs, alt text, and pages that need no network."""

import copy
from functools import cache
from typing import Any

import nbformat
from docutils import nodes
from latex2mathml.converter import convert
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from helpers import datasets, imaging
from tools.notebooks import photographs, run


@cache
def _have_bccd() -> bool:
    try:
        datasets.fetch_bccd()
    except datasets.DataUnavailable as error:
        print(f"Building the book without photographs. {error}")
        return False
    return True


def _draw_photographs(notebook: NotebookNode) -> None:
    """Run a notebook as far as its last BCCD photograph, and take only those pictures from it."""
    wanted = [
        number
        for number, cell in enumerate(notebook.cells)
        if any("BCCD" in output.data["text/plain"] for output in photographs(cell))
    ]
    if wanted and _have_bccd():
        fresh = copy.deepcopy(notebook)
        del fresh.cells[wanted[-1] + 1 :]
        run(fresh)
        for number in wanted:
            notebook.cells[number].outputs = fresh.cells[number].outputs


def _prepare_notebook(app: Sphinx, name: str, source: list[str]) -> None:
    if not str(app.env.doc2path(name)).endswith(".ipynb"):
        return
    notebook = nbformat.reads(source[0], as_version=4)
    _draw_photographs(notebook)
    for cell in notebook.cells:
        pictures = [out for out in cell.get("outputs", []) if "image/png" in out.get("data", {})]
        if pictures:
            (picture,) = pictures  # MyST-NB takes one alt text for a cell
            cell.metadata["mystnb"] = {"image": {"alt": picture.metadata["image/png"]["alt"]}}
    source[0] = nbformat.writes(notebook)


class CellFeatures(SphinxDirective):
    """The table of what each measurement of a cell means."""

    def run(self) -> list[nodes.Node]:
        rows = [f"| `{name}` | {text} |" for name, text in imaging.FEATURES["meaning"].items()]
        return self.parse_text_to_nodes("\n".join(["| feature | meaning |", "|---|---|", *rows]))


def _inline_formula(writer: Any, node: nodes.math) -> None:
    writer.body.append(convert(node.astext()))
    raise nodes.SkipNode


def _block_formula(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="formula">{convert(node.astext(), display="block")}</div>')
    raise nodes.SkipNode


def _drop_thebe(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Jupyter Book always loads Thebe, which we do not use, and which logs an error."""
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes.get('body')}"
    ]


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("source-read", _prepare_notebook)
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.add_directive("cell-features", CellFeatures)
    app.add_html_math_renderer("mathml", (_inline_formula, None), (_block_formula, None))
    return {"parallel_read_safe": True}
