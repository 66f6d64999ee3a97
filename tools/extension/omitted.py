"""Let `_toc.yml` leave pages out: links to them become text, and a part left empty is dropped."""

from pathlib import Path

import yaml
from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.config import Config


def _drop_empty_parts(app: Sphinx, config: Config) -> None:
    try:
        toc = yaml.safe_load((app.srcdir / config.external_toc_path).read_text(encoding="utf-8"))
        toc["parts"] = [part for part in toc["parts"] if part.get("chapters")]
    except (yaml.YAMLError, AttributeError, KeyError, OSError, TypeError):
        return  # it has no parts, or a fault that its own reader will name
    tidied = app.doctreedir / "_toc.yml"
    tidied.parent.mkdir(parents=True, exist_ok=True)
    tidied.write_text(yaml.safe_dump(toc), encoding="utf-8")
    config.external_toc_path = str(tidied)


def _unlink(app: Sphinx, doctree: nodes.document) -> None:
    """A link to a file that does not exist is left for MyST to report."""
    for link in list(doctree.findall(pending_xref)):
        is_to_page = link["reftype"] == "myst" and link["refdomain"] == "doc"
        if is_to_page and link["reftarget"] not in app.env.found_docs:
            page = Path(app.srcdir) / link["reftarget"]
            if any(Path(f"{page}{suffix}").is_file() for suffix in app.config.source_suffix):
                link.replace_self(link.children)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _drop_empty_parts)
    app.connect("doctree-read", _unlink)
