"""Find the columns of a table that give the class away, from their values alone."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtrc, pdtr

_FOLDS = 5
_OLDEST = 110


def screen(
    data: pd.DataFrame, y: np.ndarray, labels: list[Any], groups: np.ndarray, trust: list[str]
) -> pd.DataFrame:
    """Score each column alone, best first. Refuse any that no measurement would resemble."""
    numeric = (data.dtypes == "float64").to_numpy()
    coded = {x: pd.factorize(data[x])[0] for x in data.columns[~numeric]}
    coded = {x: np.where(data[x] == "missing", np.nan, codes) for x, codes in coded.items()}
    columns = [np.unique(x, return_inverse=True) for x in data.assign(**coded).to_numpy(float).T]
    bands = [_bands(*x, y) if number else x[1] for x, number in zip(columns, numeric, strict=True)]
    alone = pd.Series(_alone(np.array(bands), y, groups), data.columns, name="balanced accuracy")
    suspects = sum(len(levels) < len(y) for levels, _ in columns)  # the others never repeat
    luck = np.log(0.01 / max(suspects, 1))  # chance may accuse one table in a hundred
    answers = np.array([_as_name(label) for label in labels])[y]
    many, strong = max(10, len(y) / 2), (1 + 1 / (y.max() + 1)) / 2
    for (name, score), (levels, codes), number in zip(alone.items(), columns, numeric, strict=True):
        known = ~np.isnan(levels)[codes]
        levels, codes, classes = levels[~np.isnan(levels)], codes[known], y[known]
        if name in trust or len(levels) == 0:
            continue
        telling = len(levels) == len(labels) and (not number or len(y) * np.log(0.5) < luck)
        copied = telling and (data[name].map(_as_name) == answers).all()
        if (
            copied
            or _fixes(classes, codes, luck)
            or (not known.all() and _fixes(y, known * 1, luck))
        ):
            fault = "follows from the class: each class has one value of it, or only gaps. Add it"
        elif _names_groups(levels if number else None, codes, classes, groups[known], luck):
            fault = (
                "gives the class away: rows that share a value share a class. Are they repeats of "
                "one animal, patient or batch? Then make it the group, or give the column that "
                "names them as the group. Otherwise add it"
            )
        elif (
            _counts_rows(levels, len(codes), score > strong, 0.01 / data.shape[1])
            if number
            else len(levels) > many
        ):
            fault = "looks like an ID, a date or a row number: its values hardly repeat. Add it"
        else:
            continue
        raise ValueError(
            f"Column {name!r} {fault} to the columns to ignore. (If it is a real measurement, "
            f"known before the class is, pass trust=[{name!r}] to split_table.)"
        )
    return alone.sort_values(ascending=False, kind="stable").rename_axis("column").to_frame()


def _as_name(value: object) -> str:
    return str(value).lower().removesuffix(".0")


def _bands(levels: np.ndarray, codes: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Cut numbers into a few bands, giving each class equal weight. Gaps are a band apart."""
    sizes = np.bincount(y)
    weight = np.bincount(codes, 1 / sizes[y])
    bands = ((weight.cumsum() - weight / 2) * np.ceil(np.sqrt(sizes.min()) / 2)).astype(int)
    return np.where(np.isnan(levels), 0, bands + 1)[codes]


