import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics

from helpers import ConfusionMatrix, tables, wilson_interval

ALPHABETS = [["b", "a", "<c>", "d"], [3, -1, 10, 0], [True, False]]
CONTAINERS = [
    list,
    tuple,
    np.array,
    pd.Categorical,
    lambda values: pd.Series(values, index=range(len(values), 0, -1)),
    lambda values: pd.Series(values).convert_dtypes(),
]
pairs = st.sampled_from(ALPHABETS).flatmap(
    lambda names: st.lists(st.tuples(st.sampled_from(names), st.sampled_from(names)), min_size=1)
)


def count(actual, predicted, **options):
    return ConfusionMatrix.from_predictions(actual=actual, predicted=predicted, **options)


@pytest.mark.filterwarnings("ignore:A single label")
@given(pairs, st.sampled_from(CONTAINERS), st.sampled_from(CONTAINERS))
def test_agrees_with_scikit_learn(pairs, first, second):
    actual, predicted = map(list, zip(*pairs, strict=True))
    cm = count(first(actual), second(predicted))
    assert set(cm.labels) == {*actual, *predicted}
    expected = metrics.confusion_matrix(actual, predicted, labels=cm.labels)
    np.testing.assert_array_equal(cm.counts, expected)
    assert cm.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    precision, recall, _, sizes = metrics.precision_recall_fscore_support(
        actual, predicted, labels=cm.labels, zero_division=np.nan
    )
    specificity = [
        metrics.recall_score(
            [a != c for a in actual], [p != c for p in predicted], zero_division=np.nan
        )
        for c in cm.labels
    ]
    table = np.column_stack([recall, specificity, precision])
    np.testing.assert_allclose(cm.per_class(), np.column_stack([sizes, table]))
    np.testing.assert_allclose(cm.average(), table.mean(axis=0))
    np.testing.assert_allclose(cm.average(weighted=True), np.average(table, 0, sizes))
    np.testing.assert_allclose(cm.balanced_accuracy, recall.mean())


@given(st.integers(0, 300), st.integers(0, 300), st.sampled_from([0.8, 0.95, 0.99]))
def test_wilson_agrees_with_scipy(hits, misses, confidence):
    trials = max(1, hits + misses)
    expected = binomtest(hits, trials).proportion_ci(confidence, method="wilson")
    interval = wilson_interval(successes=hits, trials=trials, confidence=confidence)
    assert interval == pytest.approx(tuple(expected), abs=1e-12)


def test_undefined_is_never_zero():
    cm = ConfusionMatrix([[0, 5], [0, 20]], labels=["ill", "healthy"])
    assert cm.intervals().loc[("ill", "precision"), ["value", "low", "high"]].isna().all()
    assert [row[-1] for row in tables.metrics(cm).rows[1:]] == [
        "undefined",
        "80.0%",
        "undefined",
        "undefined",
    ]


def test_order_of_classes():
    assert count(["b", "a"], ["c", "a"]).labels == ["a", "b", "c"]
    assert count(pd.Categorical(["a", "b"], ["b", "z", "a"]), ["c", "a"]).labels == ["b", "a", "c"]
    assert count([1, 2], [1, 2], labels=[2, 5, 1]).per_class()["count"].tolist() == [1, 0, 1]


def test_a_data_frame_is_read_by_name():
    frame = pd.DataFrame([[1, 2], [3, 4]], index=["a", "b"], columns=["b", "a"])
    assert ConfusionMatrix(frame) == ConfusionMatrix([[2, 1], [4, 3]], labels=["a", "b"])
    with pytest.raises(ValueError, match="same classes"):
        ConfusionMatrix(frame, labels=["a", "c"])
    half_named = pd.DataFrame([[7, 2], [1, 5]], index=["well", "ill"])
    assert ConfusionMatrix(half_named, labels=["ill", "well"]).counts.iloc[0].tolist() == [5, 1]
    with pytest.raises(ValueError, match="totals"):
        ConfusionMatrix(pd.crosstab(pd.Series(["a", "b"]), pd.Series(["a", "b"]), margins=True))


def test_a_class_called_other_can_stand_against_the_rest():
    cm = ConfusionMatrix([[1, 2], [3, 4]], labels=["a", "other"]).one_vs_rest("other")
    assert cm == ConfusionMatrix([[4, 3], [2, 1]], labels=["other", "the rest"])


@pytest.mark.parametrize(
    ("actual", "predicted", "labels", "cause"),
    [
        ([1, 2], [1], None, "actual has 2, predicted has 1"),
        (["a", None], ["a", "a"], None, "actual has missing values.*position 1"),
        (["a", "b"], ["a", ""], None, "predicted has missing"),
        ([1, 0], np.array([1, np.nan]), None, "predicted has missing"),
        (pd.Series([1, pd.NA], dtype="Int64"), [1, 1], None, "missing"),
        (pd.Categorical(["a", None]), ["a", "a"], None, "missing"),
        (["a", "b"], ["a", "c"], ["a", "b"], "'c', which is not in labels"),
        ([0, 1], [0.2, 0.9], None, "looks like a score"),
        ([0, 1], [[0.8, 0.2], [0.1, 0.9]], None, "one column"),
        ([1, 2], ["1", "2"], None, "different types: 1 in actual and '1' in predicted"),
        ([1, "1"], [1, 1], None, "different types"),
        ([b"a"], ["a"], None, "different types"),
        ([1, -1], [True, False], None, "different types"),
        ([], [], None, "empty"),
        (["a"], ["a"], ["a", "a"], "twice"),
        (range(6000), range(6000), None, "scores or IDs"),
    ],
)
def test_bad_labels(actual, predicted, labels, cause):
    with pytest.raises(ValueError, match=cause):
        count(actual, predicted, labels=labels)


@pytest.mark.parametrize(
    ("counts", "labels", "cause"),
    [
        ([[1, -1], [0, 1]], None, "negative"),
        ([[1, 0.5], [0, 1]], None, "whole numbers"),
        ([[1, 2, 3], [4, 5, 6]], None, "square"),
        ([[1, 2], [3]], None, "square"),
        ([[1, np.nan], [0, 1]], None, "missing"),
        ([[0, 0], [0, 0]], None, "no cases"),
        ([[1, 2], [3, 4]], ["a"], "2 rows, but there are 1 labels"),
    ],
)
def test_bad_counts(counts, labels, cause):
    with pytest.raises(ValueError, match=cause):
        ConfusionMatrix(counts, labels=labels)


def test_scoreboard_puts_the_baseline_first_and_averages_shuffles():
    runs = [ConfusionMatrix([[1, 1], [2, 6]]), ConfusionMatrix([[2, 0], [2, 6]])]
    assert tables.scoreboard({"model": runs}).rows[1:] == [
        ["always 1", "80.0%", "50.0%", "0 of 2", "8 of 8"],
        ["model", "75.0%", "75.0%", "1.5 of 2", "6.0 of 8"],
    ]
    reordered = ConfusionMatrix([[6, 2], [1, 1]], labels=[1, 0])
    _, _, one, two = tables.scoreboard({"one": runs[0], "two": reordered}).rows
    assert one[1:] == two[1:]
    with pytest.raises(ValueError, match="other cases"):
        tables.scoreboard({"one": runs[0], "two": ConfusionMatrix([[1, 1], [1, 1]])})
