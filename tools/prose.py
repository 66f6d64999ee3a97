"""Check that each figure in the prose is one that the code prints.

In a notebook, a percentage, decimal or count ("6 of 21") must be printed in the same `##` section,
to at least the precision quoted; the Summary may draw on the whole chapter. A whole number may be
printed anywhere in the chapter, or be a setting in its code. On any page, a paragraph, list item or
table row may also quote the chapter or section that it links to. A figure inside
`<span class="given">` is a given or a quotation, and is not checked.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from tools.notebooks import read

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_FIGURE = re.compile(
    rf"(?<![\w.])(?P<value>(?:(?<![^\s(])[-−])?{_NUMBER})"
    rf"(?:(?P<percent>\s?\\?%|\s+per\s?cent\b)|(?:\s+(?:out\s+)?of\s+(?:the\s+)?|/)(?P<of>{_NUMBER}))?"
)
_NOT_RESULTS = re.compile(
    r'<span class="given">.*?</span>|`[^`]*`|\]\([^)]*\)|<[a-z/][^<>]*>|^[\s#]*\d+\.\s'
    r"|\b(?:[Cc]hapters?|[Ll]abs?)\s+\d+(?:(?:,|\s+to|\s+and)\s+\d+)*"
    r"|\b(?:Python|Weka|Cup|BY|BY-NC-ND|GPL)[\s-]\d+(?:\.\d+)*",
    re.DOTALL,
)
# Alt text is typed, so it is prose. Only a confusion matrix writes its own.
_ALT_TEXT = re.compile(r"Figure: (?!Confusion matrix)|Photographs|Explorer: ")


@dataclass(frozen=True)
class Figure:
    """A number, with "%", "of N" or nothing after it."""

    value: Decimal
    unit: str
    text: str

    @property
    def is_whole(self) -> bool:
        return not self.unit and "." not in self.text

    def follows_from(self, printed: "Figure") -> bool:
        """Whether rounding the printed figure gives this one."""
        step, printed_step = (_last_digit(figure.value) for figure in (self, printed))
        close = abs(printed.value - self.value) < step / 2
        return self.unit == printed.unit and printed_step <= step and close


@dataclass
class Section:
    """What stands under one heading: its prose, and the figures that its code prints or sets."""

    title: str
    prose: str = ""
    printed: list[Figure] = field(default_factory=list)
    settings: list[Figure] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        return re.sub(r"[^\w\- ]", "", self.title.lower()).replace(" ", "-")


def figures(text: str) -> list[Figure]:
    found = []
    for match in _FIGURE.finditer(text):
        value = Decimal(match["value"].replace(",", "").replace("−", "-"))
        unit = "%" if match["percent"] else f"of {match['of']}" if match["of"] else ""
        found.append(Figure(value, unit.replace(",", ""), " ".join(match[0].split())))
    return found


def sections(path: Path) -> list[Section]:
    found = [Section("")]
    for cell in read(path).cells:
        if cell.cell_type == "markdown":
            for line in [*cell.source.splitlines(), ""]:
                if heading := re.match(r"##? (.*)", line):
                    found.append(Section(heading[1]))
                found[-1].prose += line + "\n"
            continue
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
                found[-1].settings += figures(str(node.value))
        for output in cell.get("outputs", []):
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            if _ALT_TEXT.match(text):
                found[-1].prose += text + "\n\n"
            else:
                found[-1].printed += _with_parts(figures(text))
    return found


def problems(path: Path) -> list[str]:
    """Return a line for each figure, in a notebook or a Markdown page, that no code prints."""
    if path.suffix == ".ipynb":
        parts = chapter = sections(path)
    else:
        text = re.sub(r"(?ms)^```.*?^```", "", path.read_text(encoding="utf-8"))
        parts, chapter = [Section("", text)], []
    found = []
    for section in parts:
        for block in re.split(r"\n\s*\n|\n(?=\||[-*] |\d+\. )", section.prose):
            linked = list(_linked_sections(block, path))
            near = [*(chapter if section.title == "Summary" else [section]), *linked]
            for figure in figures(_NOT_RESULTS.sub(" ", block)):
                if figure.is_whole:
                    known = [f for s in chapter + linked for f in s.printed + s.settings]
                    if not known:  # a page's paragraph that cites no chapter
                        continue
                else:
                    known = [f for s in near for f in s.printed]
                if not any(map(figure.follows_from, known)):
                    where = f"{path.name}, section “{section.title}”" if chapter else path.name
                    found.append(f"{where}: the text says {figure.text}, but no code prints that")
    return found


def _linked_sections(block: str, path: Path) -> Iterator[Section]:
    for target, anchor in re.findall(r"\]\(([^)#]+\.ipynb)(?:#([^)]+))?\)", block):
        yield from (s for s in sections(path.parent / target) if anchor in ("", s.anchor))


def _with_parts(printed: list[Figure]) -> list[Figure]:
    """Printing "6 of 21" prints 6 and 21 too."""
    counts = [figure for figure in printed if figure.unit.startswith("of")]
    return printed + [part for c in counts for part in figures(f"{c.value}; {c.unit[3:]}")]


def _last_digit(value: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(value.as_tuple().exponent))
