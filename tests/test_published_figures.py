"""Every expected value is printed in Biological Modeling, module 4, unless a comment differs."""

import math

import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import minmax_scale

from helpers import ConfusionMatrix, datasets, hypothetical, source_recipe
from helpers.exercises import stop

MATRICES = {
    ("iris", 4, 3): [[50, 0, 0], [0, 47, 3], [0, 4, 46]],
    ("shape_space", 10, 1): [[259, 9, 23], [14, 6, 1], [5, 2, 26]],
    ("shape_space", 344, 1): [[0, 0, 291], [0, 0, 21], [0, 0, 33]],
    ("shape_space", 3, 1): [[257, 15, 19], [16, 5, 0], [20, 0, 13]],
    ("shape_space", 10, 5): [[264, 1, 26], [21, 0, 0], [7, 0, 26]],
}


def computed(name, d, k):
    return source_recipe.sweep(getattr(datasets, f"load_{name}")(), d=d, k=k)["confusion"][0]


def assert_printed(values, figures):
    for value, figure in zip(values, figures.split(), strict=True):
        digits = len(figure.partition(".")[2])
        assert f"{100 * value:.{digits}f}" == figure, f"the published {figure}% no longer comes out"


@pytest.mark.parametrize(("name", "d", "k"), MATRICES)
def test_matrices_cell_for_cell(name, d, k):
    data = getattr(datasets, f"load_{name}")()
    X, folds = minmax_scale(data.data.iloc[:, :d]), PredefinedSplit(data.folds)
    predicted = cross_val_predict(KNeighborsClassifier(k), X, data.target, cv=folds)
    cm = ConfusionMatrix.from_predictions(actual=data.target, predicted=predicted)
    assert cm.counts.to_numpy().tolist() == MATRICES[name, d, k]
    assert computed(name, d, k) == cm


def test_iris():
    cm = computed("iris", 4, 3)
    table = cm.table().drop(columns="count")
    assert_printed([cm.accuracy], "95.3")
    assert cm.one_vs_rest("virginica").counts.to_numpy().tolist() == [[46, 4], [3, 97]]
    assert_printed(table.loc["virginica"], "92 97 93.9")  # the source's 94 is a slip for 97/100
    assert_printed(table.loc["setosa"], "100 100 100")
    assert_printed(table.loc["versicolor"], "94 96 92.2")
    assert_printed(table.loc["average"], "95.3 97.7 95.3")


def test_the_clown_ties_with_knn():
    cm = computed("shape_space", 10, 1)
    assert cm.baseline().counts.to_numpy().tolist() == [[291, 0, 0], [21, 0, 0], [33, 0, 0]]
    assert_printed([cm.baseline().accuracy, cm.accuracy], "84.3 84.3")


def test_knn_table():
    assert_printed(
        computed("shape_space", 10, 1).table().drop(columns="count").to_numpy().ravel(),
        """89.003 64.815 93.165  28.571 96.605 35.294  78.788 92.308 52.000
           65.454 84.576 60.153  84.348 69.380 85.705""",
    )


def test_hypothetical_classifier():
    cm = hypothetical.cell_classifier()
    assert_printed([cm.accuracy], "79.7")
    assert_printed(
        cm.table().drop(columns="count").to_numpy().ravel(),
        """79.725 85.185 96.667  80.952 91.975 39.535  78.788 88.462 41.935
           79.822 88.541 59.379  79.710 85.912 87.954""",
    )


def test_medical_test():
    cm = hypothetical.medical_test()
    assert_printed(cm.per_class().loc["ill"].drop("count"), "66.7 99 33.3")
    assert_printed([cm.accuracy, cm.baseline().accuracy], "98.76 99.26")
    assert math.isnan(cm.baseline().per_class().loc["ill", "precision"])


def test_saying_no_at_one_percent_prevalence():
    assert_printed([ConfusionMatrix([[0, 1], [0, 99]]).accuracy], "99")


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("clown_accuracy", "84.3"),
        ("always_no_accuracy", "98.76 99.26"),
        ("always_no_metrics", "0 100 nan"),
        ("other_species", "100 100 100 94 96 92.2 95.3 97.7 95.3"),
    ],
)
def test_answers_to_the_stop_questions(name, figures):
    assert_printed([blank.answer for blank in stop(name).blanks], figures)
