"""What an exercise is made of, and how it is written out."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Literal

import numpy as np

from helpers import markup, widget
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

    def html(self) -> str:
        mistakes = [(_plain(value), why) for value, why in self.mistakes]
        key = json.dumps(
            {
                "answer": _plain(self.answer),
                "unit": self.unit,
                "slack": self.slack,
                "mistakes": mistakes,
            }
        )
        return f'<div data-label="{escape(self.label)}" data-blank="{escape(key)}"></div>'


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
    blanks: Sequence[Blank] = ()
    points: Sequence[str] = ()
    code: str = ""

    def html(self, title: str = "STOP and think") -> str:
        """Write the exercise as HTML that reads without scripts or styles."""
        parts = [f"<p><strong>{escape(title)}</strong></p>", markup.paragraphs(self.question)]
        if self.code:
            parts.append("<p><em>Reading the book? Sketch it on paper, then compare.</em></p>")
        if self.table:
            parts.append(self.table._repr_html_())
        parts += [blank.html() for blank in self.blanks]
        solution = markup.paragraphs(self.solution)
        if self.points:
            parts.append('<div class="jc-write"></div>')
            items = "".join(f"<li>{markup.inline(point)}</li>" for point in self.points)
            solution += f'<p>Did your answer say that…</p><ul class="jc-points">{items}</ul>'
        if self.code:
            solution += f"<pre>{escape(self.code)}</pre>"
        folded = [("Hint", markup.paragraphs(self.hint))] if self.hint else []
        folded.append(("A model answer" if self.points else "Worked solution", solution))
        parts += [f"<details><summary>{name}</summary>{body}</details>" for name, body in folded]
        return f'<div class="jc-box jc-stop">{"".join(parts)}</div>'

    def __repr__(self) -> str:
        question, solution = (" ".join(text.split()) for text in (self.question, self.solution))
        return f"STOP: {question}\nSolution: {solution}"

    def _repr_html_(self) -> str:
        return widget.assemble(self.html(), "judge.js", "exercise.js")


def _plain(value: float) -> float | None:
    """A value for JSON: None if undefined, and free of the last digits' rounding noise."""
    return None if math.isnan(value) else round(float(value), 12)
