"""What an exercise is made of."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from helpers.exercises import boxes
from helpers.tables import Table


@dataclass
class Blank:
    """A number to type in. Each mistake is a wrong value with the reason that leads to it."""

    label: str
    answer: float
    mistakes: Sequence[tuple[float, str]] = ()
    unit: Literal["share", "count", "number"] = "share"
    slack: float = 0  # how far off an answer may be that is worked from rounded figures

    def __post_init__(self) -> None:
        # In some matrices a wrong method lands on the right answer, and cannot be told from it.
        self.mistakes = [
            (value, why)
            for value, why in self.mistakes
            if not np.isclose(value, self.answer, rtol=0, atol=self.slack + 1e-9, equal_nan=True)
        ]

    @property
    def instruction(self) -> str:
        """Say how many digits to give."""
        return {
            "share": "a percentage to one decimal place, or a fraction",
            "number": "three decimal places, or a fraction",
            "count": "a whole number",
        }[self.unit]

    def key(self) -> dict[str, Any]:
        """Return what judge.js needs to mark a typed answer."""
        return {
            "answer": _plain(self.answer),
            "unit": self.unit,
            "slack": self.slack,
            "mistakes": [(_plain(value), why) for value, why in self.mistakes],
        }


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
    name: str = ""  # a STOP keeps it, so that saved answers find their question

    def __repr__(self) -> str:
        question, solution = (" ".join(text.split()) for text in (self.question, self.solution))
        return f"STOP: {question}\nSolution: {solution}"

    def _repr_html_(self) -> str:
        return boxes.widget(self)


def _plain(value: float) -> float | None:
    """A value for JSON: None if undefined, and free of the last digits' rounding noise."""
    return None if math.isnan(value) else round(float(value), 12)
