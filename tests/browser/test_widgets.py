"""Exercises and explorers on a bare page."""

from helpers import ConfusionMatrix, tables
from helpers.exercises import practise, stop
from helpers.exercises.model import Blank, Choice, Exercise
from helpers.web import assets


def show(page, *things):
    page.set_content("".join(thing._repr_html_() for thing in things))


def answer(page, text, number=0):
    box = page.locator("input[type=text]").nth(number)
    box.fill(text)
    box.press("Enter")
    return page.locator(".jc-verdict").nth(number).inner_text()


def test_a_typed_answer_is_marked(page):
    show(page, stop("clown_accuracy"))
    assert answer(page, "291/345").startswith("✓")
    assert answer(page, "12").startswith("✗")
    assert answer(page, " ") == "Type an answer first."


def test_each_choice_has_its_reply_and_works_by_keyboard(page):
    choices = [Choice("By row", "That leaks."), Choice("By `mouse`", "Use `groups`.", right=True)]
    figure = '<svg width="300" height="40" role="img" aria-label="Mice"></svg>'
    show(page, Exercise(question="Split how?", solution="So.", choices=choices, figure=figure))
    assert page.get_by_role("img", name="Mice").bounding_box()["width"] == 300
    page.get_by_role("button", name="Check").click()
    assert page.get_by_role("status").inner_text() == "Choose an answer first."
    for key, reply in [("Space", "✗ Not yet. That leaks."), ("ArrowDown", "✓ Right. Use groups.")]:
        page.get_by_role("radio").first.press(key)
        assert page.get_by_role("status").inner_text() == ""
        page.keyboard.press("Enter")
        assert page.get_by_role("status").inner_text() == reply


def test_what_is_stored_has_no_script_style_or_pool():
    for thing in [stop("clown_accuracy"), practise()]:
        stored = assets.bare(thing._repr_html_())
        assert "<script" not in stored and "<style" not in stored and len(stored) < 2000
    assert "84.3%" in assets.bare(stop("clown_accuracy")._repr_html_()).splitlines()[-1]


def test_typed_text_and_labels_stay_text(page):
    label = "<b>&amp;</script><img src=x>\"'"
    cm = ConfusionMatrix([[5, 1], [2, 9]], labels=[label, "b"])
    question = Exercise(
        question=label,
        solution=label,
        table=tables.matrix(cm),
        blanks=[Blank(label, 0.5)],
        choices=[Choice(label, label, right=True)],
    )
    show(page, cm, tables.metrics(cm, label), question)
    assert label in answer(page, label)
    page.get_by_role("radio").press("Space")
    page.keyboard.press("Enter")
    assert page.locator("[data-verdict=right]").inner_text() == f"✓ Right. {label}"
    assert page.locator("b, img").count() == 0
    assert page.get_by_role("rowheader", name=f"actual {label}", exact=True).count() == 2
