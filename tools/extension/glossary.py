"""Give the glossary's terms anchors, and let a search for any of a term's names find it."""

import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.domains import ObjType
from sphinx.domains.std import StandardDomain

GLOSSARY = "book/glossary"
# An entry is "[Name](../notebooks/chapter.ipynb#section), synonym, synonym", then ": definition".
_TERM = re.compile(r"^\[.+?\]\(.+?\)(?P<synonyms>.*)\n: .*", re.M)


def _anchor_terms(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname != GLOSSARY:
        return
    for term in doctree.findall(nodes.term):
        names = term.astext()
        term["ids"] = [nodes.make_id(name) for name in names.split(", ")]
        anchor = term["ids"][0]
        term += nodes.reference(
            "", "#", refid=anchor, classes=["headerlink"], reftitle="Link to this term"
        )
        StandardDomain(app.env).note_object("entry", names, anchor)


def _add_keywords(app: Sphinx, doctree: nodes.document) -> None:
    """Index a chapter under the synonyms of the entries that link to it."""
    if GLOSSARY in app.env.found_docs:
        terms = _TERM.finditer(Path(app.env.doc2path(GLOSSARY)).read_text(encoding="utf-8"))
        page = f"(../{app.env.docname}.ipynb"
        synonyms = "".join(term["synonyms"] for term in terms if page in term[0])
        if words := re.findall(r"\w+", synonyms):
            doctree += nodes.meta(name="keywords", content=", ".join(words))


def setup(app: Sphinx) -> None:
    app.registry.domain_object_types.setdefault("std", {})["entry"] = ObjType("term", searchprio=0)
    app.connect("doctree-read", _anchor_terms)
    app.connect("doctree-read", _add_keywords)
