"""Write the pages: a sheet, its solutions, a student's feedback and the class summary."""

import re
from collections import Counter
from html import escape
from pathlib import Path

from helpers.web import markup
from tools import judge
from tools.homework.keys import Key, Problem
from tools.homework.results import Mark, Result

_STYLE, _SCRIPT = (
    (Path(__file__).parent / name).read_text(encoding="utf-8") for name in ("page.css", "sheet.js")
)
_VERDICTS = {
    "right": "Right.",
    "wrong": "Not right.",
    "close": "Too rounded to be sure.",
    "unread": "Not readable as one number.",
    "blank": "Not answered.",
}


def sheet(key: Key) -> str:
    """Write a student's sheet. It is given nothing of an answer but its unit."""
    problems = [
        f"""<section><h2>Problem {n}</h2>{problem.question}
<label class="screen">Your working <textarea id="working-{n}" rows="3"></textarea></label>
<div class="printed"></div>
<label class="answer"><strong>{escape(problem.label)}</strong>
<input id="answer-{n}" type="text" maxlength="300"
data-unit="{problem.key["unit"]}" autocomplete="off" spellcheck="false" aria-describedby="note-{n}">
</label><span class="aside">Give {escape(problem.instruction)}.</span>
<p class="fault screen" id="note-{n}" role="status"></p></section>"""
        for n, problem in enumerate(key.problems, 1)
    ]
    body = f"""<p>Each problem is worth one point, and all the data is hypothetical.
<span class="screen">Your work is kept in this browser as you type. When you have finished, press
<em>Save my answers</em> at the foot of the page, and hand in the file that it gives you.</span></p>
<noscript><p class="fault">Scripts are off, so nothing can be saved. Download this file and open it
in a browser, or print it.</p></noscript>
<p class="fault screen" id="storage" role="alert"></p>
<div id="sheet" data-sheet="{key.sheet}" data-student="{escape(key.student)}"
data-file="{key.file}">{"".join(problems)}</div>
<div class="screen"><button id="save">Save my answers</button>
<p id="status" role="status"></p>
<label class="aside">Moved to another computer? Load the answers that you saved:
<input id="load" type="file"></label></div>
<script>{judge.SCRIPT}{_SCRIPT}</script>"""
    return _page(key.title, key.who, body)


def solutions(key: Key) -> str:
    """Write the solutions to a sheet, for marking one that comes back on paper."""
    body = "".join(
        f"<section><h2>Problem {n}: {problem.answer}</h2>{problem.question}{_solution(problem)}"
        "</section>"
        for n, problem in enumerate(key.problems, 1)
    )
    return _page(f"{key.title}: key", key.who, body)


def feedback(result: Result) -> str:
    """Write what a student got right and wrong, and why."""
    parts = [f"<p><strong>You scored {result.points} of {len(result.marks)}.</strong></p>"]
    for n, mark in enumerate(result.marks, 1):
        problem, right = mark.problem, mark.verdict == "right"
        parts.append(f"<section><h2>Problem {n}: {int(right)} of 1</h2>{problem.question}")
        for name, text in [("Your working", mark.working), ("Your answer", mark.typed)]:
            if text.strip():
                parts.append(f'<p>{name}: <span class="typed">{escape(text)}</span></p>')
        verdict = f"<strong>{_VERDICTS[mark.verdict]}</strong> {escape(mark.reply)}"
        parts.append(f'<p class="{"right" if right else "fault"}">{verdict}</p>')
        if not right:
            parts.append(f"<p>The answer is {problem.answer}.</p>{_solution(problem)}")
            parts.append(
                f"<p>To practise: “{escape(problem.title)}”, chapter {problem.chapter}.</p>"
            )
        parts.append("</section>")
    return _page(f"{result.key.title}: feedback", result.key.who, "".join(parts))


def summary(results: list[Result], notes: list[str]) -> str:
    """Write what the class got wrong, hardest problem first, and what needs a look."""
    marked = [result for result in results if result.marks]
    doubtful = [
        f"{result.key.student}, problem {n}: {doubt}. The answer is {mark.problem.answer}."
        for result in marked
        for n, mark in enumerate(result.marks, 1)
        if (doubt := _doubt(mark))
    ]
    body = ""
    if marked:
        mean = sum(result.points for result in marked) / len(marked)
        body = f"<p>The mean is {mean:.1f} of {len(marked[0].marks)}.</p>"
    if notes:
        body += f"<h2>Students and files to chase</h2>{_list(notes)}"
    columns = enumerate(zip(*(result.marks for result in marked), strict=True), 1)
    if marked:
        body += "<h2>What the class got wrong, hardest first</h2>"
    for n, marks in sorted(columns, key=lambda column: _right(column[1])):
        slips = Counter(_slip(mark) for mark in marks if mark.verdict != "right").most_common()
        asked = marks[0].problem
        body += (
            f"<h3>Problem {n}. {escape(asked.title)} (chapter {asked.chapter}): "
            f"{_right(marks)} of {len(marks)} right</h3>"
            f"{_list([f'{count} × {slip}' for slip, count in slips])}"
        )
    if doubtful:
        body += f"<h2>No point, but worth a look</h2>{_list(doubtful)}"
    subtitle = f"{len(marked)} of {len(results)} students handed in"
    return _page(f"{results[0].key.title}: summary", subtitle, body)


def _right(marks: tuple[Mark, ...]) -> int:
    return sum(mark.verdict == "right" for mark in marks)


def _slip(mark: Mark) -> str:
    """Name a mistake without its advice or its class names, which differ from sheet to sheet."""
    if mark.verdict != "wrong":
        return _VERDICTS[mark.verdict]
    first_sentence = mark.reply.partition(". ")[0].removesuffix(".")
    if not first_sentence:
        return "Wrong, but not by a usual mistake."
    return re.sub("“.*?”", "“…”", first_sentence) + "."


def _doubt(mark: Mark) -> str:
    """Describe an answer that earned nothing, if a person might decide otherwise."""
    if mark.verdict in ("close", "unread"):
        return f"“{mark.typed[:80]}”"
    if mark.verdict == "blank" and mark.working.strip():
        return f"no answer, but working that ends “{mark.working.strip()[-80:]}”"
    return ""


def _solution(problem: Problem) -> str:
    return f'<div class="solution">{markup.paragraphs(problem.solution)}</div>'


def _list(items: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>" if items else ""


def _page(title: str, subtitle: str, body: str) -> str:
    return f"""<!doctype html>
<html lang="en-GB"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}, {escape(subtitle)}</title><style>{_STYLE}</style></head>
<body><main><h1>{escape(title)}</h1><p class="subtitle">{escape(subtitle)}</p>
{body}</main></body></html>
"""
