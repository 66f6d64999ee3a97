"""The directive that links to whichever slide decks have been made, so that no link is dead."""

import shutil
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from tools.notebooks import NOTEBOOKS, read
from tools.slides import FOLDER


def _decks(app: Sphinx) -> dict[Path, Path]:
    """Return the deck of each chapter in the book that has one."""
    decks = {path: FOLDER / f"{path.stem}.pptx" for path in NOTEBOOKS}
    return {
        path: deck
        for path, deck in decks.items()
        if deck.exists() and f"notebooks/{path.stem}" in app.env.found_docs
    }


class SlideDecks(SphinxDirective):
    """A list of links to the decks."""

    def run(self) -> list[nodes.Node]:
        items = ""
        for path, deck in _decks(self.env.app).items():
            title = read(path).cells[0].source.splitlines()[0].lstrip("# ")
            items += f'<li><a href="../slides/{deck.name}" download>{escape(title)}</a></li>'
        return [nodes.raw("", f"<ul>{items}</ul>", format="html")] if items else []


def _copy_decks(app: Sphinx, _: Exception | None) -> None:
    for deck in _decks(app).values():
        (app.outdir / "slides").mkdir(exist_ok=True)
        shutil.copy(deck, app.outdir / "slides")


def setup(app: Sphinx) -> None:
    app.add_directive("slide-decks", SlideDecks)
    app.connect("build-finished", _copy_decks)
