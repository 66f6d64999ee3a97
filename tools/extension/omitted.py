"""Turn a link to a page that `_toc.yml` leaves out into plain text."""

from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx


def _unlink(app: Sphinx, doctree: nodes.document) -> None:
    """A link to a file that does not exist is left for MyST to report."""
    for link in list(doctree.findall(pending_xref)):
        is_to_page = link["reftype"] == "myst" and link["refdomain"] == "doc"
        if is_to_page and link["reftarget"] not in app.env.found_docs:
            page = Path(app.srcdir) / link["reftarget"]
            if any(Path(f"{page}{suffix}").is_file() for suffix in app.config.source_suffix):
                link.replace_self(link.children)


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _unlink)
