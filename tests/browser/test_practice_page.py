"""The practice page of the built book."""

import math
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from helpers.exercises import boxes, deck
from helpers.exercises.practice import SKILLS, pool
from tools.extension import widgets


@pytest.fixture(scope="module")
def problems():
    return {boxes.version(one): (name, one) for name, dealt in pool().items() for one in dealt}


@pytest.fixture
def play(page, book, problems):
    """Open the page, and return a function that answers its problem and names the skill."""
    page.goto((book / "notebooks/12_practice.html").as_uri())

    def answer(*, right, go_on=True):
        name, problem = problems[version(page)]
        if problem.choices:
            chosen = [choice.right for choice in problem.choices].index(right)
            page.locator(".jc-stop [type=radio]").nth(chosen).press("Space")
        else:
            value = problem.blanks[0].answer if right else 987654
            typed = "undefined" if math.isnan(value) else f"{value:.8f}".rstrip("0").rstrip(".")
            page.locator(".jc-stop [type=text]").fill(typed)
        page.keyboard.press("Enter")
        if go_on:
            page.get_by_text("Next problem").press("Enter")
        return name

    return answer


def version(page):
    return page.locator(".jc-stop").get_attribute("data-version")


def test_a_missed_skill_comes_back_with_a_new_problem(page, play):
    first = version(page)
    missed = play(right=False)
    assert missed not in [play(right=True), play(right=True)]
    assert version(page) != first
    assert play(right=True) == missed
    expect(page.locator("[data-deck]")).to_contain_text("3 of 4 right first time")


def test_only_the_first_try_counts_and_the_problem_waits(page, play):
    play(right=False, go_on=False)
    play(right=True, go_on=False)
    before = version(page)
    page.reload()
    assert version(page) == before
    expect(page.locator(".jc-stop [role=status]")).to_contain_text("✓")
    page.get_by_text("Next problem").click()
    page.get_by_text("Worked solution").click()
    expect(page.locator("[data-deck]")).to_contain_text("0 of 2 right first time")


def test_drilling_masters_a_skill_and_a_miss_leads_to_its_section(page, book, play):
    page.get_by_label("Practise").select_option("4")
    assert {SKILLS[play(right=True)].chapter for _ in range(2)} == {4}
    page.get_by_label("Practise").select_option("recall")
    assert [play(right=True) for _ in range(3)] == ["recall"] * 3
    expect(page.locator("[data-deck]")).to_contain_text(f"1 of {len(SKILLS)} skills mastered")
    play(right=False, go_on=False)
    page.get_by_role("link", name="Read about this").click()
    page.wait_for_url("**/" + SKILLS["recall"].link.replace(".ipynb", ".html"))

    page.goto((book / "book/progress.html").as_uri())
    page.locator("[data-progress=revisit] a").click()
    expect(page.get_by_label("Practise")).to_have_value("recall")


def test_a_fresh_start_deals_the_first_skill_again(page, play):
    first = play(right=True)
    page.get_by_label("Practise").select_option("recall")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start afresh").click()
    expect(page.locator("[data-deck]")).to_contain_text("No problems tried yet")
    for drill in ["2", "3", ""]:  # looking through the menu passes nothing over
        page.get_by_label("Practise").select_option(drill)
    play(right=True)
    assert play(right=True) == first


def test_every_skill_is_reached_even_by_passing_over(page, play):
    version(page)
    titles = page.evaluate(
        """count => Array.from({ length: count }, () => {
            const title = document.querySelector(".jc-stop strong").textContent;
            document.querySelector(".jc-stop > button").click();
            return title;
        })""",
        len(SKILLS),
    )
    assert len(set(titles)) == len(SKILLS)


def test_every_skill_links_to_a_section_of_the_book(page, book, play):
    for link in page.evaluate("jcSkills.map(skill => skill.link)"):
        name, anchor = link.split("#")
        assert f'<section id="{anchor}"' in (book / "notebooks" / name).read_text(encoding="utf-8")


def test_only_the_chapters_in_the_book_are_practised():
    kept = "notebooks/02_confusion_matrices"
    env = SimpleNamespace(titles={kept: ""}, metadata={kept: {"myst_slugs": {}}})
    script = deck.pool_script(lambda link: widgets._address(env, link))
    assert set(re.findall(r'"link": "(\w+)', script)) == {"02_confusion_matrices"}
