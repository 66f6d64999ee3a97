"""Turn a column of class labels into integer codes, or say why it is not one."""

from collections.abc import Sequence
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa


def column(values: Any, name: str) -> Any:
    """Return a list, array or Series as a one-dimensional array with at least one row."""
    if isinstance(values, pd.Series | pd.Index):
        values = values.to_numpy() if isinstance(values.dtype, np.dtype) else values.array
    if isinstance(values, list) and values and isinstance(values[0], str):
        with suppress(pa.ArrowException, UnicodeError):  # Arrow is quicker, but only for pure text
            if (text := pa.array(values)).type == pa.string():
                values = pd.arrays.ArrowExtensionArray(text)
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
            f"at position {missing.argmax()}. Fill them in, or remove those rows yourself."
        )


def factorize(values: Any, name: str) -> tuple[np.ndarray, list[Any]]:
    """Return each row's code, and the distinct values in order of appearance."""
    if isinstance(values, np.ndarray) and values.dtype.kind == "U":
        # Hash NumPy's fixed-width text as raw bytes, without making a Python string of each row.
        buffers = [None, pa.py_buffer(np.ascontiguousarray(values))]
        raw = pa.Array.from_buffers(pa.binary(values.itemsize), len(values), buffers)
        coded = raw.dictionary_encode()
        codes = coded.indices.to_numpy()
        uniques = np.frombuffer(b"".join(coded.dictionary.to_pylist()), values.dtype)
    else:
        codes, uniques = pd.factorize(values)
    distinct = uniques.tolist()
    missing = codes < 0
    if "" in distinct:
        missing |= codes == distinct.index("")
    refuse_missing(missing, name)
    return codes, distinct


def positives(values: Any, name: str) -> np.ndarray:
    """Return yes-or-no labels as booleans."""
    labels = np.asarray(column(values, name))
    refuse_missing(pd.isna(labels), name)
    positive = labels == 1
    if not ((positive | (labels == 0)).all() or (positive | (labels == -1)).all()):
        raise ValueError(
            f"{name} must hold 1 and -1, 1 and 0, or True and False, but it holds "
            f"{pd.unique(labels)[:5].tolist()}."
        )
    return positive


def encode(
    columns: dict[str, Any], labels: Sequence[Any] | None = None
) -> tuple[list[np.ndarray], list[Any]]:
    """Code several columns of labels against one list of classes.

    The classes are `labels` if given. Otherwise they are the labels that occur: in the order of
    the first categorical column, and sorted if there is none.
    """
    columns = {name: column(values, name) for name, values in columns.items()}
    require_same_length(**columns)
    coded = {name: factorize(values, name) for name, values in columns.items()}
    found = {name: distinct for name, (_, distinct) in coded.items()}
    _require_one_kind(found)
    classes = _default_order(columns, found) if labels is None else class_names(labels)
    position = {label: index for index, label in enumerate(classes)}
    for name, distinct in found.items():
        if absent := [label for label in distinct if label not in position]:
            raise ValueError(f"{name} holds {absent[0]!r}, which is not in labels={classes}.")
    return [
        np.array([position[label] for label in distinct])[codes]
        for codes, distinct in coded.values()
    ], classes


def class_names(labels: Any) -> list[Any]:
    """Return a list of class names, none missing and none repeated."""
    names = [x.item() if isinstance(x, np.generic) else x for x in column(labels, "labels")]
    if any(pd.isna(name) for name in names):
        raise ValueError(f"labels has a missing name: {names}.")
    if len(set(names)) < len(names):
        raise ValueError(f"labels names a class twice: {names}.")
    return names


def _require_one_kind(found: dict[str, list[Any]]) -> None:
    """Refuse scores, and labels such as 1 and "1" that look alike but can never match."""
    examples: dict[str, str] = {}
    for name, distinct in found.items():
        for label in distinct:
            if isinstance(label, bool | np.bool_):
                kinds = ["number", "boolean"]
            elif isinstance(label, Real):
                if not float(label).is_integer():
                    raise ValueError(
                        f"{name} holds {label}, which looks like a score, not a class label. "
                        "Turn scores into classes first, for example with score >= 0.5."
                    )
                kinds = ["number"] if label in (0, 1) else ["number", "not boolean"]
            else:
                kinds = ["bytes" if isinstance(label, bytes) else "text"]
            for kind in kinds:
                examples.setdefault(kind, f"{label!r} in {name}")
    for first, second in [
        ("number", "text"),
        ("bytes", "text"),
        ("number", "bytes"),
        ("boolean", "not boolean"),
    ]:
        if first in examples and second in examples:
            raise ValueError(
                f"The labels are of different types: {examples[first]} and {examples[second]}. "
                "Convert them all to one type."
            )


def _default_order(columns: dict[str, Any], found: dict[str, list[Any]]) -> list[Any]:
    present = dict.fromkeys(label for distinct in found.values() for label in distinct)
    declared = [values.categories for values in columns.values() if hasattr(values, "categories")]
    first = [label for label in declared[0].tolist() if label in present] if declared else []
    return first + sorted(present.keys() - first)
