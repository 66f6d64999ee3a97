"""Write an exercise as a box on a page. The scripts of helpers/web add its controls."""

import json
import zlib
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING

from helpers.web import assets, markup

if TYPE_CHECKING:
    from helpers.exercises.model import Exercise


def widget(exercise: "Exercise", name: str = "", chapter: Sequence[str] = ()) -> str:
    """Write an exercise for a running notebook. `chapter` names the STOPs that it counts among."""
    data = f"(window.jcChapterOf ??= {{}})[{json.dumps(name)}] = {json.dumps(chapter)};"
    scripts = [*assets.EXERCISE, "lab.js", "notebook.js"]
    return assets.assemble(html(exercise, name), *scripts, data=data)


def html(exercise: "Exercise", name: str = "") -> str:
    """Write the exercise as HTML that reads without scripts. Answers are kept under its name."""
    title = "STOP and code (needs a notebook)" if exercise.code else "STOP and think"
    parts = [f'<p class="jc-title"><strong>{title}</strong></p>']
    parts.append(markup.paragraphs(exercise.question))
    if exercise.table:
        parts.append(exercise.table._repr_html_())
    if exercise.figure:
        parts.append(f'<div class="jc-figure">{exercise.figure}</div>')
    parts += [_blanks(exercise), _choices(exercise)]
    solution = markup.paragraphs(exercise.solution)
    if exercise.points:
        parts.append('<div class="jc-write"></div>')
        items = "".join(f"<li>{markup.inline(point)}</li>" for point in exercise.points)
        solution += f'<p>Did your answer say that…</p><ul class="jc-points">{items}</ul>'
    if exercise.code:
        parts.append('<div class="jc-code"></div>')
        solution += f"<pre>{escape(exercise.code)}</pre>"
    if exercise.hint:
        parts.append(_folded("jc-hint", "Hint", markup.paragraphs(exercise.hint)))
    summary = "A model answer" if exercise.points else "Worked solution"
    parts.append(_folded("jc-solution", summary, solution))
    name = name or version(exercise)
    names = f'id="stop-{name}" data-stop="{name}" data-version="{version(exercise)}"'
    return f'<div class="jc-box jc-stop" {names}>{"".join(parts)}</div>'


def version(exercise: "Exercise") -> str:
    """Return a mark that changes with what is asked, but not with a hint or a solution."""
    asked = [exercise.question, repr(exercise.table), exercise.figure, *exercise.points]
    asked += [f"{blank.label} {blank.answer:.6g}" for blank in exercise.blanks]
    asked += sorted(f"{choice.text} {choice.right}" for choice in exercise.choices)
    return f"{zlib.crc32(' '.join(' '.join(asked).split()).encode()):08x}"


def _blanks(exercise: "Exercise") -> str:
    parts, instruction = [], ""
    for blank in exercise.blanks:
        if blank.instruction != instruction:
            instruction = blank.instruction
            parts.append(f'<p class="jc-aside">Give {escape(instruction)}.</p>')
        key = escape(json.dumps(blank.key()), quote=False).replace("'", "&#39;")
        parts.append(f"<div data-blank='{key}'>{escape(blank.label)}</div>")
    return "".join(parts)


def _choices(exercise: "Exercise") -> str:
    items = "".join(
        f'<li data-mark="{"right" if choice.right else "wrong"}" '
        f'data-reply="{escape(markup.inline(choice.reply))}">{markup.inline(choice.text)}</li>'
        for choice in exercise.choices
    )
    return items and f'<ul class="jc-choices">{items}</ul>'


def _folded(kind: str, summary: str, body: str) -> str:
    return f'<details class="{kind}"><summary>{summary}</summary>{body}</details>'
