"""Play with each explorer, and compare what it shows with scikit-learn or a published figure."""

import re
from functools import cache

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import (
    PredefinedSplit,
    StratifiedKFold,
    cross_val_predict,
    cross_validate,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, minmax_scale

from helpers import ConfusionMatrix, datasets, explorers, hypothetical
from helpers.explorers.views.ch01_cross_validation import LENGTHS, WIDTHS
from helpers.web import assets

IRIS, CELLS = datasets.load_iris(), datasets.load_shape_space()
ILL = np.arange(500) < 100
SCORE = np.random.default_rng(0).normal(2.0 * ILL)


def predictions(data, d, k, cv=None):
    X, cv = minmax_scale(data.data.iloc[:, :d]), cv or PredefinedSplit(data.folds)
    return cross_val_predict(KNeighborsClassifier(k), X, data.target, cv=cv)


@cache
def html(name):
    makers = {
        "rounds": lambda: explorers.rounds(predictions(IRIS, 4, 3)),
        "prevalence": lambda: explorers.prevalence(hypothetical.medical_test(), positive="ill"),
        "threshold": lambda: explorers.threshold(
            actual=ILL, score=SCORE, labels=("ill", "well"), caption="simulated"
        ),
    }
    return makers.get(name, getattr(explorers, name))()._repr_html_()


def show(page, name):
    page.emulate_media(reduced_motion="reduce")
    page.set_content(html(name))


def text(page, selector=".jc-view"):
    return " ".join(page.locator(selector).inner_text().split())


def counts(page):
    cells = page.locator("tbody td").all_inner_texts()
    return [int(cell.replace(",", "")) for cell in cells]


def slide(page, name, stop):
    slider = page.get_by_role("slider", name=name)
    slider.press("Home")
    for _ in range(int(slider.get_attribute("max"))):
        if slider.get_attribute("aria-valuetext") != stop:
            slider.press("ArrowRight")
    assert slider.get_attribute("aria-valuetext") == stop


@pytest.mark.parametrize("name", explorers.__all__)
def test_a_finger_moves_it_and_sees_the_result_on_a_phone(browser, name):
    page = browser.new_page(viewport={"width": 375, "height": 667}, has_touch=True)
    show(page, name)
    before = page.locator(".jc-view").inner_html()
    page.get_by_role("button", name="next").first.tap()
    stepped = page.locator(".jc-view").inner_html()
    assert stepped != before
    if name != "prevalence":
        page.locator("[data-pickable]").first.tap(position={"x": 90, "y": 100})
        assert page.locator(".jc-view").inner_html() != stepped
    top, panels = (page.locator(part).bounding_box() for part in [".jc-controls", ".jc-panels"])
    assert panels["y"] + panels["height"] - top["y"] < 667 - 64  # the book's header takes the rest
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert len(assets.bare(html(name))) < 130_000
    page.close()


def test_the_rounds_add_up_to_the_published_matrix(page):
    show(page, "rounds")
    slide(page, "Round", "6 of 10")
    done = IRIS.folds < 6
    expected = confusion_matrix(IRIS.target[done], predictions(IRIS, 4, 3)[done])
    assert counts(page) == expected.ravel().tolist()
    page.get_by_role("slider").press("End")
    assert counts(page) == [50, 0, 0, 0, 47, 3, 0, 4, 46]
    assert "143 of 150" in text(page)


@pytest.mark.parametrize(("k", "i", "j"), [(1, 13, 10), (9, 14, 10), (75, 5, 4)])
def test_the_vote_and_the_accuracies_are_scikit_learns(page, k, i, j):
    show(page, "neighbours")
    slide(page, "Neighbours k", str(k))
    slide(page, "Petal length", f"{LENGTHS[i]:.1f} cm")
    slide(page, "Petal width", f"{WIDTHS[j]:.2f} cm")
    petals, new = IRIS.data.to_numpy()[:, 2:], [[LENGTHS[i], WIDTHS[j]]]
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(k)).fit(petals, IRIS.target)
    votes = "setosa {:.0f} versicolor {:.0f} virginica {:.0f}"
    assert votes.format(*k * model.predict_proba(new)[0]) in text(page)
    assert f"★ is {model.predict(new)[0]}" in text(page)
    folds = PredefinedSplit(IRIS.folds)
    scores = cross_validate(
        model[-1], minmax_scale(petals), IRIS.target, cv=folds, return_train_score=True
    )
    assert f"training {scores['train_score'].mean():.1%}" in text(page)
    assert f"held out {scores['test_score'].mean():.1%}" in text(page)
    shaded = page.evaluate("""() => {
        const star = document.querySelector("[style*=translate] > .jc-marks").parentNode;
        const spot = new DOMPoint(...star.style.translate.split(" ").map(parseFloat));
        return [...document.querySelectorAll("[fill-opacity]")].map(p => p.isPointInFill(spot));
    }""")
    assert model.classes_[shaded].tolist() == model.predict(new).tolist()


