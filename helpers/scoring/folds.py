"""Deal whole groups into folds, and move whole groups' labels. Classes and groups are codes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold


def tally(y: np.ndarray, groups: np.ndarray, classes: int, weights: Any = None) -> np.ndarray:
    """Count the rows of each group (a row) in each class (a column)."""
    size = (groups.max() + 1) * classes
    return np.bincount(groups * classes + y, weights, size).reshape(-1, classes)


def deal(counts: np.ndarray, folds: int, rng: np.random.Generator) -> np.ndarray:
    """Return each group's fold, given its `tally`, so that every training set has every class.

    The groups are shuffled, sorted by class, and dealt out like cards. `StratifiedGroupKFold` can
    put a whole class in one fold, and hardly shuffles groups of unequal size. Each class must be
    in two groups; then one group to a fold always works, so folds are added until a deal does.
    """
    typical = (counts / counts.sum(axis=0)).argmax(axis=1)
    holders = [np.flatnonzero(column) for column in counts.T]
    fold = np.arange(len(counts))
    for f in range(folds, len(counts)):
        for _ in range(200):
            order = np.lexsort([rng.random(len(counts)), rng.permutation(len(holders))[typical]])
            fold[order] = np.arange(len(counts)) % f
            if all(np.ptp(fold[held]) > 0 for held in holders):
                return fold
    return np.arange(len(counts))


def usual_folds(counts: np.ndarray, most: int) -> int:
    """Return as many folds as the best-spread class can fill: a rare class does not limit them."""
    return min(most, int(np.count_nonzero(counts, axis=0).max()))


class InnerFolds(StratifiedGroupKFold):
    """Folds for tuning. A group that is alone in holding a class is always trained on."""

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Any, Any]]:
        if groups is None:
            raise ValueError("A cross validation lies too deep in this model to learn the groups.")
        classes, y = np.unique(y, return_inverse=True)
        _, groups = np.unique(groups, return_inverse=True)
        counts = tally(y, groups, len(classes))
        free = ~counts[:, np.count_nonzero(counts, axis=0) == 1].any(axis=1)
        if free.sum() < 2:
            raise ValueError("There are too few groups to tune on. Fix the settings beforehand.")
        shared = counts[free][:, np.count_nonzero(counts[free], axis=0) > 1]
        fold = np.full(len(counts), -1)
        fold[free] = deal(shared, self.n_splits, np.random.default_rng(0))
        for number in range(self.n_splits):
            held_out = fold[groups] == number % (fold.max() + 1)
            yield np.flatnonzero(~held_out), np.flatnonzero(held_out)


def permute(y: np.ndarray, groups: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return labels that have nothing to do with the features, but are grouped as before.

    Groups of one class trade classes. Groups of several classes trade labels with others of their
    size, and the labels are shuffled inside each.
    """
    counts = tally(y, groups, y.max() + 1)
    pure, size = np.count_nonzero(counts, axis=1) == 1, counts.sum(axis=1)
    label = counts.argmax(axis=1)
    label[pure] = rng.permutation(label[pure])
    moved = label[groups]
    rows = np.flatnonzero(~pure[groups])
    owner = groups[rows]
    shuffled = np.lexsort([rng.random(len(rows)), rng.permutation(len(size))[owner], size[owner]])
    moved[rows[np.lexsort([owner, size[owner]])]] = y[rows[shuffled]]
    return moved
