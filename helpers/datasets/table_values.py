"""Decide which columns of a table's text are numbers, and read them."""

import re
from typing import Any

import numpy as np

BLANKS = {"", "NaN", "nan", "#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"}  # never names
GAPS = {"na", "n/a", "null", "none", "?", "-", "–", "—", ".", *map(str.lower, BLANKS)}
_WHOLE = r"\d+|[1-9]\d{0,2}([ \xa0\u2009\u202f'’OTHER]\d{3})+"
_NUMBER = rf"(?ai)[-+−]?(inf|({_WHOLE}|(?=[MARK]\d))([MARK]\d*)?(e[-+]?\d+)?)"
_OTHER = {".": ",", ",": "."}
NUMBER = {x: re.compile(_NUMBER.replace("MARK", x).replace("OTHER", _OTHER[x])) for x in _OTHER}
_PLAIN = {x: str.maketrans("−" + x, "-.", " \xa0\u2009\u202f'’" + _OTHER[x]) for x in _OTHER}
_SHAPE = str.maketrans("23456789", "1" * 8)
_CODE = re.compile(r"0\d+|-?\d{16,}|\d+E\d+")  # 007, a barcode, a plate and its well
_TENTH = re.compile(r"[1-9]\d*\.[1-9]0")  # pup 10 of litter 1 is 1.10, and pup 1 is 1.1


def typed_columns(columns: dict[str, list[str]], decimal: str | None, usual: str) -> dict[str, Any]:
    """Turn columns of numbers into arrays. `usual` is the decimal mark, if no column shows it."""
    if decimal not in (None, *NUMBER):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    marks = {name: _marks(cells) for name, cells in columns.items()}
    shown = {decimal} if decimal else {fits[0] for fits in marks.values() if len(fits) == 1}
    typed: dict[str, Any] = {}
    for name, cells in columns.items():
        fits = marks[name]
        if len(fits) == 2 and (unclear := next((x for x in cells if _has_mark(x)), "")):
            fits = [mark for mark in fits if mark in (shown or {usual} & set(unclear))]
            if len(fits) != 1:
                raise ValueError(
                    f"In column {name!r}, {unclear} could be a fraction or above a thousand. Say "
                    'which mark is the decimal one: decimal="," or decimal=".".'
                )
        if fits:
            typed[name] = as_numbers(cells, fits[0])
        elif set(map(str.lower, set(cells))) <= {"true", "false"}:
            typed[name] = [cell.lower() == "true" for cell in cells]
        else:
            typed[name] = [np.nan if cell in BLANKS else cell for cell in cells]
    return typed


def is_number(cell: str) -> bool:
    """Whether a cell is a number, with either decimal mark."""
    return any(number.fullmatch(cell) for number in NUMBER.values())


def as_numbers(cells: list[str], mark: str = ".") -> np.ndarray:
    """Read cells that are all numbers or gaps."""
    plain = "|".join(["nan" if x.lower() in GAPS else x for x in cells]).translate(_PLAIN[mark])
    kind = int if re.fullmatch(r"[-+|\d]*", plain) else float
    return np.fromiter(map(kind, plain.split("|")), kind)


def _has_mark(cell: str) -> bool:
    return cell not in GAPS and ("." in cell or "," in cell)


def _marks(cells: list[str]) -> list[str]:
    """The decimal marks with which every cell is a number or a gap. Names and IDs have none."""
    shapes = set("\0".join(cells).translate(_SHAPE).split("\0"))  # few, however long the column
    values = {shape for shape in shapes if shape.lower() not in GAPS}
    if any(map(_CODE.fullmatch, values)):
        return []
    if "none" in map(str.lower, shapes) and len(set(cells)) <= 6:  # doses: None, 5, 10
        return []
    tenth = any(_TENTH.fullmatch(shape) and shape[:-1] in values for shape in values)
    if tenth and {cell[:-1] for cell in cells if _TENTH.fullmatch(cell)}.intersection(cells):
        return []
    return [mark for mark, number in NUMBER.items() if all(map(number.fullmatch, values))]
