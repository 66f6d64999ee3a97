"""Check a column of values, a value for each row, and number the distinct ones."""

from collections import defaultdict
from itertools import count
from typing import Any

import numpy as np
import pandas as pd


def column(values: Any, name: str) -> Any:
    """Return a list, array or Series as a one-dimensional array with at least one row."""
    if isinstance(values, pd.Series | pd.Index):
        values = values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array
    if not isinstance(values, np.ndarray | pd.api.extensions.ExtensionArray):
        values = np.asarray(values, dtype=object)  # object, or NumPy would turn 1 into "1"
    if values.ndim != 1:
        raise ValueError(
            f"{name} must be one column with a value for each row, but its shape is "
            f"{values.shape}. A table of scores or probabilities will not do."
        )
    if len(values) == 0:
        raise ValueError(f"{name} is empty.")
    return values


def require_same_length(**columns: Any) -> None:
    """Raise an error unless all the named columns have as many rows."""
    if len({len(values) for values in columns.values()}) > 1:
        sizes = ", ".join(f"{name} has {len(values):,}" for name, values in columns.items())
        raise ValueError(f"Rows are matched by position, but the lengths differ: {sizes}.")


def refuse_missing(missing: np.ndarray, name: str) -> None:
    """Raise an error that counts and locates the missing values, if there are any."""
    if missing.any():
        raise ValueError(
            f"{name} has missing values in {missing.sum():,} of {len(missing):,} rows, the first "
            f"at position {missing.argmax()} (from 0). Fill them in, or remove those rows yourself."
        )


def factorize(values: Any, name: str) -> tuple[np.ndarray, list[Any]]:
    """Return each row's code, and the distinct values in order of appearance.

    A blank or a question mark is as missing as None is.
    """
    if isinstance(values, list) and values and isinstance(values[0], str):
        numbering: dict[Any, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(numbering.__getitem__, values), np.intp, len(values))
        distinct = list(numbering)
    else:
        codes, distinct = _factorize_array(column(values, name))
    blank = [isinstance(value, str) and value.strip() in ("", "?") for value in distinct]
    gaps = pd.isna(np.fromiter(distinct, object)) | np.array(blank, dtype=bool)
    refuse_missing(np.append(gaps, True)[codes], name)  # pandas codes a gap as -1
    return codes, distinct


def _factorize_array(values: Any) -> tuple[np.ndarray, list[Any]]:
    if values.dtype.kind == "U":
        # Looking each row up among a sample's values spares making a Python string of it.
        sample = np.unique(values[:: len(values) // 1000 + 1])
        places = sample.searchsorted(values)
        if (sample.take(places, mode="clip") == values).all():
            codes, order = pd.factorize(places)
            return codes, sample[order].tolist()
    codes, distinct = pd.factorize(values)
    return codes, distinct.tolist()
