"""Check what a reader hands to `evaluate` or `evaluate_predictions`."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from helpers.scoring.columns import factorize, require_same_length
from helpers.scoring.labels import refuse_respellings

BASELINE = "baseline"


def group_codes(groups: Any, **columns: Any) -> np.ndarray:
    """Number the groups, and check that they and the named columns have as many rows."""
    if isinstance(groups, str):
        raise TypeError(f"groups must be the column itself, such as table[{groups!r}].")
    if groups is None:
        require_same_length(**columns)
        return np.arange(len(next(iter(columns.values()))))
    codes, distinct = factorize(groups, "groups")
    refuse_respellings(distinct, "groups")
    require_same_length(**columns, groups=codes)
    return codes.astype(int)


def positive_class(positive: Any, labels: list[Any], y: np.ndarray) -> Any:
    """Return the class whose curves are drawn: of two, 1 or else the rarer."""
    present = [labels[c] for c in np.unique(y)]
    if positive is not None and positive not in present:
        raise ValueError(f"positive={positive!r} is not one of the classes {present}.")
    if positive is not None or len(present) != 2:
        return positive
    if set(present) in ({0, 1}, {-1, 1}):
        return max(present)
    return min(reversed(present), key=lambda label: np.sum(y == labels.index(label)))


def score_table(
    values: Any, name: str, labels: list[Any], y: np.ndarray, positive: Any
) -> np.ndarray:
    """Return a column of scores for each label."""
    present = sorted(labels[c] for c in np.unique(y))
    if isinstance(values, pd.DataFrame):
        if absent := [label for label in present if label not in values]:
            raise ValueError(f"{name} has no column named for the class {absent[0]!r}.")
        values = values[present]
    table = np.asarray(values)
    require_same_length(actual=y, **{name: table})
    table = pd.DataFrame(table).apply(pd.to_numeric, errors="coerce").to_numpy(float)
    if np.isnan(table).any():
        raise ValueError(f"{name} has a gap, or text, where there should be a number.")
    if table.shape[1] == 1 and len(present) == 2:
        if positive is None and set(present) not in ({0, 1}, {-1, 1}):
            raise ValueError(f"Say which of {present} a high score stands for, with positive=.")
        other = 1 - table if ((table >= 0) & (table <= 1)).all() else -table
        first = positive_class(positive, labels, y) == present[0]
        table = np.hstack([table, other] if first else [other, table])
    if table.shape[1] != len(present):
        raise ValueError(f"{name} needs a column for each of the classes {present}.")
    return pd.DataFrame(table, columns=present).reindex(columns=labels, fill_value=0).to_numpy()


def require_names(things: Any, argument: str, example: str) -> None:
    if not isinstance(things, Mapping | pd.DataFrame) or len(things) == 0:
        raise TypeError(f'Name each of the {argument}, as in {{"my model": {example}}}.')
    if BASELINE in things:
        raise ValueError(f"The name {BASELINE!r} is taken by the commonest class. Choose another.")


def require_count(**counts: tuple[Any, int]) -> None:
    for name, (count, least) in counts.items():
        if not isinstance(count, Integral) or count < least:
            raise ValueError(f"{name} must be a whole number, at least {least}, not {count!r}.")
