import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import ExtraTreeClassifier

from helpers import evaluate, evaluate_predictions
from helpers.scoring import fitting

BAYES = {"Bayes": GaussianNB()}


def mice(classes=("a", "b", "c"), signal=1.0):
    rng = np.random.default_rng(0)
    groups = np.repeat(range(12), rng.integers(3, 12, 12))
    codes = groups % len(classes)
    X = rng.normal(size=(len(groups), 3)) + signal * np.eye(3)[codes]
    return X, np.array(classes)[codes], groups


@pytest.mark.parametrize("classes", [("b", "c", "a"), (10, 2, -1), (True, False)])
@pytest.mark.parametrize(
    ("model", "method"),
    [
        (make_pipeline(StandardScaler(), KNeighborsClassifier(4)), "predict_proba"),
        (SVC(), "decision_function"),
    ],
)
def test_every_value_is_scikit_learns(classes, model, method):
    X, y, groups = mice(classes)
    backwards = pd.Categorical(y, sorted(classes, reverse=True))
    result = evaluate({"m": model}, X, backwards, groups=groups, shuffles=1)
    cv = PredefinedSplit(result.folds[0])
    guess, score = (cross_val_predict(model, X, y, cv=cv, method=m) for m in ("predict", method))
    score = np.column_stack([-score, score]) if score.ndim == 1 else score
    expected = {
        "accuracy": metrics.accuracy_score(y, guess),
        "balanced accuracy": metrics.balanced_accuracy_score(y, guess),
        "macro F1": metrics.f1_score(y, guess, average="macro"),
        "MCC": metrics.matthews_corrcoef(y, guess),
    }
    for c, column in zip(sorted(classes), score.T, strict=True):
        expected |= {
            f"recall of {c}": metrics.recall_score(y == c, guess == c),
            f"specificity of {c}": metrics.recall_score(y != c, guess != c),
            f"precision of {c}": metrics.precision_score(y == c, guess == c),
            f"F1 of {c}": metrics.f1_score(y == c, guess == c),
            f"ROC AUC of {c}": metrics.roc_auc_score(y == c, column),
            f"average precision of {c}": metrics.average_precision_score(y == c, column),
        }
    expected["ROC AUC"] = np.mean([expected[f"ROC AUC of {c}"] for c in classes])
    assert result.summary.loc["m", "value"].to_dict() == pytest.approx(expected)
    assert result.summary.dropna().eval("low <= value <= high").all()


def test_models_share_folds_and_are_compared_with_each_other_and_the_baseline():
    X, y, groups = mice()
    tree = ExtraTreeClassifier()
    result = evaluate({"one": tree, "two": tree}, X, y, groups=groups)
    assert tree.random_state is None
    assert not hasattr(tree, "classes_")
    value, low, high = result.differences.loc[("two minus one", "balanced accuracy")]
    assert -0.05 < low < value == 0 < high < 0.05
    assert result.summary.loc[("baseline", "balanced accuracy")].tolist() == [1 / 3] * 3
    assert result.summary.loc[("baseline", "MCC")].isna().all()
    gain = result.differences.loc[("one minus baseline", "balanced accuracy")]
    assert gain.tolist() == pytest.approx(result.summary.loc[("one", "balanced accuracy")] - 1 / 3)


def test_more_shuffles_are_not_more_data():
    X, y, groups = mice()
    once, often = (  # with a group to a fold, every shuffle is the same experiment
        evaluate(BAYES, X, y, groups=groups, folds=12, shuffles=n).summary for n in (1, 4)
    )
    pd.testing.assert_frame_equal(once, often)


def test_rows_match_by_position_with_gaps_and_text():
    X, y, groups = mice()
    table = pd.DataFrame(X, columns=list("uvw")).assign(sex=np.where(groups % 2, "f", "m"))
    table.loc[::7, "u"] = np.nan
    prepare = make_column_transformer((OneHotEncoder(), ["sex"]), remainder=SimpleImputer())
    models = {"m": make_pipeline(prepare, GaussianNB())}
    plain = evaluate(models, table, y, groups=groups, shuffles=1)
    rng = np.random.default_rng(0)
    table, y, groups = (
        x.set_axis(rng.permutation(len(y))) for x in (table, pd.Series(y), pd.Series(groups))
    )
    assert evaluate(models, table, y, groups=groups, shuffles=1).summary.equals(plain.summary)


def test_a_wide_table_keeps_its_names_if_the_model_needs_them():
    X, y, groups = mice()
    wide = pd.DataFrame(np.tile(X, 20)).add_prefix("gene ")
    named = make_pipeline(make_column_transformer(("passthrough", ["gene 0"])), GaussianNB())
    result = evaluate({"m": named}, wide, y, groups=groups, shuffles=1)
    alone = evaluate({"m": GaussianNB()}, X[:, :1], y, groups=groups, shuffles=1)
    assert result.summary.equals(alone.summary)


