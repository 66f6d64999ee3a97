"""Check that a test table speaks the training table's language, and holds none of its cases."""

import pandas as pd
from sklearn.utils import Bunch

from helpers.scoring.labels import refuse_respellings, spelling


def match_training(test: Bunch, training: Bunch) -> Bunch:
    """Return `test` with its classes and columns typed as in `training`, or name what differs."""
    used = {spelling(name).removesuffix(".0") for name in training.group_names}
    if shared := [name for name in test.group_names if spelling(name).removesuffix(".0") in used]:
        raise ValueError(
            f"Group {shared[0]!r} is in both tables. Remove it from one, or rename it."
        )
    classes = {str(label): label for label in training.target.unique().tolist()}
    if strange := sorted(set(test.target.map(str)) - set(classes)):
        raise ValueError(
            f"Class {strange[0]!r} is not one of the training classes {list(classes)}."
        )
    test.target = test.target.astype(str).map(classes)
    for name in test.data.columns[
        (test.data.dtypes == "string") | (training.data.dtypes == "string")
    ]:
        test.data[name] = _like(test.data[name], training.data[name])
    old, new = (pd.util.hash_pandas_object(x.data, index=False) for x in (training, test))
    alike = (old.duplicated(keep=False).sum() + 2) / len(old)  # how often rows match by chance
    if (again := new.isin(old).sum()) > 2 + 3 * alike * len(new):
        raise ValueError(f"{again:,} test rows are also in the training table. Remove them.")
    return test


def _like(new: pd.Series, old: pd.Series) -> pd.Series:
    """Return a test column as text, like the training column, if they have names in common."""
    names, known = (x[x.notna() & (x != "missing")].unique().tolist() for x in (new, old))
    if names and set(names).isdisjoint(known):
        raise ValueError(
            f"Column {new.name!r} holds {names[:3]} in the test table, but {known[:3]} in the "
            "training table. Write them alike, or add it to the columns to ignore."
        )
    refuse_respellings(known + names, f"Column {new.name!r} of the two tables")
    return new.astype("string").fillna("missing")
