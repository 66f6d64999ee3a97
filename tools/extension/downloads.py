"""Let the download button save a file, even in a book that is opened from its folder.

There, a browser lets a page load a script but neither fetch nor download any other file. So each
source gets a twin that is a script, and `book.js` saves the text that the twin hands it.
"""

import json
from pathlib import Path

from sphinx.application import Sphinx


def _write_twins(app: Sphinx, error: Exception | None) -> None:
    for source in sorted((Path(app.outdir) / "_sources").rglob("*")):
        if source.suffix in (".ipynb", ".md"):
            arguments = json.dumps([source.name, source.read_text(encoding="utf-8")])
            twin = source.with_name(f"{source.name}.js")
            twin.write_text(f"saveSource(...{arguments});\n", encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("build-finished", _write_twins, priority=900)  # once the sources are final
