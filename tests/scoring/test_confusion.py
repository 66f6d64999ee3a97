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
    precision, recall, f1, sizes = metrics.precision_recall_fscore_support(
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
    seen = sizes > 0
    np.testing.assert_allclose(cm.average(), [recall[seen].mean(), *table.mean(axis=0)[1:]])
    np.testing.assert_allclose(cm.average(weighted=True), np.average(table[seen], 0, sizes[seen]))
    np.testing.assert_allclose(cm.balanced_accuracy, recall[seen].mean())
    np.testing.assert_allclose(cm.f1, f1)
    for average in ["macro", "weighted", "micro"]:
        expected = metrics.f1_score(actual, predicted, average=average)
        assert cm.averages().at[average, "F1"] == pytest.approx(expected)
    if min(len(set(actual)), len(set(predicted))) > 1:
        assert cm.mcc == pytest.approx(metrics.matthews_corrcoef(actual, predicted), abs=1e-12)
    else:
        assert np.isnan(cm.mcc)


def test_negative_predictive_value_and_micro_averages():
    cm = ConfusionMatrix([[1_000, 500], [2_000, 198_000]], labels=["ill", "healthy"])
    assert cm.npv.to_dict() == {"ill": 198_000 / 198_500, "healthy": 1_000 / 3_000}
    np.testing.assert_allclose(cm.averages().loc["micro"], cm.accuracy)
    assert tables.metrics(cm, show=["NPV", "F1"]).rows[1] == ["ill", "1,500", "99.7%", "44.4%"]
    with pytest.raises(ValueError, match="metrics must be a list from"):
        cm.per_class("F1")


@pytest.mark.parametrize("labels", [None, ["a", "b", "unsure", "unused"]])
def test_a_class_with_no_actual_cases_is_left_out_of_recalls(labels):
    cm = count(["a", "a", "b", "b"], ["a", "unsure", "b", "b"], labels=labels)
    assert cm.balanced_accuracy == cm.average()["recall"] == 0.75
    assert cm.average(weighted=True).tolist() == [0.75, 1, 1]


def test_a_rare_label_in_a_long_array():
    actual = np.array(["b", "rare"] + ["a"] * 5_000)
    assert count(actual, actual).per_class()["count"].to_dict() == {"a": 5_000, "b": 1, "rare": 1}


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


def test_numbered_axes_are_names_too():
    frame = pd.DataFrame([[90, 5], [2, 3]])
    for shuffled in [frame, frame[[1, 0]], frame.loc[[1, 0]], frame.iloc[::-1, ::-1]]:
        assert ConfusionMatrix(shuffled).per_class().at[1, "recall"] == 0.6
    assert ConfusionMatrix(frame[[1, 0]], ["a", "b"]) == ConfusionMatrix(frame.values, ["a", "b"])


@pytest.mark.parametrize(
    "titles", [("actual", "predicted"), ("Reference", "Prediction"), (None, "y_pred"), ("true", "")]
)
def test_the_axes_say_which_way_the_table_lies(titles):
    cm = ConfusionMatrix([[90, 5], [2, 3]], labels=["well", "ill"])
    frame = cm.counts.rename_axis(index=titles[0], columns=titles[1])
    assert ConfusionMatrix(frame) == ConfusionMatrix(frame.T) == cm


@given(pairs)
def test_a_crosstab_may_lack_rows_and_columns(pairs):
    actual, predicted = map(list, zip(*pairs[:6], pairs[0][:1] * 2, strict=True))
    cm = count(actual, predicted)
    assert ConfusionMatrix(pd.crosstab(pd.Series(actual), pd.Series(predicted)), cm.labels) == cm


@pytest.mark.parametrize("name", ["All", "Grand Total", "Gesamtergebnis"])
def test_margins_are_refused(name):
    frame = pd.crosstab(
        pd.Series(list("aabb")), pd.Series(list("abbb")), margins=True, margins_name=name
    )
    one_sided = [] if name == "Gesamtergebnis" else [frame.iloc[:-1], frame.iloc[:, :-1]]
    for margins in [frame, frame.iloc[::-1], *one_sided]:
        with pytest.raises(ValueError, match="totals"):
            ConfusionMatrix(margins)


@pytest.mark.parametrize(
    ("rows", "columns", "cause"),
    [
        (["actual a", "actual b"], ["predicted a", "predicted b"], "same classes"),
        ([1, 2], ["1", "2"], "one name"),
        (["no", "yes"], ["no", "Yes"], "one name"),
    ],
)
def test_axes_that_do_not_match(rows, columns, cause):
    with pytest.raises(ValueError, match=cause):
        ConfusionMatrix(pd.DataFrame([[1, 2], [3, 4]], rows, columns))


def test_names_that_only_seem_faulty():
    assert ConfusionMatrix(pd.DataFrame(5, ["AML", "ALL"], ["AML", "ALL"])).accuracy == 0.5
    assert count(["AA", "Aa", "aa"], ["AA", "Aa", "Aa"]).labels == ["AA", "Aa", "aa"]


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
        (["no", "yes"], ["No", "yes"], None, "'No' and 'no' look like one name"),
        (["a", "?"], ["a", "a"], None, "actual has missing"),
        (np.array(["a", " "]), ["a", "a"], None, "actual has missing"),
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


def test_a_scoreboard_holds_a_model_that_is_sometimes_unsure():
    sure, unsure = (count(list("aabb"), ["a", answer, "b", "b"]) for answer in ["a", "unsure"])
    board = tables.scoreboard({"unsure": unsure, "sure": sure})
    assert board.rows[2] == ["unsure", "75.0%", "75.0%", "1 of 2", "2 of 2"]
