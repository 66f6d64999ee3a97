"""Find the columns of a table that give the class away, from their values alone."""

import numpy as np
import pandas as pd

_FOLDS = 5
_OLDEST = 110


def screen(data: pd.DataFrame, y: np.ndarray, groups: np.ndarray, trust: list[str]) -> pd.DataFrame:
    """Score each column alone, best first. Refuse any that no measurement would resemble."""
    fold = pd.factorize(groups[y.argsort(kind="stable")])[1].argsort()[groups] % _FOLDS
    luck = np.log(0.01 / data.shape[1])  # chance may accuse one table in a hundred
    many, scores = max(10, len(y) / 2), []
    for name, column in data.items():
        numeric = column.dtype == float
        values = column.to_numpy() if numeric else pd.factorize(column)[0]
        levels, codes = np.unique(values, return_inverse=True)
        scores.append(_alone(_bands(levels, codes, y) if numeric else codes, y, fold))
        if name in trust:
            continue
        predicts = scores[-1] > (1 + 1 / (y.max() + 1)) / 2
        if _fixes(y, codes, luck) or _fixes(y, np.isnan(values).astype(int), luck):
            fault = "follows from the class: each class has one value of it, or only gaps. Add it"
        elif _names_groups(levels if numeric else None, codes, y, groups, luck):
            fault = (
                "gives the class away: rows that share a value share a class. If it names animals, "
                "patients or batches, make it the group. Otherwise add it"
            )
        elif _counts_rows(levels, len(y), predicts, luck) if numeric else len(levels) > many:
            fault = "looks like an ID or a row number, since its values hardly repeat. Add it"
        else:
            continue
        raise ValueError(
            f"Column {name!r} {fault} to the columns to ignore. (If it is a real measurement, "
            f"known before the class is, pass trust=[{name!r}] to split_table.)"
        )
    alone = pd.DataFrame({"balanced accuracy": scores}, data.columns.rename("column"))
    return alone.sort_values("balanced accuracy", ascending=False, kind="stable")


def _bands(levels: np.ndarray, codes: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Cut numbers into a few bands, giving each class equal weight. Gaps are a band apart."""
    sizes = np.bincount(y)
    weight = np.bincount(codes, 1 / sizes[y])
    bands = ((weight.cumsum() - weight / 2) * np.ceil(np.sqrt(sizes.min()) / 2)).astype(int)
    return np.where(np.isnan(levels), 0, bands + 1)[codes]


def _alone(codes: np.ndarray, y: np.ndarray, fold: np.ndarray) -> float:
    """The balanced accuracy of naming the class that the other folds show for the same code."""
    held_out = np.zeros((_FOLDS, codes.max() + 1, y.max() + 1))
    np.add.at(held_out, (fold, codes, y), 1)
    known = held_out.sum(axis=0) - held_out
    share = known / known.sum(axis=1, keepdims=True).clip(1)
    named = share == share.max(axis=2, keepdims=True)
    found = (held_out * named / named.sum(axis=2, keepdims=True)).sum(axis=(0, 1))
    return float(np.mean(found / np.bincount(y)))


def _fixes(cause: np.ndarray, effect: np.ndarray, luck: float) -> bool:
    """Whether rows that share a `cause` share an `effect`, bar a slip or two, beyond luck."""
    sizes = np.bincount(effect)
    if len(sizes) > len(effect) / 2:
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
    if np.mean(np.bincount(codes) > 1) <= 0.5:
        return False
    _, rows = np.unique((codes * len(y) + groups) * (y.max() + 1) + y, return_index=True)
    if not _fixes(codes[rows], y[rows], luck):
        return False
    if levels is None:
        return True
    along = y[np.unique(codes, return_index=True)[1]]  # a class for each value, smallest first
    scattered = np.count_nonzero(np.diff(along)) > max(2 * y.max(), len(levels) / 4)
    sizes = np.bincount(codes)  # a count or a score has rare values, and very common ones
    even = np.mean(sizes > 1) > 0.9 and sizes.max() < 6 * np.median(sizes)
    return bool(scattered or (even and not np.nansum(levels % 1)))


def _counts_rows(levels: np.ndarray, rows: int, predicts: bool, luck: float) -> bool:
    """Whether whole numbers lie too close to be all different by luck, and cannot be ages."""
    if len(levels) < rows or not np.isfinite(levels).all() or (levels % 1).any():
        return False
    span = levels[-1] - levels[0] + 1
    if levels[0] in (0, 1) and span < 1.25 * rows:
        return rows >= 10
    ages = levels[0] > 5 and levels[-1] <= _OLDEST
    return predicts and not ages and np.log1p(-np.arange(rows) / span).sum() < luck
