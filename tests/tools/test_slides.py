"""The lecture slides. `make slides` builds every deck; these tests read a quick one closely."""

import re
from datetime import datetime

import pytest
from pptx import Presentation
from pptx.util import Pt

from helpers.exercises import stop
from tools.notebooks import NOTEBOOKS, read
from tools.slides import deck
from tools.slides.lecture import OUTLINE, lecture, points

CHAPTERS = [path for path in NOTEBOOKS if path.stem in OUTLINE]
KEYS = {"title", "say", "define", "formula", "code", "show", "mark", "still", "with"}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("slides") / "deck.pptx"
    deck.write(lecture(CHAPTERS[1]), path)
    return path


def words(slide):
    return " ".join(shape.text for shape in slide.shapes if shape.has_text_frame)


def test_every_chapter_has_an_outline():
    assert [path.name[:2] for path in CHAPTERS[:11]] == [f"{n:02}" for n in range(1, 12)]


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_the_outline_fits_its_chapter_and_quotes_no_number(path):
    cells, outline = read(path).cells, OUTLINE[path.stem]
    assert outline.keys() <= {cell.id for cell in cells}
    assert all(outline.get(cell.id) for cell in cells if cell.source.startswith("stop("))
    for point in (point for entry in outline.values() for point in points(entry)):
        assert point.keys() <= KEYS
        assert not re.search(r"\b\d", " ".join([point["title"], *point.get("say", [])]))


def test_a_stop_is_asked_on_one_slide_and_answered_on_the_next(saved):
    texts = [words(slide) for slide in Presentation(saved).slides]
    question = " ".join(stop("clown_accuracy").question.split())
    (asked,) = [number for number, text in enumerate(texts) if question in text]
    assert "84.3%" not in " ".join(texts[: asked + 1])
    assert "84.3%" in texts[asked + 1]


def test_tables_are_editable_and_hold_the_chapters_results(saved):
    tables = [
        [[cell.text for cell in row.cells][1:] for row in shape.table.rows][1:]
        for slide in Presentation(saved).slides
        for shape in slide.shapes
        if shape.has_table
    ]
    assert [["50", "0", "0"], ["0", "47", "3"], ["0", "4", "46"]] in tables


def test_each_slide_has_a_title_and_notes_and_stays_on_the_screen(saved):
    for slide in Presentation(saved).slides:
        assert slide.shapes.title.text and slide.notes_slide.notes_text_frame.text
        assert all(box.text for box in slide.placeholders)
        for shape in slide.shapes:
            assert 0 <= shape.left <= Pt(deck.WIDTH) - shape.width
            assert 0 <= shape.top <= Pt(deck.HEIGHT) - shape.height


@pytest.mark.parametrize(
    "block", [deck.Words([("", "word " * 400)]), deck.Code("x" * 90), deck.Grid([["a", "b"]] * 20)]
)
def test_too_much_for_one_slide_is_refused_rather_than_shrunk(block, tmp_path):
    with pytest.raises(ValueError, match="“Crowded” does not fit"):
        deck.write([deck.Slide("Crowded", [block])], tmp_path / "deck.pptx")


def test_a_deck_that_someone_saved_counts_as_edited(saved, tmp_path):
    theirs = Presentation(saved)
    theirs.core_properties.modified = datetime(2030, 5, 17)
    theirs.save(tmp_path / "theirs.pptx")
    assert deck.is_edited(tmp_path / "theirs.pptx") and not deck.is_edited(saved)
