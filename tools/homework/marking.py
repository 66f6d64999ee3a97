"""Mark the hand-ins into a new folder: a gradebook, every answer, feedback and a summary."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from tools.homework import pages
from tools.homework.handins import HandIn, Unmarked, collect
from tools.homework.keys import Key, load_keys
from tools.homework.results import Result, score
from tools.problems import next_folder


def mark(folder: Path, handed_in: list[Path]) -> str:
    """Write the marks, and say what was done and what needs a look."""
    keys = load_keys(folder / "keys")
    if not keys:
        raise ValueError(f"There are no keys in {folder / 'keys'}. Name the folder you dealt into.")
    copies: dict[str, list[HandIn]] = {key.sheet: [] for key in keys}
    unmarked = []
    for found in collect(handed_in, keys):
        if isinstance(found, HandIn):
            copies[found.sheet].append(found)
        else:
            unmarked.append(found)
    results = [_mark_latest(key, copies[key.sheet], unmarked) for key in keys]
    notes = [f"{r.status}: {r.key.who}" for r in results if not r.marks]
    for each in unmarked:
        sender = f" (from {each.student})" if each.student else ""
        notes.append(f"{each.kind}: {each.path}: {each.reason}{sender}")
    notes = ["".join(c if c.isprintable() else "?" for c in note) for note in notes]

    out = next_folder(folder, "marks")
    _write_gradebook(out / "gradebook.csv", results)
    _write_answers(out / "answers.csv", results)
    (out / "feedback").mkdir()
    marked = [result for result in results if result.marks]
    written = {out / "feedback" / f"{r.key.file}.html": pages.feedback(r) for r in marked}
    for path, html in {**written, out / "summary.html": pages.summary(results, notes)}.items():
        path.write_text(html, encoding="utf-8", errors="replace")
    done = f"Marked {len(marked)} of {len(keys)} students into {out}. Start with summary.html."
    return "\n".join([*notes, done])


def _mark_latest(key: Key, copies: list[HandIn], unmarked: list[Unmarked]) -> Result:
    """Mark the copy that was saved last, and list the others."""
    if not copies:
        tried = any(each.student == key.student for each in unmarked)
        return Result(key, [], "sent an unusable file" if tried else "missing")
    *earlier, latest = sorted(copies, key=lambda copy: copy.saved)
    result = score(key, latest.entries)
    for copy in earlier:
        reason = f"the same work of {key.student} as {latest.path}"
        if copy.entries != latest.entries:
            result.status = "marked the latest of differing files"
            reason = (
                f"other work of {key.student}, worth {score(key, copy.entries).points}. "
                f"{latest.path} was saved last, and was marked: {result.points}"
            )
        unmarked.append(Unmarked(copy.path, "repeated", reason))
    return result


def _write_gradebook(path: Path, results: list[Result]) -> None:
    problems = results[0].key.problems
    rows: list[Sequence[object]] = []
    for result in results:
        each = [f"{mark.verdict == 'right':d}" for mark in result.marks] or [""] * len(problems)
        total = result.points if result.marks else ""
        rows.append([result.key.student, result.key.name, total, len(each), result.status, *each])
    titles = [f"{n}. {problem.title}" for n, problem in enumerate(problems, 1)]
    _write_csv(path, [["id", "name", "points", "out of", "status", *titles], *rows])


def _write_answers(path: Path, results: list[Result]) -> None:
    # The apostrophe keeps a spreadsheet from turning 2/3 into a date.
    rows = [
        [r.key.student, n, m.verdict, f"'{m.typed}", m.problem.answer, m.reply, f"'{m.working}"]
        for r in results
        for n, m in enumerate(r.marks, 1)
    ]
    _write_csv(path, [["id", "problem", "verdict", "typed", "answer", "reply", "working"], *rows])


def _write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Write for Excel. Nothing starts a formula, even where semicolons are taken to split cells."""
    formula = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*(?!-[\d.]+$)[=+@-])""")
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        csv.writer(file).writerows([formula.sub(r"\1'", str(x)) for x in row] for row in rows)
