"""Turn a chapter into slides. The outline gives each its point; the chapter gives the rest."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml
from matplotlib.font_manager import FontProperties
from matplotlib.mathtext import math_to_image

from helpers.exercises.model import Exercise
from helpers.plots import Picture
from helpers.plots.picture import styled
from helpers.tables import Table
from tools.notebooks import ROOT
from tools.problems import written
from tools.slides.chapter import Cell, plain, run
from tools.slides.deck import BOTTOM, INSIDE, SIZES, TOP, Block, Code, Drawing, Grid, Slide, Words
from tools.slides.stills import still

OUTLINE = yaml.safe_load(Path(__file__).with_name("outline.yml").read_text(encoding="utf-8"))
ENLARGED = 1.65  # a figure's labels become 19 points high
Point = dict[str, Any]


def lecture(path: Path) -> list[Slide]:
    """Return a chapter's slides, in the order of its cells."""
    cells, outline = run(path), OUTLINE[path.stem]
    by_id = {cell.id: cell for cell in cells}
    if lost := outline.keys() - by_id.keys():
        raise ValueError(f"{path.stem}: outline.yml names cells that are gone: {sorted(lost)}.")
    slides = [_cover(cells[0])]
    for number, cell in enumerate(cells):
        notes = _notes(cells, number)
        for point in points(outline.get(cell.id, _unlisted(cell))):
            if isinstance(cell.value, Exercise):
                slides += _stop(cell.value, point, by_id)
            else:
                slides.append(_slide(cell, point, notes))
        if cell.source.startswith("## Summary"):
            break
    return slides


def points(entry: Any) -> list[Point]:
    """Spell out an entry of the outline: a title, a slide, or a list of them."""
    entries = entry if isinstance(entry, list) else [entry]
    return [{"title": each} if isinstance(each, str) else each for each in entries]


def _unlisted(cell: Cell) -> list[Point]:
    """Every figure, table, STOP and summary has a slide, whether the outline lists it or not."""
    if isinstance(cell.value, Picture) and cell.value.figure is not None:
        return [{"title": " ".join(cell.value.figure.get_suptitle().split())}]
    if isinstance(cell.value, Table):
        return [{"title": cell.value.caption or "The result"}]
    if isinstance(cell.value, Exercise):
        return [{"title": "The answer"}]
    return [{"title": "What to remember"}] * cell.source.startswith("## Summary")


def _cover(cell: Cell) -> Slide:
    aims = [("", plain(aim).rstrip(";.")) for aim in re.findall(r"(?m)^- (.*)", cell.source)]
    blocks: list[Block] = [Words([("You will learn to", "")]), Words(aims, bullets=True)]
    return Slide(cell.source.splitlines()[0].lstrip("# "), blocks, plain(cell.source))


def _slide(cell: Cell, point: Point, notes: str) -> Slide:
    blocks: list[Block] = []
    if "say" in point:
        blocks.append(Words([("", line) for line in point["say"]], centred="formula" in point))
    if "define" in point:
        blocks.append(Words([_definition(term) for term in point["define"]]))
    if "formula" in point:
        blocks.append(_formula(re.findall(r"\$\$(.*?)\$\$", cell.source)[point["formula"] - 1]))
    if "still" in point:
        png, alt = still(cell.value, point["still"], width=INSIDE, height=345)
        blocks.append(Drawing(png, alt, scale=0.5))
    if "code" in point:
        blocks.append(Code(re.sub(r"(?m)^(from|import) .*\n+", "", cell.source)))
    if not blocks or "show" in point:
        blocks += _exhibit(cell, point.get("show"))
    if "mark" in point:
        blocks = [
            replace(b, marks=tuple(point["mark"])) if isinstance(b, Grid) else b for b in blocks
        ]
    return Slide(point["title"], blocks, notes)


def _exhibit(cell: Cell, part: str | None = None, *, room: float = 1) -> list[Block]:
    """Return what a cell shows: a figure, a table, a list or printed lines."""
    if cell.is_prose:
        rows = [row.strip("|").split("|") for row in re.findall(r"(?m)^\|.*", cell.source)]
        if rows:
            return [Grid([[plain(text) for text in row] for row in [rows[0], *rows[2:]]])]
        items = re.findall(r"(?m)^(?:-|\d+\.) (?:\*\*(.*?)\*\*)?(.*)", cell.source)
        aside = r"\[Next\].*|\(\[.*\)\)$"
        listed = [(bold, plain(f"_{re.sub(aside, '', rest)}")[1:]) for bold, rest in items]
        return [Words(listed, bullets=True)]
    if part != "printed" and isinstance(cell.value, Picture):
        return [_drawing(cell.value, room)]
    if part != "printed" and isinstance(cell.value, Table):
        return _table(cell.value)
    lines = cell.printed.splitlines()
    if any("  " in line for line in lines):  # lined up with spaces
        return [Code(cell.printed)]
    return [Words([(line, "") for line in lines], centred=True)]


