"""Load the widgets' styles and scripts, which stored notebooks leave out, once a page."""

from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from helpers.exercises import deck
from helpers.web import assets

BOOK = ["disk.js", *assets.PRACTICE, "chapter.js", "veil.js", "progress.js", "explorer.js"]


def _address(env: BuildEnvironment, link: str) -> str:
    """Turn a link to a notebook into one to its page, or into nothing if the book leaves it out."""
    file, _, slug = link.partition("#")
    stem = Path(file).stem
    if f"notebooks/{stem}" not in env.titles:
        return ""
    _, anchor, _ = env.metadata[f"notebooks/{stem}"]["myst_slugs"].get(slug, (0, "", ""))
    return f"{stem}.html#{anchor}"


def _write_files(app: Sphinx, env: BuildEnvironment) -> None:
    shared = assets.script("elements.js", "work.js", "disk.js")
    files = {
        "widgets.css": assets.style(),
        "widgets.js": assets.script(*assets.EXERCISE, *BOOK),
        "practice.js": deck.pool_script(lambda link: _address(env, link)),
        "answers.html": f'<!doctype html><meta charset="utf-8"><script>{shared}</script>',
    }
    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (static / name).write_text(text, encoding="utf-8")


def _load_pool(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    if any(mark in context.get("body", "") for mark in ["data-deck", "data-progress"]):
        app.add_js_file("practice.js", priority=400, loading_method="defer")


def _stop_waiting(app: Sphinx, name: str, source: list[str]) -> None:
    """Nobody can type code into the book, so its unwritten functions wait for no answer."""
    if str(app.env.doc2path(name)).endswith(".ipynb") and "Waiting for your answer" in source[0]:
        notebook = nbformat.reads(source[0], as_version=4)
        for cell in notebook.cells:
            if any("Waiting for your" in out.get("text", "") for out in cell.get("outputs", [])):
                cell.outputs = []
        source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.connect("source-read", _stop_waiting, priority=900)
    app.connect("env-updated", _write_files)
    app.connect("html-page-context", _load_pool)
    app.add_css_file("widgets.css")
    app.add_js_file("widgets.js", loading_method="defer")
