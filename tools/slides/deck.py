"""Lay slides out as an editable PowerPoint deck, in type that reads from the back of a room."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from matplotlib.font_manager import findfont
from PIL import Image, ImageFont
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.text.text import Font
from pptx.util import Pt

# All lengths are in points.
WIDTH, HEIGHT, MARGIN, GAP = 960, 540, 40, 14
INSIDE = WIDTH - 2 * MARGIN
TITLE_TOP, TOP, BOTTOM = 18, 98, 508
SIZES = range(30, 17, -1)
INK, GREY, PALE, WHITE = map(RGBColor.from_string, ["222222", "606060", "F0F2F4", "FFFFFF"])
BLUE, VERMILION, YELLOW = map(RGBColor.from_string, ["005A8E", "B04400", "FFEDA8"])
_UNEDITED = datetime(2027, 1, 1)


@dataclass
class Words:
    """Paragraphs, each with a start in bold (which may be empty) and the rest."""

    paragraphs: Sequence[tuple[str, str]]
    bullets: bool = False
    centred: bool = False

    def height(self, size: int) -> float:
        room = INSIDE - 30 * self.bullets
        lines = sum(_lines(bold + rest, size, room) for bold, rest in self.paragraphs)
        return size * (1.2 * lines + 0.6 * (len(self.paragraphs) - 1))

    def draw(self, slide: Any, top: float, size: int) -> None:
        empty = [box for box in slide.placeholders if not box.text]
        box = empty[0] if empty else slide.shapes.add_textbox(0, 0, 0, 0)
        frame = _place(box, MARGIN, top, INSIDE, self.height(size))
        for number, (bold, rest) in enumerate(self.paragraphs):
            paragraph = frame.add_paragraph() if number else frame.paragraphs[0]
            paragraph.space_before = Pt(0.6 * size * bool(number))
            paragraph.alignment = PP_ALIGN.CENTER if self.centred else PP_ALIGN.LEFT
            style = paragraph._p.get_or_add_pPr()  # python-pptx has no names for bullets
            style.set("marL", str(Pt(30 * self.bullets)))
            style.set("indent", str(Pt(-30 * self.bullets)))
            kind, mark = ("buChar", {"char": "•"}) if self.bullets else ("buNone", {})
            style.append(style.makeelement(f"{{{style.nsmap['a']}}}{kind}", mark))
            _write(paragraph, bold, size, BLUE, bold=True)
            _write(paragraph, rest, size, INK)


@dataclass
class Code:
    """Lines of Python, or of what it printed."""

    text: str

    def height(self, size: int) -> float:
        lines = self.text.splitlines()
        too_wide = 0.6 * size * max(map(len, lines)) > INSIDE - GAP
        return HEIGHT if too_wide else 1.2 * size * len(lines) + GAP

    def draw(self, slide: Any, top: float, size: int) -> None:
        box = slide.shapes.add_textbox(0, 0, 0, 0)
        frame = _place(box, MARGIN, top, INSIDE, self.height(size))
        frame.margin_left, frame.vertical_anchor = Pt(GAP / 2), MSO_ANCHOR.MIDDLE
        box.fill.solid()
        box.fill.fore_color.rgb = PALE
        frame.text = self.text
        for paragraph in frame.paragraphs:
            for font in [paragraph.font, *(run.font for run in paragraph.runs)]:
                font.size, font.name = Pt(size), "Courier New"


@dataclass
class Grid:
    """A table whose first row and first column are headings.

    The rows or columns whose headings start with one of the `marks` are highlighted.
    """

    rows: Sequence[Sequence[str]]
    marks: tuple[str, ...] = ()

    def widths(self, size: int) -> list[float]:
        """Give each column room for its cells, and for its heading on one line if all fit."""
        columns = list(zip(*self.rows, strict=True))
        whole = [max(_width(text, size) for text in column) + GAP for column in columns]
        if sum(whole) <= INSIDE:
            return [width + min(30, (INSIDE - sum(whole)) / len(whole)) for width in whole]
        return [
            GAP + max(*(_width(text, size) for text in cells), 1.1 * _longest(heading, size))
            for heading, *cells in columns
        ]

    def heights(self, size: int) -> list[float]:
        headings = zip(self.rows[0], self.widths(size), strict=True)
        lines = max(_lines(text, size, width - GAP + 1) for text, width in headings)
        return [size * (1.2 * lines + 0.3), *[1.5 * size] * (len(self.rows) - 1)]

    def is_too_wide(self, size: int) -> bool:
        return round(sum(self.widths(size))) > INSIDE

    def height(self, size: int) -> float:
        return HEIGHT if self.is_too_wide(size) else sum(self.heights(size))

    def draw(self, slide: Any, top: float, size: int) -> None:
        widths = self.widths(size)
        place = Pt((WIDTH - sum(widths)) / 2), Pt(top), Pt(sum(widths)), Pt(self.height(size))
        table = slide.shapes.add_table(len(self.rows), len(widths), *place).table
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(width)
        for number, (row, height) in enumerate(zip(table.rows, self.heights(size), strict=True)):
            row.height = Pt(height)
            for across, (cell, text) in enumerate(zip(row.cells, self.rows[number], strict=True)):
                cell.margin_left = cell.margin_right = Pt(GAP / 2)
                cell.margin_top = cell.margin_bottom = 0
                cell.vertical_anchor = MSO_ANCHOR.MIDDLE
                cell.fill.solid()
                cell.fill.fore_color.rgb = self._shade(number, across)
                paragraph = cell.text_frame.paragraphs[0]
                paragraph.alignment = PP_ALIGN.RIGHT if across else PP_ALIGN.LEFT
                paragraph.font.size = Pt(size)
                _write(paragraph, text, size, INK if number else WHITE, bold=not number)

    def _shade(self, row: int, column: int) -> RGBColor:
        if row == 0:
            return BLUE
        marked = any(
            name.startswith(self.marks) for name in (self.rows[row][0], self.rows[0][column])
        )
        return YELLOW if marked else [PALE, WHITE][row % 2]


@dataclass
class Drawing:
    """A PNG, with the size of its pixels in points."""

    png: bytes
    alt: str
    scale: float

    def extent(self) -> tuple[float, float]:
        image = Image.open(io.BytesIO(self.png))
        scale = min(self.scale, INSIDE / image.width)
        return scale * image.width, scale * image.height

    def height(self, size: int) -> float:
        return self.extent()[1]

    def draw(self, slide: Any, top: float, size: int) -> None:
        width = self.extent()[0]
        left = Pt((WIDTH - width) / 2)
        picture = slide.shapes.add_picture(io.BytesIO(self.png), left, Pt(top), Pt(width))
        picture._element.nvPicPr.cNvPr.set("descr", self.alt)


Block = Words | Code | Grid | Drawing


@dataclass
class Slide:
    """A title, the blocks stacked beneath it, and what the speaker might say."""

    title: str
    blocks: list[Block] = field(default_factory=list)
    notes: str = ""
    is_question: bool = False

    def size(self) -> int | None:
        """Return the largest type in which everything fits, if there is one."""
        fitting = (size for size in SIZES if self.height(size) <= BOTTOM - TOP)
        return next(fitting, None)

    def height(self, size: int) -> float:
        return sum(block.height(size) + size for block in self.blocks) - size


def write(slides: Sequence[Slide], path: Path) -> None:
    """Save a deck. Its first slide is the cover."""
    deck = _template()
    about = deck.core_properties
    about.title, about.comments, about.last_modified_by = slides[0].title, "", ""
    about.created = about.modified = _UNEDITED
    for number, content in enumerate(slides, 1):
        size = content.size()
        if size is None or _lines(content.title, 30, INSIDE) > 2:
            raise ValueError(f"{path.stem}: “{content.title}” does not fit on one slide.")
        has_words = any(isinstance(block, Words) for block in content.blocks)
        slide = deck.slides.add_slide(deck.slide_layouts[0 if has_words else 1])
        slide.shapes.title.text = content.title
        if content.is_question or number == 1:
            _banner(slide.shapes.title, VERMILION if content.is_question else BLUE)
        top = TOP + (BOTTOM - TOP - content.height(size)) / 3
        for block in content.blocks:
            block.draw(slide, top, size)
            top += block.height(size) + size
        frame = _place(slide.shapes.add_textbox(0, 0, 0, 0), MARGIN, BOTTOM + 8, INSIDE, 16)
        _write(frame.paragraphs[0], f"{slides[0].title}  ·  {number}", 12, GREY)
        slide.notes_slide.notes_text_frame.text = content.notes
    deck.save(str(path))


def is_edited(path: Path) -> bool:
    """Whether a deck was saved by someone since `write` wrote it."""
    return path.exists() and Presentation(str(path)).core_properties.modified != _UNEDITED


def _template() -> Any:
    """Return an empty wide deck with two layouts: a title with words, and a title alone."""
    deck = Presentation()
    deck.slide_width, deck.slide_height = Pt(WIDTH), Pt(HEIGHT)
    for layout in list(deck.slide_layouts):
        if layout.name not in ("Title and Content", "Title Only"):
            deck.slide_layouts.remove(layout)
    title, body, *_ = deck.slide_master.placeholders
    _place(title, MARGIN, TITLE_TOP, INSIDE, TOP - TITLE_TOP - 6)
    _place(body, MARGIN, TOP, INSIDE, BOTTOM - TOP)
    (style,) = deck.slide_master.element.xpath(".//p:titleStyle/a:lvl1pPr")
    style.set("algn", "l")
    font = Font(style.find("{*}defRPr"))
    font.size, font.bold, font.name, font.color.rgb = Pt(30), True, "Arial", BLUE
    return deck


def _banner(title: Any, colour: RGBColor) -> None:
    """Set a title in white on a band of colour."""
    frame = _place(title, 0, 0, WIDTH, TOP - GAP)
    frame.margin_left = Pt(MARGIN)
    frame.paragraphs[0].runs[0].font.color.rgb = WHITE
    title.fill.solid()
    title.fill.fore_color.rgb = colour


def _place(shape: Any, left: float, top: float, width: float, height: float) -> Any:
    shape.left, shape.top, shape.width, shape.height = map(Pt, (left, top, width, height))
    frame = shape.text_frame
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    return frame


def _write(paragraph: Any, text: str, size: int, colour: RGBColor, *, bold: bool = False) -> None:
    if text:
        run = paragraph.add_run()
        run.text = text
        run.font.size, run.font.bold, run.font.name = Pt(size), bold, "Arial"
        run.font.color.rgb = colour


@cache
def _ruler() -> ImageFont.FreeTypeFont:
    """Matplotlib ships this font, which is wider than Arial and about as wide as Arial in bold."""
    return ImageFont.truetype(findfont("DejaVu Sans"), 100)


def _width(text: str, size: int) -> float:
    return _ruler().getlength(text) * size / 100


def _longest(text: str, size: int) -> float:
    return max((_width(word, size) for word in text.split()), default=0)


def _lines(text: str, size: int, room: float) -> int:
    """Count the lines into which some text wraps."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if lines[-1] and _width(longer, size) > room:
            lines.append(word)
        else:
            lines[-1] = longer
    return len(lines)