def test_the_crowd_changes_and_only_precision_follows(page):
    show(page, "prevalence")
    for stop, tp, fp, precision in [("0.2%", 2, 15, "11.8%"), ("40%", 400, 9, "97.8%")]:
        slide(page, "Prevalence", stop)
        assert f"{tp} true positives {fp} false positives" in text(page)
        assert f"recall 66.7% specificity 99.0% precision {precision}" in text(page)
        rows = page.locator("svg[role=img] path").first.get_attribute("d")
        assert sum(int(int(length) // 6.3) + 1 for length in re.findall(r"h(\d+)", rows)) == tp


def test_the_best_axis_is_the_first_principal_component(page):
    show(page, "principal_axis")
    sepals = IRIS.data.iloc[:50, :2]
    for name, share in zip(
        ["PC1", "PC2"], PCA().fit(sepals).explained_variance_ratio_, strict=True
    ):
        page.get_by_role("button", name=name).click()
        assert f"variation kept {share:.0%} This is {name}" in text(page)


def test_each_cells_nearest_neighbour_gives_the_published_prediction(page):
    show(page, "nearest_shapes")
    shown = page.evaluate("""() => {
        const slider = document.querySelector("input");
        return Array.from({ length: 345 }, (_, n) => {
            slider.value = n;
            slider.dispatchEvent(new Event("input"));
            const [own, nearest] = document.querySelectorAll(".jc-cards span");
            return [parseInt(slider.ariaValueText), own.textContent, nearest.textContent];
        });
    }""")
    numbers = [int(re.search(r"\d+", image)[0]) for image in CELLS.target.index]
    expected = zip(numbers, CELLS.target, predictions(CELLS, 10, 1), strict=True)
    assert sorted(map(tuple, shown)) == sorted(expected)


def test_the_challenge_has_a_verdict_and_an_answer(page):
    show(page, "d_k_f")
    assert "Not yet. Ties with the clown" in text(page) and "6 of 21" in text(page)
    page.get_by_role("button", name="d = 344, k = 1").click()
    assert "0 of 291" in text(page) and "Not yet. Loses" in text(page)
    slide(page, "Dimensions d", "5")
    slide(page, "Neighbours k", "3")
    for f, verdict in [(5, "Challenge met"), (2, "Not yet")]:
        slide(page, "Folds f", str(f))
        predicted = predictions(CELLS, 5, 3, StratifiedKFold(f, shuffle=True, random_state=0))
        right = CELLS.target[CELLS.target == predicted]
        assert f"monocyte {right.eq('monocyte').sum()} of 21" in text(page)
        assert f"accuracy {len(right) / 345:.1%}" in text(page) and verdict in text(page)
    assert "7 of 528" not in text(page)
    page.get_by_text("The challenge's answer").click()
    assert "Only 7 of 528 settings meet it. d = 5, k = 3, with f = 5 or 10 or 20 or 345" in text(
        page
    )


def test_the_threshold_counts_what_it_flags(page):
    show(page, "threshold")
    slider = page.get_by_role("slider")
    for key in ["ArrowLeft", "Home", "ArrowRight", "End"]:
        slider.press(key)
        flagged = float(slider.get_attribute("aria-valuetext")) <= SCORE
        assert counts(page) == confusion_matrix(ILL, flagged, labels=[1, 0]).ravel().tolist()
        assert f"Recall {flagged[ILL].mean():.1%}" in text(page)


def test_a_users_labels_stay_text(page):
    label = "<b onclick='x'>\"&<img src=x>"
    cm = ConfusionMatrix([[5, 1], [2, 9]], labels=[label, "b"])
    for explorer in [
        explorers.prevalence(cm, positive=label),
        explorers.threshold(actual=ILL, score=SCORE, labels=(label, "b"), caption=label),
    ]:
        page.set_content(explorer._repr_html_())
        page.get_by_role("slider").press("End")
        assert label in text(page)
        assert page.locator("img, [onclick]").count() == 0
