"""Build the HTML book, with warnings as errors: python -m tools.book [FOLDER]."""

import shutil
import sys
from pathlib import Path

from jupyter_book.sphinx import build_sphinx

from tools.notebooks import ROOT


def main() -> None:
    html = Path(sys.argv[1] if sys.argv[1:] else ROOT).resolve() / "_build" / "html"
    for folder in [html, html.parent / "doctrees"]:
        shutil.rmtree(folder, ignore_errors=True)
    failure = build_sphinx(
        ROOT,
        html,
        doctreedir=html.parent / "doctrees",
        noconfig=True,
        path_config=ROOT / "_config.yml",
        confoverrides={"external_toc_path": str(ROOT / "_toc.yml"), "latex_individualpages": False},
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    if failure:
        sys.exit(f"The book did not build: {failure}")
    print(f"The book is ready: {(html / 'index.html').as_uri()}")


if __name__ == "__main__":
    main()
