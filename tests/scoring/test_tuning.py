import numpy as np
import pytest
from imblearn.over_sampling import RandomOverSampler
from imblearn.pipeline import make_pipeline as with_sampler
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier, StackingClassifier
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    LeaveOneGroupOut,
    RandomizedSearchCV,
    StratifiedKFold,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from helpers import evaluate

GROUPS = np.repeat(range(12), 5)
Y = (GROUPS % 4 == 0).astype(int)
# The second column flags every positive, and so many negatives that accuracy prefers saying no.
X = np.column_stack([GROUPS, Y | (np.arange(60) % 5 < 2)])


class Spy(ClassifierMixin, BaseEstimator):
    """Fails if asked about a group that it was trained on. Unless bold, it always says no."""

    def __init__(self, bold=False, strict=True):
        self.bold, self.strict = bold, strict

    def fit(self, X, y):
        self.seen_, self.classes_ = set(X[:, 0]), np.unique(y)
        return self

    def predict(self, X):
        assert not (self.strict and self.seen_ & set(X[:, 0]))
        return X[:, 1] * self.bold

    def decision_function(self, X):
        return self.predict(X) - 0.5


def search(kind=GridSearchCV, strict=True, **more):
    return kind(Spy(strict=strict), {"bold": [False, True]}, error_score="raise", **more)


def recall(model, groups=GROUPS, metric="recall of 1"):
    result = evaluate({"m": model}, X, Y, groups=groups, folds=3, shuffles=1)
    return result.summary.loc[("m", metric), "value"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "model",
    [
        search(),
        search(cv=2),
        search(cv=StratifiedKFold(2, shuffle=True)),
        search(cv=GroupKFold(2)),
        search(RandomizedSearchCV, n_iter=2),
        make_pipeline(FunctionTransformer(), search()),
        make_pipeline(FunctionTransformer(), make_pipeline(search(cv=GroupKFold(2)))),
        GridSearchCV(with_sampler(RandomOverSampler(), Spy()), {"spy__bold": [False, True]}),
    ],
)
def test_tuning_keeps_groups_whole_and_selects_on_balanced_accuracy(model):
    assert recall(model) == 1


def test_models_that_scikit_learn_cannot_pass_groups_through():
    assert recall(StackingClassifier([("spy", Spy(bold=True))], cv=2), metric="accuracy") > 0.5
    boosted = GridSearchCV(AdaBoostClassifier(), {"n_estimators": [1]}, cv=2)
    assert recall(boosted, metric="accuracy") > 0.5


def test_the_final_model_is_tuned_in_the_same_way():
    result = evaluate({"m": search()}, X, Y, groups=GROUPS, folds=2, shuffles=1)
    assert result.refit()["m"].best_params_ == {"bold": True}


def test_a_readers_own_score_and_splitter_are_kept():
    assert recall(search(scoring="accuracy", cv=LeaveOneGroupOut())) == 0


def test_a_search_inside_another_cross_validation_gets_its_groups():
    assert recall(CalibratedClassifierCV(search(cv=2), cv=2), metric="accuracy") > 0.5


@pytest.mark.parametrize("cv", [None, GroupKFold(2), StratifiedKFold(2)])
def test_tuning_on_unrelated_rows(cv):
    assert recall(search(strict=False, cv=cv), groups=None) == 1


def test_a_sampler_before_a_search_is_refused():
    with pytest.raises(ValueError, match="inside the search"):
        recall(with_sampler(RandomOverSampler(), search()))
