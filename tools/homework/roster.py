"""Read a class list, and give each student a safe file name."""

import csv
import hashlib
import io
import re
from pathlib import Path

import chardet

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]  # those that Excel writes
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)")  # by Windows
_ID = re.compile(r"(student )?id( number)?")
_NAME = re.compile(r"student|(student|full|first|fore|given|middle|last|sur|family)? ?name\(?s?\)?")
_MANGLED = re.compile(r"\d([.,]\d+)?E\+\d+")


def read_roster(path: Path) -> dict[str, str]:
    """Return each student's name (empty if the list gives none) by ID, in the list's order."""
    raw = path.read_bytes()
    encoding = chardet.detect(raw, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS)["encoding"]
    if raw.startswith((b"PK\x03\x04", b"\xd0\xcf")) or (raw and not encoding):
        raise ValueError(f"{path} is not a CSV file. Save the class list as CSV.")
    text = raw.decode(encoding or "utf-8", errors="replace").replace("\ufeff", "")
    header, rows = _table(text, path)
    names: dict[str, str] = {}
    for number, row in rows:
        cells = dict(zip(header, row, strict=False))
        student = cells.get("id", "")
        where = f"Row {number} of {path}"
        if any(row[len(header) :]):
            raise ValueError(f"{where} has more cells than the header. Look for a stray comma.")
        if not student or not student.isprintable():
            raise ValueError(f"{where} has no usable id. Give it one, or delete the row.")
        if student in names:
            raise ValueError(f"{where} repeats the id {student}.")
        if _MANGLED.fullmatch(student):
            raise ValueError(f"{where} has the id {student}. Format that column as text in Excel.")
        name = " ".join(cells[x] for x in cells if _NAME.fullmatch(x))
        names[student] = " ".join(name.split())
    if not names:
        raise ValueError(f"{path} lists no students.")
    return names


def _table(text: str, path: Path) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """Return the header that has an id column, and the numbered rows beneath it."""
    for separator in "\t;,":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, strict=True)
        try:
            rows = [(n, [cell.strip() for cell in row]) for n, row in enumerate(reader, 1)]
        except csv.Error:
            continue
        rows = [(n, row) for n, row in rows if any(row)]
        for top, (_, row) in enumerate(rows[:5]):
            header = [cell.lower().replace("_", " ") for cell in row]
            if "id" not in header:
                header = ["id" if _ID.fullmatch(cell) else cell for cell in header]
            if header.count("id") == 1:
                return header, rows[top + 1 :]
    raise ValueError(
        f"{path} needs one column headed id, and no stray quotation mark. "
        f"It begins {text.strip()[:60]!r}."
    )


def file_name(student: str, taken: set[str]) -> str:
    """Return the ID itself, if every system can hold it beside the lower-case names taken."""
    name = re.sub(r"[^\w@.-]|^[.-]|\.$", "_", student, flags=re.ASCII)[:60]
    if name != student or name.lower() in taken or _RESERVED.match(name):
        name = f"{name.replace('.', '_')}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"
    return name