def test_sharing_the_folds_among_processes_changes_nothing(monkeypatch):
    X, y, groups = mice()
    tree = {"m": ExtraTreeClassifier()}
    alone = evaluate(tree, X, y, groups=groups, shuffles=2)
    monkeypatch.setattr(fitting, "SECONDS_WORTH_SHARING", 0)
    assert evaluate(tree, X, y, groups=groups, shuffles=2).summary.equals(alone.summary)


def test_a_models_warning_is_given_once():
    X, y, groups = mice()
    with pytest.warns(UserWarning, match="hasty: .*converge") as caught:
        evaluate({"hasty": LogisticRegression(max_iter=1)}, X, y, groups=groups, shuffles=1)
    assert len(caught) == 1


def test_the_permutation_test_finds_a_signal_in_groups_of_one_class():
    X, y, groups = mice(signal=4)
    result = evaluate(BAYES, X, y, groups=groups, shuffles=1)
    assert result.permutation_test(n=19).to_dict() == {"Bayes": 0.05}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"models": GaussianNB()}, "Name each"),
        ({"models": {"baseline": GaussianNB()}}, "is taken"),
        ({"models": {"m": GaussianNB}}, "must be a classifier"),
        ({"models": {"m": LinearRegression()}}, "must be a classifier"),
        ({"X": None}, "could not be read"),
        ({"y": list("aaaa")}, "one class only"),
        ({"y": list("aaab")}, "'b' is in only one row"),
        ({"groups": list("ppqr")}, "'a' is in only one group"),
        ({"groups": list("pqr")}, "lengths differ"),
        ({"groups": ["p", None, "q", "r"]}, "groups has missing"),
        ({"groups": ["m1", "M1", "m2", "m3"]}, "one spelling"),
        ({"groups": "mouse"}, "the column itself"),
        ({"folds": 1}, "at least 2"),
        ({"shuffles": 2.5}, "whole number"),
        ({"positive": "c"}, "not one of the classes"),
    ],
)
def test_bad_input_is_named(change, cause):
    good = {"models": BAYES, "X": np.eye(4), "y": list("aabb"), "groups": None}
    with pytest.raises((ValueError, TypeError), match=cause):
        evaluate(**good | change)


def test_a_perfect_score_counts_patients_not_rows():
    actual, patient = ["ill"] * 500, np.repeat(range(5), 100)
    result = evaluate_predictions({"m": actual}, actual=actual, groups=patient)
    low = 5 / (5 + 2.776**2)  # Wilson's, for 5 of 5, with t from tables
    assert result.summary.loc[("m", "recall of ill")].tolist() == pytest.approx([1, low, 1], 1e-3)
    assert result.summary.loc[("m", "specificity of ill")].isna().all()


def test_copies_of_a_row_add_no_evidence():
    actual, guess = np.array(list("a" * 20 + "b" * 20)), np.array(list("aaab" * 5 + "abbbb" * 4))
    once = evaluate_predictions({"m": guess}, actual=actual, groups=None).summary
    copied = evaluate_predictions(
        {"m": guess.repeat(50)}, actual=actual.repeat(50), groups=np.arange(40).repeat(50)
    ).summary
    np.testing.assert_allclose(copied.loc["m"], once.loc["m"], atol=0.015)


def test_an_answer_that_is_no_class_is_a_miss():
    guess = ["a", "unsure", "b", "b"]
    result = evaluate_predictions({"m": guess}, actual=list("aabb"), groups=None)
    found = result.summary.loc["m", "value"]
    assert found["balanced accuracy"] == 0.75
    assert found["MCC"] == pytest.approx(metrics.matthews_corrcoef(list("aabb"), guess))
    assert "recall of unsure" not in found


def test_a_class_in_one_group_could_have_any_recall():
    result = evaluate_predictions({"m": list("abbb")}, actual=list("aabb"), groups=list("ppqr"))
    assert result.summary.loc[("m", "recall of a")].tolist() == [0.5, 0, 1]


def test_scores_speak_for_the_class_that_is_named():
    actual, p = ["ill", "ill", "well", "well", "well"], np.array([0.9, 0.4, 0.5, 0.2, 0.1])

    def auc(score, **more):
        result = evaluate_predictions(
            {"m": actual}, actual=actual, groups=None, scores={"m": score}, **more
        )
        return result.summary.loc[("m", "ROC AUC"), "value"]

    assert auc(p, positive="ill") == auc(-9 * p, positive="well") == pytest.approx(5 / 6)
    assert auc(pd.DataFrame({"well": 1 - p, "ill": p})) == pytest.approx(5 / 6)
    assert auc(np.column_stack([p, 1 - p])) == pytest.approx(5 / 6)
    with pytest.raises(ValueError, match="positive="):
        auc(p)
    with pytest.raises(ValueError, match="has a gap"):
        auc([0.9, None, 0.5, 0.2, 0.1], positive="ill")
    with pytest.raises(ValueError, match="no column named for the class 'well'"):
        auc(pd.DataFrame({"ill": p, "other": p}))
