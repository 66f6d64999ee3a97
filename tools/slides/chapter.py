"""Run a chapter, and keep what each cell shows as objects that can be drawn again."""

import contextlib
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tools.notebooks import execute, read


@dataclass
class Cell:
    """A cell of a chapter, with what it printed and the value of its last line."""

    id: str
    source: str
    is_prose: bool
    printed: str = ""
    value: Any = None


def run(path: Path) -> list[Cell]:
    """Run a notebook's cells in this process."""
    names: dict[str, Any] = {"__name__": "__main__"}
    cells = [Cell(c.id, c.source, c.cell_type != "code") for c in read(path).cells]
    for cell in cells:
        if not cell.is_prose:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                cell.value = execute(cell.source, names, path.name)
            cell.printed = printed.getvalue().rstrip()
    return cells


def plain(markdown: str) -> str:
    """Return prose without its links, tags, formulas and marks of emphasis."""
    text = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", markdown)
    text = re.sub(r"</?[a-z][^<>]*>|\$\$.*?\$\$|^#+ .*|^\|.*|[*`]", "", text, flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", text).strip()
