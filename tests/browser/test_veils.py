"""What a STOP hides in the built book, and what is printed."""

import pytest
from playwright.sync_api import expect

from tools.notebooks import NOTEBOOKS

GIVEAWAY = "The clown scores 84.3%"
SECOND_GIVEAWAY = "Always saying no: 99.26%"


@pytest.fixture
def chapter(book):
    return (book / "notebooks/02_confusion_matrices.html").as_uri()


def text(page):
    return page.locator("article.bd-article").inner_text()


@pytest.mark.parametrize(
    "path", [path for path in NOTEBOOKS if "practice" not in path.name], ids=lambda path: path.stem
)
def test_nothing_shows_below_an_unanswered_stop(page, book, path):
    page.goto((book / "notebooks" / f"{path.stem}.html").as_uri())
    for _ in range(page.locator(".jc-stop:not(:has(.jc-code))").count()):
        assert text(page).rstrip().endswith("Show every chapter in full")
        page.locator(".jc-gate:not([hidden]) button").first.press("Enter")
    assert "Summary" in text(page) and "Waiting for your answer" not in text(page)
    assert page.locator(".jc-veiled").count() == 0
    for box in page.locator(".jc-stop").all():  # answers are kept under their labels
        labels = box.locator("[data-blank] label").all_inner_texts()
        assert len(set(labels)) == len(labels)
        assert ("needs a notebook" in box.inner_text()) == bool(box.locator(".jc-code").count())


def test_a_right_answer_lifts_one_veil_for_good(page, chapter):
    page.goto(chapter)
    box = page.locator("#stop-clown_accuracy input")
    for typed, lifted in [("50", False), ("84.3", True), ("50", True)]:
        box.fill(typed)
        box.press("Enter")
        assert (GIVEAWAY in text(page)) == lifted
    page.reload()
    assert GIVEAWAY in text(page) and SECOND_GIVEAWAY not in text(page)
    page.get_by_role("button", name="Show every chapter in full").first.click()
    page.goto(chapter.replace("02_confusion_matrices", "04_more_than_two_classes"))
    assert "Summary" in text(page)

    page.goto(chapter)
    page.get_by_text("Save or print").click()
    page.get_by_label("wait at each STOP").check()
    assert GIVEAWAY in text(page) and SECOND_GIVEAWAY not in text(page)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start afresh").click()
    assert GIVEAWAY not in text(page)


def test_a_link_reaches_its_place(page, chapter):
    page.goto(f"{chapter}#the-clown")
    assert GIVEAWAY in text(page) and SECOND_GIVEAWAY not in text(page)
    page.goto("about:blank")
    page.goto(chapter)
    contents = page.locator(".page-toc")
    contents.get_by_role("link", name="A test that always").click()
    expect(page.get_by_role("heading", name="A test that always")).to_be_in_viewport()
    assert SECOND_GIVEAWAY not in text(page)
    contents.get_by_role("link", name="Summary").click()
    expect(page.get_by_role("heading", name="Summary")).to_be_in_viewport()


def test_a_search_reaches_under_the_veil(page, book, chapter):
    page.goto(f"{chapter}#:~:text=Always%20saying%20no")  # which the browser finds as Ctrl+F does
    expect(page.get_by_text(SECOND_GIVEAWAY)).to_be_visible()
    page.goto((book / "search.html").as_uri() + "?q=haematologist")
    page.locator("ul.search a", has_text="2. Confusion").click()
    expect(page.get_by_text("any haematologist")).to_be_visible()
    assert SECOND_GIVEAWAY in text(page)


def test_a_chapter_prints_three_ways(page, chapter):
    page.goto(chapter)
    page.locator("#stop-clown_accuracy input").fill("50")
    page.keyboard.press("Enter")
    page.get_by_text("Save or print").click()
    parts = ["What is its accuracy?", GIVEAWAY, "The sham wins", "Not yet"]
    for way, printed in [
        ("with solutions", parts),
        ("without solutions", parts[:2]),
        ("as questions only", parts[:1]),
    ]:
        page.emulate_media(media="screen")
        page.get_by_label("Print this chapter").select_option(label=way)
        page.emulate_media(media="print")
        assert [part for part in parts if part in text(page)] == printed
        assert "Design a better measure" in text(page) and "Go on" not in text(page)
        assert "kernelName" not in text(page)  # a script of the theme's, which ends the chapter
        assert page.locator("#stop-clown_accuracy input").is_visible() == (printed == parts)
