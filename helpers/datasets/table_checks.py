"""Split a reader's own table into features, classes and groups, or say what is wrong with it."""

import re
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd
from sklearn.utils import Bunch

from helpers.scoring.labels import encode, factorize

_ID_NAME = re.compile(r"(?i:(?:^|[\W_])id(?:$|[\W_]))|[a-z](?:ID|Id)$")


def split_table(
    table: pd.DataFrame, *, target: str, group: str | None = None, ignore: Sequence[str] = ()
) -> Bunch:
    """Check a table with a row per case, and split it for cross validation.

    Parameters
    ----------
    target
        The column of classes.
    group
        The column that ties related rows together. Without one, each row is its own group.
    ignore
        Columns that are not features, such as IDs.

    Returns
    -------
    Bunch
        `.data`, `.target`, `.groups` (numbered), and `.most_folds`: the number of groups that hold
        the rarest class.

    Examples
    --------
    >>> table = pd.DataFrame({"mass": [20.5, 31.0, 22.1, 29.9], "sex": ["f", "m", "f", "m"]})
    >>> split_table(table, target="sex").most_folds
    2
    """
    if table.columns.has_duplicates:
        raise ValueError(
            f"Two columns are called {table.columns[table.columns.duplicated()][0]!r}."
        )
    if not all(isinstance(name, Hashable) for name in (target, group)):
        raise TypeError("target and group must each be the name of one column.")
    table = table.infer_objects()
    named = [
        target,
        *([] if group is None else [group]),
        *([ignore] if isinstance(ignore, str) else ignore or []),
    ]
    if absent := [name for name in named if name not in table.columns]:
        raise ValueError(
            f"There is no column {absent[0]!r}. The columns are {table.columns.tolist()[:20]}. If "
            'they look wrong, tell pd.read_csv how the file was saved: sep=";" for semicolons, or '
            "skiprows=1 for a title above the header."
        )
    if (empty := table.isna().all(axis=1)).any():
        raise ValueError(f'{empty.sum()} rows are empty. Remove them with .dropna(how="all").')
    _, classes = encode({f"Column {target!r}": table[target]})
    _refuse_respellings(table[target])
    if len(classes) < 2:
        raise ValueError(
            f"Column {target!r} has one class only, so there is nothing to tell apart."
        )
    groups = np.arange(len(table))
    if group is not None:
        groups, _ = factorize(table[group], f"Column {group!r}")
        _refuse_respellings(table[group])
    spread = pd.Series(groups).groupby(table[target].to_numpy()).nunique()
    if spread.min() < 2:
        raise ValueError(
            f"Class {spread.idxmin()} is in only one {'row' if group is None else 'group'}, so it "
            "cannot be both learned and tested. Collect more, or merge it with another class."
        )
    data = table.drop(columns=named)
    if data.columns.empty:
        raise ValueError("No column is left to serve as a feature.")
    for name in data:
        _check_feature(data[name])
    text = data.select_dtypes(exclude="number").columns
    data = data.astype(dict.fromkeys(data, float) | dict.fromkeys(text, "string")).fillna(
        dict.fromkeys(text, "missing")
    )
    return Bunch(
        data=data.rename(columns=str),
        target=table[target],
        groups=groups,
        most_folds=int(spread.min()),
    )


def _check_feature(column: pd.Series) -> None:
    values, name = column.dropna(), f"Column {column.name!r}"
    if values.empty:
        raise ValueError(f"{name} is empty. List it among the columns to ignore.")
    if pd.api.types.is_numeric_dtype(values):
        if np.isinf(values.to_numpy(float)).any():
            raise ValueError(f"{name} holds an infinite value.")
        steps = np.diff(values.to_numpy(float))
        is_id = len(values) > 10 and (steps > 0).all() and (steps % 1 == 0).all()
    else:
        text = values.astype(str).str.strip()
        numeric = text.str.fullmatch(
            r"[-+−(<>$€£]*\s*\d[\d\s.,']*(?:[eE][-+]?\d+)?[%)€\s-]*(?: [\w°/]+)?"
        )
        if (numeric.mean() > 0.5 or text[numeric].nunique() > 3) and not isinstance(
            column.dtype, pd.CategoricalDtype
        ):
            odd = text[pd.to_numeric(text, errors="coerce").isna()]
            raise ValueError(
                f"{name} looks numeric, but holds text such as {[*odd, *text][0]!r}. Tell "
                'pd.read_csv how to read it (decimal=",", thousands=",", na_values="n.d."), or '
                'mark it as categories with .astype("category").'
            )
        _refuse_respellings(values)
        is_id = text.nunique() > max(10, len(text) / 2)
    if is_id or _ID_NAME.search(str(column.name)):
        raise ValueError(
            f"{name} looks like an ID or a row number, which can leak. List it among the "
            "columns to ignore. If it is a measurement, rename it or shuffle the rows."
        )


def _refuse_respellings(column: pd.Series) -> None:
    """Refuse values that differ only by stray spaces or by the case of a whole word."""
    seen: dict[str, str] = {}
    for value in map(str, column.unique()):
        word = value.strip()
        first = seen.setdefault(word.casefold() if len(word) > 2 else word, value)  # Aa is not aa
        if first != value:
            raise ValueError(
                f"Column {column.name!r} holds both {first!r} and {value!r}. Use one spelling."
            )
