import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from imblearn.pipeline import make_pipeline as with_sampler
from imblearn.under_sampling import RandomUnderSampler
from sklearn import model_selection as ms
from sklearn.decomposition import PCA
from sklearn.feature_selection import SelectKBest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler

from helpers import ConfusionMatrix, sweep_knn


def sample(seed, rows=60, columns=20):
    rng = np.random.default_rng(seed)
    y = pd.Categorical(rng.choice(["b", "c", "a"], rows), ["c", "a", "b"])
    return rng.normal(size=(rows, columns)) + 0.5 * y.codes[:, None], pd.Series(y)


def assert_as_scikit_learn(X, y, d, k, cv, prepare=None, groups=None):
    result = sweep_knn(X, y, d=d, k=k, cv=cv, prepare=prepare, groups=groups)
    assert list(zip(result.d, result.k, strict=True)) == [(a, b) for a in d for b in k]
    for row in result.itertuples():
        first = FunctionTransformer(lambda table, n=row.d: np.asarray(table)[:, :n])
        model = make_pipeline(prepare, first, KNeighborsClassifier(row.k))
        predicted = ms.cross_val_predict(model, X, y, cv=cv, groups=groups)
        expected = ConfusionMatrix.from_predictions(actual=y, predicted=predicted)
        assert row.confusion == expected, f"d={row.d}, k={row.k}"
        assert (row.accuracy, row.balanced_accuracy) == (
            expected.accuracy,
            expected.balanced_accuracy,
        )


@settings(max_examples=15)
@given(
    st.integers(0, 999),
    st.sampled_from([0, 1, 9]),
    st.sampled_from([np.float32, float]),
    st.sampled_from([0, 1000]),
)
def test_predictions_are_scikit_learns_even_with_ties(seed, decimals, dtype, offset):
    X, y = sample(seed)
    assert_as_scikit_learn(
        (X.round(decimals) + offset).astype(dtype), y, [2, 18], [4, 1, 40], ms.KFold(3)
    )


@pytest.mark.parametrize("dtype", [int, np.uint8, bool])
def test_whole_numbers_break_ties_as_in_scikit_learn(dtype):
    X, y = sample(5, rows=90)
    assert_as_scikit_learn((X > 0.5).astype(dtype), y, [4, 16, 20], [1, 2, 5], ms.KFold(3))


@pytest.mark.parametrize(
    "prepare", [make_pipeline(PCA(8, svd_solver="full"), MinMaxScaler()), SelectKBest(k=8)]
)
def test_prepare_is_fitted_inside_grouped_folds(prepare):
    X, y = sample(1)
    assert_as_scikit_learn(
        pd.DataFrame(X), y, [3, 8], [1, 2], ms.GroupKFold(4), prepare, np.arange(60) // 3
    )
    assert not hasattr(prepare, "n_features_in_")


def test_a_class_missing_from_a_training_set():
    X, y = sample(2)
    assert_as_scikit_learn(X, y.sort_values(), [5], [1, 3], ms.KFold(2))


def test_a_number_of_folds_respects_groups():
    X, y = sample(3)
    groups = np.tile(np.arange(30), 2)
    twins = sweep_knn(X[groups], y[groups], d=20, k=1, cv=3, groups=groups)
    assert twins.accuracy[0] < 0.8  # twins on both sides would score 1


def test_memory_does_not_grow_with_the_square_of_the_rows():
    X, y = sample(4, rows=8_000)
    tracemalloc.start()
    sweep_knn(X, y, d=[3, 20], k=[1, 5], cv=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000**2 * 8 / 4  # a quarter of one fold's table of distances


@pytest.mark.filterwarnings("ignore:The groups parameter")
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"d": 21}, "d=21 is too large: X has only 20"),
        ({"d": 6, "prepare": PCA(5)}, "d=6 is too large: the output of prepare has only 5"),
        ({"k": [1, 41]}, "k=41 is too large: a fold has only 40"),
        ({"prepare": with_sampler(RandomUnderSampler(), PCA(5))}, "may not resample"),
        ({"prepare": RandomUnderSampler()}, "may not resample"),
        ({"k": 0}, "k must be"),
        ({"d": [2.5]}, "d must be"),
        ({"d": []}, "d must be"),
        ({"y": ["a"] * 59}, "lengths differ"),
        ({"y": np.linspace(0, 1, 60)}, "score"),
        ({"X": np.full((60, 20), np.nan)}, "missing"),
        ({"X": np.full((60, 20), "red")}, "only numbers"),
        ({"cv": ms.ShuffleSplit(2, random_state=0)}, "every row exactly once"),
        ({"cv": ms.RepeatedKFold(n_repeats=2)}, "one call for each shuffle"),
        ({"cv": np.arange(60) % 3}, "PredefinedSplit"),
        ({"cv": [(np.arange(60), np.arange(60))]}, "a row on both sides"),
        ({"groups": np.arange(60) % 7}, "a group on both sides"),
        ({"groups": [None] * 60}, "groups has missing"),
    ],
)
def test_bad_input(change, cause):
    X, y = sample(0)
    with pytest.raises(ValueError, match=cause):
        sweep_knn(**{"X": X, "y": y, "d": 2, "k": 1, "cv": ms.KFold(3), **change})
