"""What an exercise is made of."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any, Literal

from helpers.exercises import boxes
from helpers.tables import Table

_UNITS = {  # what to type, and the size of its last digit
    "share": ("a percentage to one decimal place, or a fraction", 0.001),
    "number": ("a number to three decimal places, or a fraction", 0.001),
    "count": ("a whole number", 0),
}


@dataclass
class Blank:
    """A number to type in. Each mistake is a wrong value with the reason that leads to it."""

    label: str
    answer: float
    mistakes: Sequence[tuple[float, str]] = ()
    unit: Literal["share", "count", "number"] = "share"
    slack: float = 0  # how far to either side an answer may be
    worked: Sequence[float] = ()  # what right work gives from rounded figures: see `from_rounded`

    def __post_init__(self) -> None:
        self.instruction, digit = _UNITS[self.unit]
        ends = [self.answer - self.slack, self.answer + self.slack, *self.worked]
        self.low, self.high = min(ends), max(ends)
        # A blank is telling if even a whole percentage shows which method led to it.
        values = sorted(filter(math.isfinite, [self.answer, *(v for v, _ in self.mistakes)]))
        margin = 0.0101 + (self.high - self.low if self.high > self.low else 0)
        self.telling = all(b - a > margin for a, b in pairwise(values))
        # In a STOP's real data, a wrong method may land on the answer. It cannot be marked wrong.
        low, high = self.low - digit / 2, self.high + digit / 2
        self.mistakes = [(value, why) for value, why in self.mistakes if not low <= value <= high]

    def key(self) -> dict[str, Any]:
        """Return what judge.js needs to mark a typed answer."""
        values = {name: _plain(getattr(self, name)) for name in ("answer", "low", "high")}
        mistakes = [(_plain(value), why) for value, why in self.mistakes]
        return {**values, "unit": self.unit, "mistakes": mistakes}


def from_rounded(formula: Callable[..., float], *shares: float) -> list[float]:
    """Return the extremes of a formula, if its shares are rounded to two or three digits."""
    ends = []
    for share in shares:
        forms = [share, (share * 1000 + 1e-6) // 1 / 1000]  # unrounded, and cut short
        for digits in (3, 2):  # a figure that has been rounded once may be rounded again
            forms += [round(form + tie, digits) for form in forms for tie in (-1e-9, 1e-9)]
        ends.append((min(forms), max(forms)))
    results = [formula(*corner) for corner in product(*ends)]
    return [min(results), max(results)]


@dataclass
class Choice:
    """One option of a multiple-choice question, with the reply that it gets."""

    text: str
    reply: str
    right: bool = False


@dataclass(repr=False, kw_only=True)
class Exercise:
    """A question with its worked solution.

    A numeric exercise has `blanks`, an open one has `points` to check an answer against, and a
    coding exercise has the `code` of its solution.
    """

    question: str
    solution: str
    hint: str = ""
    table: Table | None = None
    figure: str = ""  # inline SVG
    choices: Sequence[Choice] = ()
    blanks: Sequence[Blank] = ()
    points: Sequence[str] = ()
    code: str = ""

    def __repr__(self) -> str:
        question, solution = (" ".join(text.split()) for text in (self.question, self.solution))
        return f"STOP: {question}\nSolution: {solution}"

    def _repr_html_(self) -> str:
        return boxes.widget(self)


def _plain(value: float) -> float | None:
    """A value for JSON: None if undefined, and free of the last digits' rounding noise."""
    return None if math.isnan(value) else round(float(value), 12)