def _stop(stop: Exercise, point: Point, cells: dict[str, Cell]) -> Iterator[Slide]:
    def flat(text: str) -> str:
        return " ".join(text.replace("`", "").split())

    question: list[Block] = [
        Words([("", re.sub(r" (above|below)(?=[,.])", "", flat(stop.question)))])
    ]
    if stop.table:
        question += _table(stop.table)
    if "with" in point:
        question += _exhibit(cells[point["with"]], room=0.76)
    if stop.choices:
        question.append(Words([("", flat(choice.text)) for choice in stop.choices], bullets=True))
    traps = dict.fromkeys(flat(why) for blank in stop.blanks for _, why in blank.mistakes)
    notes = ["Let them answer alone, then compare with a neighbour.", f"Hint: {flat(stop.hint)}"]
    notes += ["Replies to the usual mistakes:", *traps] if traps else []
    yield Slide("STOP and think", question, "\n".join(notes), is_question=True)

    working = [("", flat(part)) for part in stop.solution.split("\n\n")]
    answer = Slide(point["title"], [Words(working)], "\n\n".join(text for _, text in working))
    if stop.code:
        head, _, body = stop.code.partition("\n")
        untyped = re.sub(r": \w+| -> .*(?=:$)", "", head)
        answer.blocks = [Code(f"{untyped}\n{body}")]
    elif stop.points:
        said = [flat(point).removesuffix("?") + "." for point in stop.points]
        answer.blocks = [Words([("", text[0].upper() + text[1:]) for text in said], bullets=True)]
    elif stop.blanks:
        answers = [
            (f"{blank.label}: {written(blank.answer, blank.unit)}", "") for blank in stop.blanks
        ]
        answer.blocks.insert(0, Words(answers, centred=True))
        if len(answers) > 3 or answer.size() is None:
            answer.blocks.pop()  # the working is in the notes
    yield answer


def _notes(cells: list[Cell], number: int) -> str:
    """Return the chapter's own words: those of a cell, or those on either side of it."""
    if cells[number].is_prose:
        return plain(cells[number].source)
    before = [plain(cell.source) for cell in cells[:number] if cell.is_prose]
    after = [cell.source for cell in cells[number:] if cell.is_prose]
    comment = plain(re.split(r"(?m)^## ", after[0])[0]) if after else ""
    parts = [before[-1].split("\n\n")[-1], cells[number].printed, comment]
    return "\n\n".join(filter(None, parts)) or repr(cells[number].value)


def _definition(term: str) -> tuple[str, str]:
    """Return a term, and the first sentence that the glossary gives it."""
    glossary = (ROOT / "book" / "glossary.md").read_text(encoding="utf-8")
    for names, meaning in re.findall(r"(?m)^(.+)\n: (.+)", glossary):
        if term.lower() in plain(names).lower().split(", "):
            return f"{term}. ", re.split(r"(?<=\.) (?=[A-Z])", plain(meaning))[0]
    raise ValueError(f"outline.yml defines “{term}”, which the glossary does not.")


def _table(table: Table) -> list[Block]:
    head, *body = map(list, table.rows)
    if len(body) > 9 and len(head) < 5 and len(body) % 2 == 0:  # fold a tall table in two
        halves = zip(body[: len(body) // 2], body[len(body) // 2 :], strict=True)
        head, body = [*head, *head], [[*left, *right] for left, right in halves]
    if Grid(table.rows).is_too_wide(min(SIZES)):  # turn a wide table on its side
        head, *body = map(list, zip(*table.rows, strict=True))
    caption: list[Block] = [Words([("", table.caption)], centred=True)] if table.caption else []
    return [Grid([head, *body]), *caption]


def _formula(latex: str) -> Drawing:
    png = io.BytesIO()
    tall = latex.replace("\\frac", "\\dfrac")
    math_to_image(f"${tall}$", png, FontProperties(size=40), dpi=200, format="png")
    return Drawing(png.getvalue(), latex, scale=72 / 200)


@styled
def _drawing(picture: Picture, room: float) -> Drawing:
    """Draw a figure again, without its title, to fill a share of the slide's height."""
    figure, png = picture.figure, io.BytesIO()
    for text in figure.texts:
        if text.get_text() == figure.get_suptitle():
            text.set(visible=False, in_layout=False)
    height = room * (BOTTOM - TOP - 1)
    figure.set_size_inches(INSIDE / 72 / ENLARGED, height / 72 / ENLARGED)
    figure.savefig(png, format="png", dpi=150 * ENLARGED)
    return Drawing(png.getvalue(), picture.alt, scale=72 / 150)
