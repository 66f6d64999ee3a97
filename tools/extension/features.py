"""The directive that lists the measurements of a cell."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from helpers import imaging


class CellFeatures(SphinxDirective):
    """The table of what each measurement of a cell means."""

    def run(self) -> list[nodes.Node]:
        rows = [f"| `{name}` | {text} |" for name, text in imaging.FEATURES["meaning"].items()]
        return self.parse_text_to_nodes("\n".join(["| feature | meaning |", "|---|---|", *rows]))


def setup(app: Sphinx) -> None:
    app.add_directive("cell-features", CellFeatures)
