"""Read a table of counts by true and predicted class, or say why it is not one."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from helpers.scoring.labels import class_names, refuse_respellings

_PREDICTED = re.compile(r"(?i)predict|(?<![a-z])preds?(?![a-z])")
_ACTUAL = re.compile(r"(?i)actual|true|truth|observed|reference")
_TOTAL = re.compile(r"All|.*(?i:total|\bsum\b).*")  # ALL is a leukaemia


def read_counts(counts: Any, labels: Sequence[Any] | None) -> tuple[np.ndarray, list[Any]]:
    """Return a square array of whole numbers with the true classes in rows, and the classes."""
    if isinstance(counts, pd.DataFrame):
        counts, labels = _square_by_name(counts, labels)
    try:
        table = np.array(counts, dtype=float)
    except (TypeError, ValueError):
        raise ValueError("counts must be a square table of numbers, with equal rows.") from None
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        raise ValueError(f"A confusion matrix is square, but counts has shape {table.shape}.")
    if (wrong := ~np.isfinite(table) | (table < 0) | (table.round() != table)).any():
        first = table[wrong][0]
        raise ValueError(f"Counts are whole numbers, none missing or negative, but one is {first}.")
    if not table.any():
        raise ValueError("The matrix counts no cases: every entry is zero.")
    names = list(range(len(table))) if labels is None else class_names(labels)
    if len(names) != len(table):
        raise ValueError(f"The matrix has {len(table)} rows, but there are {len(names)} labels.")
    return table.astype(np.int64), names


def _square_by_name(table: pd.DataFrame, labels: Sequence[Any] | None) -> tuple[Any, Any]:
    """Give the rows and columns one list of classes. An axis without names follows the other."""
    titles = [str(axis.name) for axis in table.axes]
    down, across = (bool(_PREDICTED.search(x)) - bool(_ACTUAL.search(x)) for x in titles)
    table = table.T if down > across else table
    rows, columns = (class_names(axis) for axis in table.axes)
    no_rows, no_columns = (x.name is None and x.equals(pd.RangeIndex(len(x))) for x in table.axes)
    if len(rows) == len(columns) and set(rows) != set(columns) and (no_rows or no_columns):
        rows = columns = columns if no_rows else rows
    elif no_rows and ((len(rows) != len(columns) and no_columns) or set(rows) == set(columns)):
        return table.sort_index(axis=1), labels
    table = table.set_axis(rows).set_axis(columns, axis=1)
    _refuse_totals(table)
    found = list(dict.fromkeys(rows + columns))
    if set(rows) != set(columns):
        refuse_respellings(found, "The rows and columns")
    order = found if labels is None else class_names(labels)
    if set(rows).isdisjoint(columns) or not set(found) <= set(order):
        named = f"The rows {rows}, the columns {columns} and any labels"
        raise ValueError(f"{named} must name the same classes.")
    return table.reindex(index=order, columns=order, fill_value=0), order


def _refuse_totals(table: pd.DataFrame) -> None:
    """A margin is the sum of the rest, and is either called a total or is so in both directions."""
    numbers = table.select_dtypes("number")
    down, across = (set(x.index[(2 * x == x.sum()).all(axis=1)]) for x in (numbers, numbers.T))
    for name in down | across:
        if _TOTAL.fullmatch(str(name)) or (name in down & across and len(table) > 2):
            raise ValueError(f"{name!r} holds totals, and is not a class. Remove it.")
