"""Exercises and explorers on a bare page."""

import math

import numpy as np
import pytest

from helpers import ConfusionMatrix, explorers, hypothetical, tables
from helpers.exercises import practise, stop
from helpers.exercises.practice import pool, problem


def show(page, *things):
    page.set_content("".join(thing._repr_html_() for thing in things))


def answer(page, text, number=0):
    box = page.locator("input[type=text]").nth(number)
    box.fill(text)
    box.press("Enter")
    return page.locator(".jc-verdict").nth(number).inner_text()


@pytest.mark.parametrize(
    ("name", "number", "verdicts"),
    [
        (
            "clown_accuracy",
            0,
            {
                "✓": [
                    "84.3",
                    "84.3%",
                    "84,3 %",
                    "0.843",
                    "84.35",
                    "291/345",
                    " ,843 ",
                    "84",
                    "291 of 345",
                    "84.34",
                ]
            },
        ),
        (
            "clown_accuracy",
            0,
            {"✗": ["84.9", "8.43", "84.4", "0.843%", "-84.3", "290/345", "1", "0.8", "undefined"]},
        ),
        (
            "clown_accuracy",
            0,
            {"cannot read": ["most", "84.3.1", "1/0", "%", "<b>&"], "Type an answer": [" "]},
        ),
        (
            "always_no_accuracy",
            0,
            {"✓": ["98.76", "199,000/201,500", "199 000 / 201 500"], "✗": ["99.26"]},
        ),
        ("always_no_metrics", 0, {"✓": ["0", "0%", "0/1500"], "✗": ["0.4", "undefined"]}),
        ("always_no_metrics", 1, {"✓": ["1", "100", "1.0"], "✗": ["1%", "99.3"]}),
        (
            "always_no_metrics",
            2,
            {"✓": ["undefined", "Undefined.", "NaN", "0/0"], "What is 0/0": ["0", "100%"]},
        ),
        (
            "virginica_specificity",
            0,
            {"a slip": ["94%"], "That is the recall": ["92"], "rows as columns": ["97/101"]},
        ),
        ("other_species", 8, {"✓": ["95.3", "95.37"]}),
        ("always_no_accuracy", 1, {"one more digit": ["99"], "✓": ["99.26", "about 99.3%"]}),
        ("fold_sizes", 1, {"✓": ["150 predictions"]}),
        ("monocyte_metrics", 0, {"rounding": ["28"]}),
        ("monocyte_metrics", 0, {"That is the precision": ["35.3", "6/17"]}),
        ("two_averages", 0, {"That is the weighted average": ["88.0"]}),
        ("fold_sizes", 0, {"✓": ["135", "135.0"], "✗": ["135.4", "13.5"], "hold out": ["15"]}),
        (
            "five_patients_froc",
            1,
            {"✓": ["0.1", "2/20", "0,10"], "✗": ["0", "0.14"], "per patient": ["0.4"]},
        ),
    ],
)
def test_typed_answers(page, name, number, verdicts):
    show(page, stop(name))
    for verdict, texts in verdicts.items():
        for text in texts:
            assert verdict in answer(page, text, number), text


def test_every_practice_problem_knows_its_answer_and_its_mistakes(page):
    problems = pool()
    show(page, *problems)
    attempts = [
        [
            "undefined" if math.isnan(value) else f"{value:.6%}"
            for value in [b.answer, *(v for v, _ in b.mistakes)]
        ]
        for b in (each.blanks[0] for each in problems)
    ]
    verdicts = page.evaluate(
        """attempts => [...document.forms].map((form, n) => attempts[n].map(text => {
            form.querySelector("input").value = text;
            form.requestSubmit();
            return form.querySelector("p").textContent;
        }))""",
        attempts,
    )
    for each, (right, *wrong) in zip(problems, verdicts, strict=True):
        assert right.startswith("✓")
        reasons = {f"✗ Not yet. {why}" for _, why in each.blanks[0].mistakes}
        assert wrong and set(wrong) <= reasons


def test_the_deck_deals_fresh_problems(page):
    show(page, practise())
    problems, seen = pool(), set()
    for _ in range(6):
        number = int(page.locator(".jc-stop strong").inner_text().split()[1])
        seen.add(number)
        value = problems[number - 1].blanks[0].answer
        assert answer(page, "undefined" if math.isnan(value) else f"{value:.4%}").startswith("✓")
        page.get_by_role("button", name="Deal another").click()
    assert len(seen) == 6


def test_typed_text_and_labels_stay_text(page):
    label = "<b>&amp;</script><img src=x>\"'"
    cm = ConfusionMatrix([[5, 1], [2, 9]], labels=[label, "b"])
    slider = explorers.threshold(
        actual=[1, 0, 1, 0], score=[4, 3, 2, 1], labels=(label, "b"), caption=label
    )
    question = problem(cm, kind="recall", of=label, task=label)
    show(
        page,
        cm,
        tables.metrics(cm, label),
        question,
        explorers.prevalence(cm, positive=label),
        slider,
    )
    assert label in answer(page, label)
    assert page.locator("b, img").count() == 0
    assert page.get_by_role("rowheader", name=f"actual {label}", exact=True).count() == 4


def cells(page):
    return page.locator(".jc-view tbody td").all_inner_texts()


def expected_cells(cm):
    values = cm.per_class().iloc[0].drop("count")
    return [f"{n:,}" for n in cm.counts.to_numpy().ravel()] + [f"{value:.1%}" for value in values]


def test_prevalence_explorer(page):
    show(page, explorers.prevalence(hypothetical.medical_test(), positive="ill"))
    assert cells(page) == expected_cells(ConfusionMatrix([[2_000, 1_000], [2_970, 294_030]]))
    page.get_by_role("slider").press("Home")
    assert cells(page) == expected_cells(ConfusionMatrix([[20, 10], [3_000, 296_970]]))


def test_threshold_explorer(page):
    rng = np.random.default_rng(0)
    actual = rng.random(500) < 0.2
    score = rng.normal(2.0 * actual)
    show(
        page,
        explorers.threshold(actual=actual, score=score, labels=("ill", "well"), caption="test"),
    )
    slider = page.get_by_role("slider")
    for key in ["ArrowLeft", "Home", "ArrowRight", "End"]:
        slider.press(key)
        flagged = score >= float(slider.get_attribute("aria-valuetext"))
        cm = ConfusionMatrix.from_predictions(
            actual=actual, predicted=flagged, labels=[True, False]
        )
        assert cells(page) == expected_cells(cm)
        height = float(page.locator("circle").first.get_attribute("cy"))
        assert (182 - height) / 160 == pytest.approx(flagged[actual].mean(), abs=0.005)
