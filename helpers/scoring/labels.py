"""Turn columns of class labels into integer codes, or say why they are not labels."""

import re
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from helpers.scoring.columns import column, factorize, refuse_missing, require_same_length

_INVISIBLE = re.compile(r"[\s\u200b\ufeff\xad]")
_GENOTYPE = re.compile(r"(?:([a-z])/?\1 ?)+")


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
    coded = {name: factorize(values, name) for name, values in columns.items()}
    require_same_length(**{name: codes for name, (codes, _) in coded.items()})
    found = {name: distinct for name, (_, distinct) in coded.items()}
    _require_one_kind(found)
    classes = _default_order(columns, found) if labels is None else class_names(labels)
    position = {label: index for index, label in enumerate(classes)}
    for name, distinct in found.items():
        if absent := [label for label in distinct if label not in position]:
            raise ValueError(f"{name} holds {absent[0]!r}, which is not in labels={classes}.")
    return [np.array([position[x] for x in found[name]])[coded[name][0]] for name in found], classes


def class_names(labels: Any) -> list[Any]:
    """Return a list of class names, none missing and none repeated."""
    names = [x.item() if isinstance(x, np.generic) else x for x in column(labels, "labels")]
    if any(pd.isna(name) for name in names):
        raise ValueError(f"labels has a missing name: {names}.")
    if len(set(names)) < len(names):
        raise ValueError(f"labels names a class twice: {names}.")
    return names


def spelling(value: Any) -> str:
    """Return a name without its spaces or its case, unless it is a genotype such as Aa."""
    word = _INVISIBLE.sub("", normalize("NFC", str(value)))
    return word if _GENOTYPE.fullmatch(word.lower()) else word.lower()


def refuse_respellings(distinct: Iterable[Any], name: str) -> None:
    """Refuse values that differ only in case or spacing."""
    seen: dict[str, Any] = {}
    for value in distinct:
        first = seen.setdefault(spelling(value), value)
        if first != value:
            raise ValueError(
                f"{name}: {first!r} and {value!r} look like one name. Use one spelling or, if they "
                "do differ, names that show it."
            )


def _require_one_kind(found: dict[str, list[Any]]) -> None:
    """Refuse scores, and labels such as 1 and "1" that look alike but can never match."""
    examples: dict[type, str] = {}
    booleans = any(isinstance(x, bool | np.bool_) for labels in found.values() for x in labels)
    for name, distinct in found.items():
        for label in distinct:
            kind: type = bytes if isinstance(label, bytes) else str
            if isinstance(label, Real | np.bool_):
                kind = bool if booleans and label in (0, 1) else int
                if not float(label).is_integer():
                    raise ValueError(
                        f"{name} holds {label}, which looks like a score, not a class label. Turn "
                        "scores into classes, as with score >= 0.5, or doses into text."
                    )
            examples.setdefault(kind, f"{label!r} in {name}")
    if len(examples) > 1:
        shown = " and ".join(examples.values())
        raise ValueError(f"The labels are of different types: {shown}. Convert them to one type.")


def _default_order(columns: dict[str, Any], found: dict[str, list[Any]]) -> list[Any]:
    present = dict.fromkeys(label for distinct in found.values() for label in distinct)
    types = [getattr(values, "dtype", None) for values in columns.values()]
    declared = [kind.categories.tolist() for kind in types if isinstance(kind, pd.CategoricalDtype)]
    first = [label for label in declared[0] if label in present] if declared else []
    classes = first + sorted(present.keys() - first)
    if not declared:
        refuse_respellings(classes, " and ".join(columns))
    return classes
