"""A chapter as a student gets it: not yet run, with links that work away from the book."""

import re
from pathlib import Path

from nbformat import NotebookNode

from tools.notebooks import anchor, read

_LINK = re.compile(r"\[(?P<text>[^][]+)\]\((?P<file>[\w./-]*)(?:#(?P<section>[\w-]+))?\)")


def student_copy(chapter: Path, site: str = "") -> NotebookNode:
    """Return a chapter without its outputs. Given the book's web address, links lead there."""
    notebook = read(chapter)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        else:
            cell.source = _LINK.sub(lambda link: _relink(link, chapter, site), cell.source)
    return notebook


def _relink(link: re.Match[str], chapter: Path, site: str) -> str:
    text, file, section = link.groups()
    target = (chapter.parent / (file or chapter.name)).resolve()
    if site and file:
        page = f"{site}/{target.parent.name}/{target.stem}.html"
        return f"[{text}]({page}#{section})" if section else f"[{text}]({page})"
    if target.suffix != ".ipynb" or not target.exists():
        return f"{text} (in the book)"
    if not section:
        return link[0]
    return f"[{text}](<{file}#{_jupyter_anchors(target).get(section, section)}>)"


def _jupyter_anchors(chapter: Path) -> dict[str, str]:
    """Map the book's name for each section to Jupyter's, which keeps capitals and punctuation."""
    text = "\n".join(cell.source for cell in read(chapter).cells if cell.cell_type == "markdown")
    headings = re.findall(r"^#+ (.+)", text, re.MULTILINE)
    return {anchor(title): re.sub("[*`]", "", title).replace(" ", "-") for title in headings}
