"""The lesson plans add up, and give each chapter the minutes that it asks for."""

import re

import pytest

from tools.notebooks import NOTEBOOKS, ROOT, read

GUIDE = (ROOT / "book" / "teaching.md").read_text(encoding="utf-8")
CLASSES = re.findall(r"(?m)^\| \w+ \| (\d+ (?:on|to) .*) \|$", GUIDE)


def test_the_guide_has_plans():
    assert len(CLASSES) >= 2


@pytest.mark.parametrize("plan", CLASSES)
def test_a_class_fills_ninety_minutes_with_whole_chapters(plan):
    assert sum(int(step.split()[0]) for step in plan.split("; ")) == 90
    chapters = re.findall(r"(\d+) on (chapter|lab) (\d+)(, going further)?", plan)
    assert chapters
    for minutes, kind, number, further in chapters:
        title = f"# Lab {number}." if kind == "lab" else f"# {number}."
        openings = (read(path).cells[0].source for path in NOTEBOOKS)
        opening = next(text for text in openings if text.startswith(title))
        stated = [int(n) for n in re.findall(r">(\d+)</span> (?:minutes|more)", opening)]
        assert int(minutes) == sum(stated[: 2 if further else 1])
