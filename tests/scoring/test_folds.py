import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.dummy import DummyClassifier

from helpers import evaluate
from helpers.scoring.folds import InnerFolds, deal, permute, tally

ROWS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 7)), min_size=4, max_size=30)


def coded(rows):
    return [np.unique(column, return_inverse=True)[1] for column in zip(*rows, strict=True)]


def folds_of(y, groups):
    return evaluate({"m": DummyClassifier()}, np.zeros((len(y), 1)), y, groups=groups).folds


@given(ROWS, st.integers(2, 10))
def test_every_training_set_has_every_class(rows, folds):
    y, groups = coded(rows)
    counts = tally(y, groups, y.max() + 1)
    assume((np.count_nonzero(counts, axis=0) > 1).all())
    fold = deal(counts, folds, np.random.default_rng(0))[groups]
    assert all(set(y[fold != f]) == set(y) for f in range(fold.max() + 1))


def test_a_class_in_one_group_is_refused_and_classes_in_two_are_parted():
    with pytest.raises(ValueError, match="only one group"):
        folds_of(list("bbaacc"), list("ppqrrs"))
    y = np.array(list("bbaacc"))
    for fold in folds_of(y, list("pqqrrs")):
        assert all(set(y[fold != f]) == set("abc") for f in fold)


def test_a_rare_class_does_not_limit_the_folds_and_the_rest_are_stratified():
    y = np.array(["rare"] * 2 + ["a", "b"] * 30)
    dealt = folds_of(y, None)
    assert all(np.bincount(fold[y == "a"]).tolist() == [3] * 10 for fold in dealt)
    assert len({tuple(fold) for fold in dealt}) == 5


def test_inner_folds_always_train_on_a_lone_group():
    y, groups = np.array(list("aaaabbbbcc")), np.array(list("ppqqrsstuu"))
    splits = list(InnerFolds(3).split(y, y, groups))
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(8))
    for train, test in splits:
        assert set(y[train]) == set("abc")
        assert not set(groups[train]) & set(groups[test])


@given(ROWS)
def test_permuted_labels_are_grouped_as_before(rows):
    y, groups = coded(rows)

    def make_up(labels):
        counts = tally(labels, groups, y.max() + 1)
        return sorted(tuple(row if np.count_nonzero(row) > 1 else row > 0) for row in counts)

    assert make_up(permute(y, groups, np.random.default_rng(0))) == make_up(y)


@pytest.mark.parametrize("design", ["one class a group", "mixed groups", "single rows"])
def test_permuting_rejects_one_time_in_twenty_on_noise(design):
    rng = np.random.default_rng(0)
    groups = np.arange(60) if design == "single rows" else np.repeat(range(20), [2, 4] * 10)
    rejected = []
    for _ in range(300):
        share = rng.random(60) if design == "mixed groups" else rng.permutation(60) % 2
        y = (rng.random(60) < share[groups]).astype(int)
        x = rng.normal(size=60)[groups] + 0.3 * rng.normal(size=60)
        x -= x.mean()
        rejected.append(all(x @ permute(y, groups, rng) < x @ y for _ in range(19)))
    assert 0.02 < np.mean(rejected) < 0.085
