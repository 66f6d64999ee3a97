"""Split a reader's own table into features, classes and groups, or say what is wrong with it."""

import re
from collections.abc import Hashable, Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import Bunch

from helpers.datasets.table_leaks import screen
from helpers.datasets.table_matching import match_training
from helpers.datasets.table_values import GAPS, NUMBER, as_numbers
from helpers.scoring.columns import factorize
from helpers.scoring.labels import encode, refuse_respellings

_QUANTITY = re.compile(r"[-+−(<>≤≥$€£]*\s*\d[\d\s.,']*(?:[eE][-+]?\d+)?[%)€*\s-]*(?: [\w°/]+)?")


def split_table(
    table: pd.DataFrame,
    *,
    target: str,
    group: str | None = None,
    ignore: Sequence[str] = (),
    trust: Sequence[str] = (),
    training: Bunch | None = None,
) -> Bunch:
    """Check a table with a row per case, and split it for cross validation. No row is dropped.

    A column is refused if its values show it to be a row number, a name for groups of rows, or a
    copy of the class. Values cannot expose every leak, so read `.alone` too.

    Parameters
    ----------
    target
        The column of classes.
    group
        The column that ties related rows together. Without one, each row is its own group.
    ignore
        Columns that are not features, such as IDs.
    trust
        Columns that look like leaks, but that you know to be honest measurements.
    training
        For a separate test table: what `split_table` returned for the training table. The two must
        name their columns, classes and categories alike, and share no group and no case.

    Returns
    -------
    Bunch
        `.data`, `.target`, `.groups` (numbered) and `.group_names`. Without `training`, also
        `.most_folds` (the number of groups that hold the rarest class) and `.alone` (roughly how
        well each column predicts by itself, best first).

    Examples
    --------
    >>> table = pd.DataFrame({"mass": [20.5, 31.0, 22.1, 29.9], "sex": ["f", "m", "f", "m"]})
    >>> split_table(table, target="sex").most_folds
    2
    """
    names = table.columns.map(str)
    if names.has_duplicates:
        raise ValueError(f"Two columns are called {names[names.duplicated()][0]!r}.")
    ignore, trust = ([x] if isinstance(x, str) else list(x or []) for x in (ignore, trust))
    roles = [target] if group is None else [target, group]
    needed = roles + (ignore + trust if training is None else list(training.data))
    if absent := [name for name in needed if not isinstance(name, Hashable) or name not in table]:
        near = get_close_matches(str(absent[0]), list(names), n=8, cutoff=0)
        raise ValueError(f"There is no column {absent[0]!r}. The nearest names are {near}.")
    classes = table[target].infer_objects()
    if pd.api.types.is_float_dtype(classes) and (classes % 1).any():  # doses such as 0.5
        classes = classes.map("{:.15g}".format, na_action="ignore")
    (y,), labels = encode({f"Column {target!r}": classes})
    groups, group_names = (np.arange(len(table)), []) if group is None else _groups(table[group])
    split = Bunch(target=classes, groups=groups, group_names=group_names)
    refuse_respellings(labels, f"Column {target!r}")
    if training is not None:
        split.data = _features(table[training.data.columns])
        return match_training(split, training)
    if len(labels) < 2:
        raise ValueError(f"Column {target!r} has one class only: there is nothing to tell apart.")
    if len(group_names) == len(table):
        raise ValueError(
            f"Column {group!r} is different in every row ({group_names[0]}, {group_names[1]}, "
            "...), so it groups nothing. If part of it names the animal or patient, put that part "
            "in a column of its own, and make that the group. If the rows are unrelated, ignore "
            "it and give no group."
        )
    spread = pd.Series(groups).groupby(y).nunique()
    if spread.min() < 2:
        raise ValueError(
            f"Class {labels[spread.argmin()]!r} is in only one {'group' if group_names else 'row'}"
            ", so it cannot be both learned and tested. Mend it if it is a slip, collect more, or "
            "merge it with another."
            + f" Or is {target!r} a score, not a class?"
            * (len(labels) > len(table) / 4)
        )
    data = _features(table.drop(columns=roles + ignore).rename(columns=str))
    if (empty := data.isna().all()).any():
        raise ValueError(f"Column {empty.idxmax()!r} is empty. Add it to the columns to ignore.")
    alone = screen(data, y, labels, groups, list(map(str, trust)))
    return Bunch(**split, data=data, most_folds=int(spread.min()), alone=alone)


def _groups(column: pd.Series) -> tuple[np.ndarray, list[Any]]:
    name = f"Column {column.name!r}"
    groups, distinct = factorize(column, name)
    if gaps := [x for x in distinct if str(x).lower() in GAPS - {"none"}]:
        raise ValueError(f"{name} holds {gaps[0]!r}. If that is a gap, fill it; if not, rename it.")
    refuse_respellings(distinct, name)
    return groups, distinct


def _features(table: pd.DataFrame) -> pd.DataFrame:
    """Return each column as floats, or as text with its gaps spelled "missing"."""
    if table.columns.empty:
        raise ValueError("No column is left to serve as a feature.")
    numeric = table.dtypes.map(pd.api.types.is_numeric_dtype).to_numpy(bool)
    values = table.loc[:, numeric].astype(float).to_numpy()
    data = pd.DataFrame(values, table.index, table.columns[numeric])
    text = pd.DataFrame({x: _from_text(table[x]) for x in table.columns[~numeric]}, table.index)
    data = pd.concat([data, text], axis=1)[table.columns]
    if (infinite := np.isinf(data.select_dtypes(float)).any()).any():
        raise ValueError(f"Column {infinite.idxmax()!r} holds an infinite value.")
    return data


def _from_text(column: pd.Series) -> Any:
    name, cells = f"Column {column.name!r}", column.astype("string").fillna("").str.strip().tolist()
    if not isinstance(column.dtype, pd.CategoricalDtype):
        words = [cell for cell in cells if cell.lower() not in GAPS]
        odd = [word for word in words if not NUMBER["."].fullmatch(word) or "," in word]
        if not odd:
            return as_numbers(cells).astype(float)
        quantities = [word for word in words if _QUANTITY.fullmatch(word)]
        if len(quantities) > len(words) / 2 or len(set(quantities)) > 3:
            raise ValueError(
                f"{name} looks numeric, but holds text such as {odd[0]!r}. Put a plain number "
                "there, or leave it empty. If these are IDs, ignore the column or make it the "
                'group. If they are categories, mark them with .astype("category").'
            )
        refuse_respellings(dict.fromkeys(words), name)
    return pd.array(["missing" if x in ("", "?") else x for x in cells], dtype="string")
