"""Write an exercise as a box on a page."""

import json
from html import escape
from typing import TYPE_CHECKING

from helpers.web import assets, markup

if TYPE_CHECKING:
    from helpers.exercises.model import Blank, Exercise


def widget(exercise: "Exercise") -> str:
    """Write an exercise with the scripts that let it answer back."""
    return assets.assemble(html(exercise), "judge.js", "exercise.js")


def html(exercise: "Exercise", title: str = "STOP and think") -> str:
    """Write the exercise as HTML that reads without scripts or styles."""
    parts = [f"<p><strong>{escape(title)}</strong></p>", markup.paragraphs(exercise.question)]
    if exercise.code:
        parts.append("<p><em>Reading the book? Sketch it on paper, then compare.</em></p>")
    if exercise.table:
        parts.append(exercise.table._repr_html_())
    parts += [_blank(blank) for blank in exercise.blanks]
    solution = markup.paragraphs(exercise.solution)
    if exercise.points:
        parts.append('<div class="jc-write"></div>')
        items = "".join(f"<li>{markup.inline(point)}</li>" for point in exercise.points)
        solution += f'<p>Did your answer say that…</p><ul class="jc-points">{items}</ul>'
    if exercise.code:
        solution += f"<pre>{escape(exercise.code)}</pre>"
    folded = [("Hint", markup.paragraphs(exercise.hint))] if exercise.hint else []
    folded.append(("A model answer" if exercise.points else "Worked solution", solution))
    parts += [f"<details><summary>{name}</summary>{body}</details>" for name, body in folded]
    return f'<div class="jc-box jc-stop">{"".join(parts)}</div>'


def _blank(blank: "Blank") -> str:
    key = escape(json.dumps(blank.key()))
    return f'<div data-label="{escape(blank.label)}" data-blank="{key}"></div>'
