import numpy as np
import pytest

from helpers import evaluate_predictions, plots

ACTUAL = ["ill", "well", "ill", "well", "well"]
P = np.array([0.9, 0.85, 0.5, 0.1, 0.05])


def scored(**scores):
    predictions = dict.fromkeys(scores, ACTUAL)
    return evaluate_predictions(
        predictions, actual=ACTUAL, groups=None, scores=scores, positive="ill"
    )


def lines(picture):
    return {line.get_label(): line.get_xydata().T for line in picture.figure.axes[0].lines}


def test_the_areas_under_the_drawn_curves_are_the_scores():
    result = scored(net=P, backwards=-P)
    roc, pr = lines(plots.roc(result)), lines(plots.precision_recall(result))
    assert np.trapezoid(*roc["net"][::-1]) == pytest.approx(5 / 6)  # of six pairs, five are right
    assert np.trapezoid(*roc["backwards"][::-1]) == pytest.approx(1 / 6)
    assert -np.trapezoid(*pr["net"][::-1]) == pytest.approx((1 + 2 / 3) / 2)
    assert pr["guessing"][1].tolist() == [0.4, 0.4]


def test_calibration_bins_probabilities_and_nothing_else():
    drawn = lines(plots.calibration(scored(net=P, margin=9 * P)))
    assert list(drawn) == ["net", "calibrated"]
    np.testing.assert_allclose(drawn["net"], [[0.075, 0.5, 0.875], [0, 1, 0.5]])
    with pytest.raises(ValueError, match="needs a model with probabilities"):
        plots.calibration(scored(margin=9 * P))


def test_three_classes_get_a_curve_each():
    scores = {"net": [[1, 0, 0], [0, 0, 1], [0, 1, 0]]}
    result = evaluate_predictions({"net": [*"acb"]}, actual=[*"abc"], groups=None, scores=scores)
    areas = {name: np.trapezoid(y, x) for name, (x, y) in lines(plots.roc(result)).items()}
    assert areas == {"a": 1, "b": 0.25, "c": 0.25, "guessing": 0.5}
