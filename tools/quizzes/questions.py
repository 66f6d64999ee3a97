"""A problem as any LMS needs it: HTML, and ranges of numbers in place of judge.js."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil, floor
from xml.etree.ElementTree import Element, SubElement

from numpy.random import Generator

from helpers.exercises.model import Blank, Choice, Exercise
from helpers.exercises.practice import Skill
from helpers.web import markup
from tools.judge import judge
from tools.problems import fresh, question_html, written

# For each unit: what it is multiplied by, its decimal places, and what to tell the student.
_FORMS = {
    "share": (100, 1, "Give a percentage to one decimal place, without the % sign."),
    "number": (1, 3, "Give a number to three decimal places."),
    "count": (1, 0, "Give a whole number."),
}
Range = tuple[float, float]


@dataclass
class Question:
    """One variant. A numeric one has `accepted` ranges, and any other has `choices`."""

    ident: str
    name: str
    text: str
    solution: str
    figure: str
    choices: Sequence[Choice]
    accepted: list[Range]
    mistakes: list[tuple[Range, str, str]]  # each with its value as text, and its reply

    @property
    def picture(self) -> str:
        """The name of the figure's file."""
        return f"{self.ident}.svg"

    def html(self, pictures: str) -> str:
        """Write the question, with its figure in the folder `pictures`."""
        if not (told := re.search(r'aria-label="(.*?)"', self.figure)):
            return self.text
        image = f'<img src="{pictures}/{self.picture}" alt="{told[1]}" style="background:white">'
        return f"{self.text}<p>{image}</p>"


def bank(skill: Skill, variants: int, rng: Generator) -> list[Question]:
    """Deal different variants of a skill: fewer than were asked for, if it has no more."""
    problems = islice(fresh(skill, rng), variants)
    return [question(problem, skill, n) for n, problem in enumerate(problems, 1)]


def question(problem: Exercise, skill: Skill, number: int) -> Question:
    """Prepare one problem for export."""
    text = question_html(problem).replace("<table>", '<table border="1" cellpadding="5">')
    accepted, mistakes = [], []
    for blank in problem.blanks:
        scale, digits, instruction = _FORMS[blank.unit]
        text += markup.paragraphs(instruction)
        accepted = _accepted(blank)
        reach = (10**-digits + scale * (blank.high - blank.low) / 2) * (blank.unit != "count")
        for value, why in blank.mistakes:
            around = (scale * value - reach, scale * value + reach)
            mistakes.append((around, written(value, blank.unit), why))
    return Question(
        ident=f"q{secrets.token_hex(8)}",  # so that a later import replaces nothing
        name=f"{skill.title} {number:02}",
        text=text,
        solution=markup.paragraphs(f"{problem.solution}\n\nSee chapter {skill.chapter}."),
        figure=problem.figure,
        choices=problem.choices,
        accepted=accepted,
        mistakes=mistakes,
    )


def _accepted(blank: Blank) -> list[Range]:
    """Ask judge.js which roundings of the answer are right, and return ranges that hold them."""
    scale, digits, _ = _FORMS[blank.unit]
    low, high, key = scale * blank.low, scale * blank.high, blank.key()

    def right(places: int) -> list[float]:
        steps = range(floor(low * 10**places), ceil(high * 10**places) + 1)
        values = [step / 10**places for step in steps]
        return [value for value in values if judge(f"{value:.{places}f}", key)[0] == "right"]

    if blank.unit == "count":
        return [(low, high)]
    near = [low, high, *right(digits)]
    first, last = floor(min(near) * 10 ** (digits + 1) + 1e-6), max(near) * 10 ** (digits + 1)
    ranges = [(first / 10 ** (digits + 1), ceil(last - 1e-6) / 10 ** (digits + 1))]
    ranges += [(x, x) for x in right(digits - 1) if not ranges[0][0] <= x <= ranges[0][1]]
    return ranges + [(a / scale, b / scale) for a, b in ranges if scale > 1]


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Add nested XML elements, such as "a/b", and return the last, which gets the contents."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def decimal(value: float) -> str:
    """Write a number without an exponent, and without rounding noise."""
    return f"{value:z.8f}".rstrip("0").rstrip(".")
