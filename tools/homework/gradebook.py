"""Write the marks as tables: a CSV file for an LMS, and a workbook for a person."""

import csv
import re
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell

from tools.homework.results import Result

Rows = list[list[str | int | None]]
# What would start a formula, even where semicolons are taken to split cells.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+@-])""")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write(results: list[Result], folder: Path) -> None:
    """Write gradebook.csv, and marks.xlsx, which holds the same table and every answer."""
    points = _points(results)
    with (folder / "gradebook.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(
            [_FORMULA.sub(r"\1'", x) if isinstance(x, str) else x for x in row] for row in points
        )
    book = Workbook(write_only=True)
    for name, rows in {"gradebook": points, "answers": _answers(results)}.items():
        sheet = book.create_sheet(name)
        sheet.freeze_panes = "B2"
        for row in rows:
            sheet.append([_text(sheet, x) if isinstance(x, str) else x for x in row])
    book.save(folder / "marks.xlsx")


def _points(results: list[Result]) -> Rows:
    titles = [f"{n}. {problem.title}" for n, problem in enumerate(results[0].key.problems, 1)]
    rows: Rows = [["id", "name", "points", "out of", "status", *titles]]
    for result in results:
        each = [int(mark.verdict == "right") for mark in result.marks]
        gaps = [None] * (len(titles) - len(each))
        total = result.points if result.marks else None
        student = [result.key.student, result.key.name]
        rows.append([*student, total, len(titles), result.status, *each, *gaps])
    return rows


def _answers(results: list[Result]) -> Rows:
    rows: Rows = [["id", "problem", "verdict", "typed", "answer", "reply", "working"]]
    for result in results:
        for n, m in enumerate(result.marks, 1):
            rows.append(
                [result.key.student, n, m.verdict, m.typed, m.problem.answer, m.reply, m.working]
            )
    return rows


def _text(sheet: Any, text: str) -> Cell:
    """Make a cell that is text, even if it begins like a formula."""
    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("?", text))
    cell.data_type = "s"
    return cell
