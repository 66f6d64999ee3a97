"""Check that each figure in the text is one that the code prints.

The text of a notebook is its Markdown, and whatever is typed into a title, a caption, alt text or
a printed line. A figure in it must be one of these:

- printed in its `##` section, by the code just beneath it or by the last code above it to print
  its kind (a percentage, a count "of 21", a plain number);
- a number in that code;
- a repeat of a figure already quoted in its section. A whole number, a setting ("k = 3") and the
  Summary may repeat one from anywhere in the chapter;
- printed in a section, or quoted by a chapter, that its paragraph, list item or table row links to.

On a Markdown page only the last applies, and whole numbers are checked only beside such a link.
Percentages and decimals may be rounded. Code spans and `<span class="given">` are not checked.

The check reads digits, not meaning. It passes a number in words, and a figure that is printed
nearby but belongs to another row. `python -m tools.prose.mutation` measures what it catches.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, takewhile
from pathlib import Path

from nbformat.reader import NotJSONError

from tools.notebooks import anchor
from tools.prose.figures import Figure, figures
from tools.prose.passages import Passage, passages, without_code_blocks

_BLOCK_END = re.compile(r"\n\s*\n|\n(?=\||\s*[-*] |\d+\. )")
_MARKUP = re.compile(r"\]\([^)]*\)|<[a-z/][^<>]*>|[*\[]|^[\s#-]*(?:\d+\.)?\s")
_UNCHECKED = re.compile(r'<span class="given">.*?</span>|`[^`]*`', re.DOTALL)
_NOT_RESULTS = re.compile(
    r"\b(?:[Cc]hapters?|[Ll]abs?)\s+\d+(?:(?:,|\s+to|\s+and)\s+\d+)*"
    r"|\b(?:Python|Weka|Cup|BY|BY-NC-ND|GPL|Apache|Dataset)[\s-]\d+(?:\.\d+)*"
    r"(?:(?:,| to| and| or) 3\.\d+\b(?!%))*"  # further versions of Python
    r"|\b10\.\d{4,}/\S+"  # a DOI
    r"|\b95%(?=(?: \w+)? intervals?\b)|\bfrom 0(?:,[^.]*,)? to 1\b(?![.,]\d)"
)
_ADVICE = """Correct each figure, print it just above, or link to the section that prints it.
Put a figure that is not a result in <span class="given">, or in a title compute it."""


@dataclass(frozen=True)
class Claim:
    """A figure in a sentence, with the figures that it may be quoting."""

    figure: Figure
    sentence: str
    section: str
    printed: list[Figure]
    settings: list[Figure]

    def sources(self) -> list[Figure]:
        printed = [*self.printed, *(part for source in self.printed for part in source.parts())]
        if self.figure.kind == "setting":  # "k = 5" does not quote a 5 in a table
            printed = [source for source in printed if source.name]
        return [source for source in printed + self.settings if self.figure.follows_from(source)]

    def quotes(self) -> set[Figure]:
        """Return what later text may repeat, if this claim holds."""
        sources = set(self.sources())
        return {self.figure} if sources and self.figure.name else sources


def report(paths: Iterable[Path]) -> str:
    """Name the sentences that no longer hold and say how to mend them, or return nothing."""
    lines = [f"- {line}" for path in paths for line in problems(path)]
    return "\n".join(["These sentences do not hold:", *lines, _ADVICE]) if lines else ""


def problems(path: Path) -> list[str]:
    """Return a line for each sentence, in a notebook or a Markdown page, that no code bears out."""
    found = []
    try:
        failed = [claim for claim in claims(path) if not claim.sources()]
    except NotJSONError as error:
        return [f"{path.name}: it, or a notebook that it links to, cannot be read. {error}"]
    for (section, sentence), group in groupby(failed, lambda c: (c.section, c.sentence)):
        where = f"{path.name}, “{section}”" if section else path.name
        wrong = " or ".join(claim.figure.text for claim in group)
        found.append(f"{where}: no code near it prints {wrong}: “{sentence}”")
    return found


def claims(path: Path, *, follow_links: bool = True) -> Iterator[Claim]:
    """Yield every figure that is checked in a notebook or a Markdown page."""
    content = path.read_text(encoding="utf-8")
    is_page = path.suffix != ".ipynb"
    chapter = [Passage((), text=without_code_blocks(content))] if is_page else passages(content)
    quoted: dict[str, list[Figure]] = defaultdict(list)  # by section
    for number, passage in enumerate(chapter):
        for block in [*passage.typed, *_BLOCK_END.split(passage.text)]:
            sentences = list(_sentences(block))
            linked = list(_linked(block, path)) if sentences and follow_links else []
            for sentence, figure in sentences:
                if is_page and figure.is_whole and not linked:
                    continue
                near = [*_near(chapter, number, figure.unit), *linked]
                anywhere = figure.is_whole or passage.section == "Summary"
                repeats = quoted.values() if anywhere else [quoted[passage.section]]
                printed = chain(*(other.printed for other in near), *repeats)
                settings = chain(*(other.settings for other in near))
                claim = Claim(figure, sentence, passage.section, [*printed], [*settings])
                yield claim
                if not is_page:
                    quoted[passage.section] += claim.quotes()


def _near(chapter: list[Passage], number: int, unit: str) -> Iterator[Passage]:
    """Yield a passage, the next, and those back to the last results in a unit, within a `##`."""

    def in_section(other: Passage) -> bool:
        return other.section == chapter[number].section

    yield from filter(in_section, chapter[number + 1 : number + 2])
    for other in takewhile(in_section, chapter[number::-1]):
        yield other
        if unit in other.units:
            return


def _linked(block: str, path: Path) -> Iterator[Passage]:
    for name, fragment in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", block):
        target = path.parent / name if name else path
        if target.suffix != ".ipynb" or not target.is_file():
            continue
        if fragment:
            chapter = passages(target.read_text(encoding="utf-8"))
            yield from (other for other in chapter if fragment in map(anchor, other.headings))
        else:
            quotes = (claim.quotes() for claim in claims(target, follow_links=False))
            yield Passage((), printed=[*chain(*quotes)])


def _sentences(block: str) -> Iterator[tuple[str, Figure]]:
    """Yield each figure to be checked, with its sentence as a reader sees it."""

    def hide(match: re.Match[str]) -> str:
        return "\0" * len(match[0])  # as long as what it hides, so that positions still agree

    text = " ".join(block.split())
    checked = _MARKUP.sub(lambda match: "*" * len(match[0]), _UNCHECKED.sub(hide, text))
    checked = _NOT_RESULTS.sub(hide, checked)
    for part in re.finditer(r"\S.*?(?:[.?!][*”)]*(?= )|$)", checked):
        sentence = _MARKUP.sub("", text[part.start() : part.end()])
        for figure in figures(part[0]):
            yield sentence, figure
