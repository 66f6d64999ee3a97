"""Mark the hand-ins into a new folder: a gradebook, every answer, feedback and a summary."""

from pathlib import Path

from tools.homework import gradebook, pages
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
    gradebook.write(results, out)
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
