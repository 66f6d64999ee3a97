"""Tell the progress page which STOPs the book holds, and the chapters where that page is."""

import json
import textwrap
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx

PAGE = "book/progress"
PRACTICE = "notebooks/12_practice"


def _note_stops(app: Sphinx, doctree: nodes.document) -> None:
    html = "".join(raw.astext() for raw in doctree.findall(nodes.raw) if "jc-stop" in raw.astext())
    app.env.metadata[app.env.docname]["stops"] = [
        {
            "name": box["data-stop"],
            "version": box["data-version"],
            "start": textwrap.shorten(box.select("p")[1].get_text(), 70, placeholder="…"),
        }
        for box in BeautifulSoup(html, "html.parser").select("[data-stop]")
    ]


def _describe_book(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    env = app.env

    def link(page: str) -> str:
        return app.builder.get_relative_uri(name, page) if page in env.titles else ""

    if name == PAGE:
        chapters = [
            {"title": env.titles[page].astext(), "link": link(page), "stops": stops}
            for page in env.collect_relations()  # in reading order
            if (stops := env.metadata[page].get("stops"))
        ]
        outline = json.dumps({"chapters": chapters, "practice": link(PRACTICE)})
        app.add_js_file(None, body="window.jcOutline = {};".format(outline.replace("</", "<\\/")))
    elif env.metadata.get(name, {}).get("stops"):
        app.add_js_file(None, body=f"window.jcProgress = {json.dumps(link(PAGE))};")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _note_stops)
    app.connect("html-page-context", _describe_book)
