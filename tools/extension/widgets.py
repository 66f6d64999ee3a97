"""Load the widgets' styles and scripts, which stored notebooks leave out, once a page."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from helpers.exercises import deck
from helpers.web import assets


def _write_files(app: Sphinx) -> None:
    files = {
        "widgets.css": assets.style(),
        "widgets.js": assets.script("judge.js", "exercise.js", "explorer.js"),
        "practice.js": deck.pool_script(),
    }
    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (static / name).write_text(text, encoding="utf-8")


def _load_pool(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    if "data-deck" in context.get("body", ""):
        app.add_js_file("practice.js", priority=400, loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _write_files)
    app.connect("html-page-context", _load_pool)
    app.add_css_file("widgets.css")
    app.add_js_file("widgets.js", loading_method="defer")
