"""Read a table as people save it, or say what stands in the way."""

import csv
import io
import os
import re
from collections import Counter
from itertools import chain
from pathlib import Path
from statistics import median_high
from unicodedata import normalize

import chardet
import clevercsv
import pandas as pd
from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

from helpers.datasets.table_values import GAPS, is_number, typed_columns

Row = tuple[str, ...]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # instruments often call a text file .xls
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "mac-roman", "cp932", "gb18030"]
_ENCODINGS += ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254"]
_ODDS: dict[str | None, float] = {"Windows-1252": 2, "MacRoman": 1.5}  # a lone µ or ï says little
_SUMMARY = re.compile(r"(?i)((grand )?totals?|sum|mean|average|median|sd|sem):?")


def read_table(
    path: str | os.PathLike[str], *, sheet: str | None = None, decimal: str | None = None
) -> pd.DataFrame:
    """Read a workbook (.xlsx, .xls, .ods), or a CSV or tab-separated file, with a row per case.

    Titles, footnotes, empty rows and repeats of the header are left out. `NA` is a gap among
    numbers, but a name among names. IDs such as 007, or 1.1 beside 1.10, stay text. An older
    encoding is recognised from the file's words: if accents look wrong, save it as CSV UTF-8.

    Parameters
    ----------
    sheet
        The sheet's name, if several hold a table.
    decimal
        "." or ",", if the file does not show whether 1,234 is above a thousand.
    """
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"There is no file {path.resolve()}.")
    raw = path.read_bytes()
    try:
        rows, separator = _sheet(raw, sheet) if raw.startswith(_WORKBOOKS) else _text(raw)
        usual = "" if separator == ";" else "."
        return pd.DataFrame(typed_columns(_columns(rows), decimal, usual))
    except UnicodeError:
        raise ValueError(f"{path.name} has an unfamiliar encoding. Save it as CSV UTF-8.") from None
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None


def _sheet(raw: bytes, name: str | None) -> tuple[list[Row], str]:
    merges = b"opendocument" not in raw[:100]  # those of an .ods file cannot be read
    try:
        book = load_workbook(io.BytesIO(raw))
        names = [x.name for x in book.sheets_metadata if x.visible == SheetVisibleEnum.Visible]
        sheets = {x: book.get_sheet_by_name(x, load_merged_cells=merges) for x in names}
    except CalamineError as error:
        raise ValueError(f"This is not a workbook, or it is damaged or locked ({error}).") from None
    tables = [x for x in sheets if min(sheets[x].height, sheets[x].width) > 1] or list(sheets)
    if name not in sheets and (name is not None or len(tables) > 1):
        raise ValueError(f"Choose one of the sheets {tables}, as in sheet={tables[0]!r}.")
    sheet = sheets[name or tables[0]]
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merges else []:
        for row in rows[top : bottom + 1] if left == right < len(rows[0]) else []:
            row[left] = rows[top][left]  # one name beside all the rows of an animal
    return [tuple(map(_as_text, row)) for row in rows], ""


def _as_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def _text(raw: bytes) -> tuple[list[Row], str]:
    cells = raw.translate(bytes.maketrans(b",;", b"  "), b"0123456789").split()
    words = raw if b"\0" in raw else b" ".join(dict.fromkeys(cells))  # numbers would drown them
    found = chardet.detect_all(
        words, ignore_threshold=True, max_bytes=len(raw) + 1, include_encodings=_ENCODINGS
    )
    best = max(found, key=lambda x: x["confidence"] * _ODDS.get(x["encoding"], 1))
    text = raw.decode(best["encoding"]).replace("\ufeff", "") if best["encoding"] else "\0"
    if "\0" in text:
        raise ValueError("This is neither plain text nor a workbook. Save it as .xlsx or CSV.")
    dialect = clevercsv.Sniffer().sniff(text[:10_000], delimiters=[",", ";", "\t", "|"])
    if dialect is None or not dialect.delimiter:
        raise ValueError("It has no columns separated by commas, semicolons or tabs.")
    lines, rows = io.StringIO(normalize("NFC", text), newline=None), list[Row]()
    reader = csv.reader(lines, delimiter=dialect.delimiter, skipinitialspace=True, strict=True)
    try:
        rows += (tuple(map(str.strip, row)) for row in reader)
    except csv.Error:
        raise ValueError(f"Row {len(rows) + 1} has a stray quotation mark.") from None
    return rows, dialect.delimiter


def _columns(rows: list[Row]) -> dict[str, list[str]]:
    """Find the header and the cases beneath it, and return each column's cells by name."""
    filled = {n: count for n, row in enumerate(rows) if (count := len(row) - row.count(""))}
    counts = [count for count in filled.values() if count > 1]
    if len(counts) < 2:
        raise ValueError("It needs a row of column names, with a row for each case beneath it.")
    later = [rows[n] for n in filled if n]
    one_short = {len(row) for row in later} == {len(rows[0]) + 1} and any(map(is_number, later[0]))
    if one_short and 0 in filled and len({row[0] for row in later}) == len(later):
        rows[0], filled[0] = ("", *rows[0]), len(later[0])  # R gives its row names no heading
    usual = median_high(counts)
    # A header may lack a name or two, but reaches as far right as the cases. A title does not.
    top = next(n for n in filled if filled[n] > max(1, usual / 2) and any(rows[n][usual - 1 :]))
    bottom = max(n for n in filled if filled[n] > 1)
    while bottom + 1 in filled:  # single cells are footnotes only after an empty row
        bottom += 1
    header = rows[top]
    width = max(n for n, name in enumerate(header) if name) + 1
    body = {n + 1: rows[n] for n in filled if top < n <= bottom and rows[n] != header}
    for number, row in body.items():
        if any(row[width:]):
            raise ValueError(
                f"Row {number} has more cells than row {top + 1} has column names. Look for a "
                "stray separator, or a column without a name."
            )
    cells = list(
        chain.from_iterable(row[:width] + ("",) * (width - len(row)) for row in body.values())
    )
    pairs = [(name, cells[n::width]) for n, name in enumerate(header[:width])]
    pairs = [(name, values) for name, values in pairs if name or any(values)]
    words = [(name, values) for name, values in pairs if not is_number(name)]
    if not words or (len(words) < len(pairs) and any(x and x in values for x, values in words)):
        raise ValueError(f"Row {top + 1} holds a case. Put a name for every column above it.")
    if len(body) > 2 and _holds_units(*list(body.values())[:3]):
        raise ValueError(f"Row {min(body)} holds units or more names. Make the header one row.")
    names = [name or f"Unnamed: {n}" for n, (name, _) in enumerate(pairs)]
    if twice := [name for name, times in Counter(names).items() if times > 1]:
        raise ValueError(f"Two columns are called {twice[0]!r}. Rename or delete one.")
    for number, row in list(body.items())[-8:]:
        label = next(filter(None, row))
        if _SUMMARY.fullmatch(label) and sum(label in other for other in body.values()) == 1:
            raise ValueError(f"Row {number} ({label!r}) is a summary, not a case. Delete it.")
    return {name: values for name, (_, values) in zip(names, pairs, strict=True)}


def _holds_units(first: Row, *later: Row) -> bool:
    """Whether a row has no number, and has words where the rows beneath it have numbers."""
    words = [n for n, cell in enumerate(first) if cell.lower() not in GAPS]
    below = [all(is_number("".join(row[n : n + 1])) for row in later) for n in words]
    return any(below) and not any(map(is_number, first))
