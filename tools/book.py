"""Build the HTML book, with warnings as errors: python -m tools.book [FOLDER]."""

import io
import re
import shutil
import sys
from contextlib import redirect_stderr
from pathlib import Path

from jupyter_book.sphinx import build_sphinx

from tools import prose
from tools.notebooks import NOTEBOOKS, PAGES, ROOT

_PLAIN_WORDS = {
    r"\x1b\[[\d;]*m|WARNING: | \[(?:myst|myst-nb|etoc)\.\w+\]|(?:Extension|Sphinx) error.*:": "",
    r"\[etoc\]": "_toc.yml cannot be read:",
    r"Handler <.*\(exception: (.*)\)": r"\1",
    r"Sphinx is unable to load the master document.*": "The root page in _toc.yml does not exist.",
    r"(?:'myst' cross-reference target not found:|Unknown source document) (\S+)": (
        r"it links to \1, which does not exist"
    ),
    r"local id not found in doc (\S+): (\S+)": r"it links to the section \2, which \1 lacks",
    r"(?:\S+ )?toctree contains reference to nonexisting document (\S+)": (
        r"_toc.yml lists \1, which does not exist"
    ),
    r"\.ipynb:(\d+)\d{4}:": r".ipynb, cell \1:",  # MyST-NB's numbering
}


def build(source: Path, html: Path) -> list[str]:
    """Build the pages that a folder's `_toc.yml` lists, and return what went wrong."""
    doctrees = html.parent / "doctrees"
    for folder in [html, doctrees]:
        shutil.rmtree(folder, ignore_errors=True)
    with redirect_stderr(io.StringIO()) as warnings:
        failure = build_sphinx(
            source,
            html,
            doctreedir=doctrees,
            noconfig=True,
            path_config=source / "_config.yml",
            confoverrides={
                "external_toc_path": str(source / "_toc.yml"),
                "latex_individualpages": False,
            },
            warningiserror=True,
            keep_going=True,
            quiet=True,
        )
    if not failure:
        return []
    report = warnings.getvalue().replace(f"{source}/", "")
    for jargon, words in _PLAIN_WORDS.items():
        report = re.sub(jargon, words, report)
    return [line for line in report.splitlines() if line.strip()] or [repr(failure)]


def main() -> None:
    html = Path(sys.argv[1] if sys.argv[1:] else ROOT).resolve() / "_build" / "html"
    complaints = []
    if faults := build(ROOT, html):
        complaints.append("\n  ".join(["The book did not build cleanly:", *faults]))
    if (html / "index.html").exists():
        state = "is written, with faults" if faults else "is ready"
        print(f"The book {state}: {(html / 'index.html').as_uri()}", flush=True)
        sources = html / "_sources"
        built = [path for path in NOTEBOOKS + PAGES if (sources / path.relative_to(ROOT)).exists()]
        complaints.append(prose.report(built))
    sys.exit("\n".join(complaints).strip() or None)


if __name__ == "__main__":
    main()