def _alone(columns: np.ndarray, y: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each column's balanced accuracy, naming the class that other folds show for the same code."""
    fold = pd.unique(groups[y.argsort(kind="stable")]).argsort()[groups] % _FOLDS
    starts = np.append(0, (columns.max(axis=1) + 1).cumsum())  # all columns' codes, end to end
    held_out = np.zeros((_FOLDS, starts[-1], y.max() + 1))
    np.add.at(held_out, (fold, columns + starts[:-1, None], y), 1)
    known = held_out.sum(axis=0) - held_out
    share = known / known[:, : starts[1]].sum(axis=1, keepdims=True).clip(1)
    named = share == share.max(axis=2, keepdims=True)
    found = (held_out * named / named.sum(axis=2, keepdims=True)).sum(axis=0)
    return np.add.reduceat(found / np.bincount(y), starts[:-1]).mean(axis=1)


def _fixes(cause: np.ndarray, effect: np.ndarray, luck: float) -> bool:
    """Whether rows that share a `cause` share an `effect`, bar a slip or two, beyond luck."""
    sizes = np.bincount(effect)
    if len(sizes) > min(len(effect) / 2, cause.max() + 1 + len(effect) / 40):
        return False
    usual = np.empty(cause.max() + 1, int)
    pairs, times = np.unique(cause * len(sizes) + effect, return_counts=True)
    causes, effects = np.divmod(pairs[times.argsort()], len(sizes))
    usual[causes] = effects  # the commonest is written last
    repeat = 1 - 1 / np.bincount(cause)[cause]  # the first row of a cause proves nothing
    share = sizes[effect] / len(effect)
    slips = (usual[cause] != effect).sum()
    return bool(slips <= repeat @ (1 - share) / 40 and repeat @ np.log(share) < luck)


def _names_groups(
    levels: np.ndarray | None, codes: np.ndarray, y: np.ndarray, groups: np.ndarray, luck: float
) -> bool:
    """Whether values that recur in different groups fix the class, and not through their size."""
    if np.count_nonzero(np.bincount(codes) > 1) <= (codes.max() + 1) / 2:
        return False
    _, rows = np.unique(
        (codes * (groups.max() + 1) + groups) * (y.max() + 1) + y, return_index=True
    )
    pure = _fixes(codes[rows], y[rows], luck)
    if levels is None:
        return pure
    counts = np.zeros((len(levels), y.max() + 1))
    np.add.at(counts, (codes[rows], y[rows]), 1)
    return _jumps(counts, luck) or (pure and _belongs_to_groups(levels, np.bincount(codes)))


def _jumps(counts: np.ndarray, luck: float) -> bool:
    """Whether the class flips to and fro between neighbouring values, as no measurement's does."""
    if np.count_nonzero(np.diff(counts.argmax(axis=1))) <= 2 * (counts.shape[1] - 1):
        return False
    sizes = counts.sum(axis=1, keepdims=True)
    both, size = counts[1:] + counts[:-1], sizes[1:] + sizes[:-1]
    change = np.diff(counts / sizes, axis=0) ** 2 * sizes[1:] * sizes[:-1] * (size - 1) / size
    steps = np.sort((change / both.clip(1)).sum(axis=1))[:-1]  # one step may be a threshold
    chi_squared, freedom = steps.sum(), np.count_nonzero(both) - len(both)
    large = chi_squared - freedom > sizes.sum() / 6
    return bool(large and chdtrc(freedom, chi_squared) < np.exp(luck) / 10)


def _belongs_to_groups(levels: np.ndarray, sizes: np.ndarray) -> bool:
    """Whether values recur because groups do. Rounding makes even steps, and rare extremes."""
    if np.mean(sizes > 1) <= 0.9 or sizes.max() > 15 * np.quantile(sizes, 0.15):
        return False
    if np.ptp(sizes) == 0:
        return True
    if _evenly_spaced(levels):
        return not (levels % 1).any() and not _could_be_ages(levels)
    return not _evenly_spaced(np.log(levels[levels > 0]))  # as dilutions are


def _evenly_spaced(levels: np.ndarray) -> bool:
    return len(levels) < 2 or bool(np.median(np.diff(levels)) < 1.5 * np.diff(levels).min())


def _counts_rows(levels: np.ndarray, rows: int, predicts: bool, chance: float) -> bool:
    """Whether whole numbers lie too close together to repeat so seldom by luck."""
    if len(levels) < max(10, 0.9 * rows) or (levels % 1).any() or _could_be_ages(levels):
        return False
    span = levels[-1] - levels[0] + 1
    from_the_top = levels[0] in (0, 1) and span < 1.25 * rows
    expected = rows + span * np.expm1(rows * np.log1p(-1 / span))  # repeats, if drawn at random
    return from_the_top or (predicts and pdtr(rows - len(levels), expected) < chance)


def _could_be_ages(levels: np.ndarray) -> bool:
    return levels[0] > 5 and levels[0] + 20 < levels[-1] <= _OLDEST
