"""Read a notebook as passages: some code, and the text that follows it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import nbformat
from nbformat import NotebookNode

from tools.prose.figures import Figure, figures

_MACHINERY = {"axis", "columns", "digits", "random_state", "xlim", "ylim"}  # never quoted


@dataclass
class Passage:
    """A run of code cells and the text beneath it, as far as the next code or heading."""

    headings: tuple[str, ...]  # from the chapter's title down
    printed: list[Figure] = field(default_factory=list)
    settings: list[Figure] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)  # titles, captions and other typed output
    units: set[str] = field(default_factory=set)  # of its results, which an exercise is not
    text: str = ""

    @property
    def section(self) -> str:
        """The `##` heading that it stands under."""
        return "".join(self.headings[1:2])


@lru_cache(maxsize=64)
def passages(notebook: str) -> list[Passage]:
    """Return the passages of a notebook, which is given as its JSON."""
    found = [Passage(())]
    for cell in nbformat.reads(notebook, as_version=4).cells:
        if cell.cell_type == "code":
            if found[-1].text:
                found.append(Passage(found[-1].headings))
            _add_code(found[-1], cell)
        elif cell.cell_type == "markdown":
            for line in [*without_code_blocks(cell.source).splitlines(), ""]:
                if heading := re.match(r"(#+) (.*)", line):
                    above = (*found[-1].headings, "")[: len(heading[1]) - 1]
                    found.append(Passage((*above, heading[2].strip())))
                found[-1].text += line + "\n"
    return found


def without_code_blocks(markdown: str) -> str:
    return re.sub(r"(?ms)^```.*?^```", "", markdown)


def _add_code(passage: Passage, cell: NotebookNode) -> None:
    code = _parse(cell.source)
    shown = " ; ".join(" ".join(text.split()) for text in _texts(cell))
    for phrase in sorted(_phrases(code, shown), key=lambda phrase: (-len(phrase), phrase)):
        passage.typed.append(phrase)
        shown = re.sub(rf"(?<!\d){re.escape(phrase)}(?!\.?\d)", ";", shown)  # typed, not computed
    printed = figures(shown)
    passage.printed += printed
    passage.settings += _settings(code)
    if "remove-input" not in cell.metadata.get("tags", []):
        passage.units |= {figure.unit for figure in printed}


def _parse(source: str) -> ast.AST:
    """Parse a cell, leaving out IPython's % and ! lines."""
    try:
        return ast.parse(re.sub(r"(?m)^(\s*)[%!][a-z].*", r"\1pass", source))
    except SyntaxError:  # running the notebook reports that
        return ast.parse("")


def _texts(cell: NotebookNode) -> Iterator[str]:
    for output in cell.outputs:
        yield output.get("text") or output.get("data", {}).get("text/plain", "")
        yield output.get("metadata", {}).get("image/png", {}).get("title", "")


def _phrases(code: ast.AST, shown: str) -> set[str]:
    """Return the strings with figures in them that a cell shows, or puts in a plot or a table."""
    displayed = {
        inner
        for node in ast.walk(code)
        if isinstance(node, ast.Call) and re.match(r"(plots|tables)\.", ast.unparse(node.func))
        for inner in ast.walk(node)
    }
    found = set()
    for node in ast.walk(code):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            phrase = " ".join(node.value.split())
            is_words = " " in node.value or "%" in phrase
            if is_words and figures(phrase) and (node in displayed or phrase in shown):
                found.add(phrase)
    return found


def _settings(node: ast.AST, name: str = "") -> Iterator[Figure]:
    """Yield the numbers in some code, each named by any one-letter argument that it is given as."""
    match node:
        case ast.Constant(value=int() | float() as number):
            yield from figures(f"{name} = {number}")
        case ast.keyword(arg=str(argument)):
            if argument not in _MACHINERY:
                yield from _settings(node.value, argument)
        case ast.Subscript(slice=ast.Constant()):
            yield from _settings(node.value, name)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _settings(child, name)
