"""The built book, opened from its files."""

import math
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from sklearn.model_selection import StratifiedKFold

from helpers import datasets, source_recipe
from helpers.exercises import BANK
from tools.notebooks import NOTEBOOKS, ROOT, read

CHAPTERS = [f"notebooks/{path.stem}.html" for path in NOTEBOOKS]
PAGES = CHAPTERS + [f"book/{path.stem}.html" for path in sorted((ROOT / "book").glob("*.md"))]
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}  # file:// forbids preloading
pytestmark = pytest.mark.usefixtures("browser")


@pytest.mark.parametrize("name", PAGES)
def test_page_is_accessible_and_fits_a_phone(page, book, name):
    for scheme, width in [("light", 1280), ("dark", 375)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((book / name).as_uri())
        assert page.evaluate("document.documentElement.dataset.theme") == scheme
        page.evaluate("document.querySelectorAll('.jc-stop details').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        found = Axe().run(page, "article.bd-article", AXE_OPTIONS).response["violations"]
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], scheme
    for alt in page.locator("article img").evaluate_all("images => images.map(i => i.alt)"):
        assert len(alt.split()) > 5
    assert "\\frac" not in page.locator("article.bd-article").inner_text()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_exercise_answers_back(page, book, path):
    page.goto((book / "notebooks" / f"{path.stem}.html").as_uri())
    names = [c.source.split('"')[1] for c in read(path).cells if c.source.startswith("stop(")]
    boxes = page.locator(".jc-stop:not([data-deck] *)").all()
    for name, box in zip(names, boxes, strict=True):
        exercise = BANK[name]()
        for blank, form in zip(exercise.blanks, box.locator("form").all(), strict=True):
            right = "undefined" if math.isnan(blank.answer) else f"{blank.answer:.4f}"
            for text, mark in [(right, "✓"), ("12345", "✗")]:
                form.locator("input").fill(text)
                form.locator("input").press("Enter")
                assert form.get_by_role("status").inner_text().startswith(mark), name
        assert box.locator("textarea").count() == bool(exercise.points)
        ending = " ".join(exercise.solution.replace("`", "").split()[-6:])
        assert ending not in box.inner_text()
        box.locator("summary").last.press("Enter")
        assert ending in box.inner_text()
        assert box.get_by_role("checkbox").count() == len(exercise.points)


def test_d_k_f_explorer_shows_what_python_computes(page, book):
    page.goto((book / "notebooks/06_effects_of_d_k_f.html").as_uri())
    cells = datasets.load_shape_space()

    def assert_shows(note, **setting):
        cm = source_recipe.sweep(cells, **setting)["confusion"][0]
        scores = [
            f"{x:.1%}" for m in (cm, cm.baseline()) for x in (m.accuracy, m.balanced_accuracy)
        ]
        assert page.locator(".jc-view tbody td").all_inner_texts() == [
            *map(str, cm.counts.to_numpy().ravel()),
            *scores,
        ]
        assert note in page.locator(".jc-view").inner_text()

    for d, k in [(344, 1), (3, 1), (10, 1), (10, 5)]:
        page.get_by_role("button", name=f"d = {d}, k = {k}").click()
        assert_shows("A published setting", d=d, k=k)
    for name, key in [
        ("Dimensions d", "ArrowRight"),
        ("Neighbours k", "ArrowLeft"),
        ("Folds f", "Home"),
    ]:
        page.get_by_role("slider", name=name).press(key)
    assert_shows("Not a published", d=15, k=4, cv=StratifiedKFold(2, shuffle=True, random_state=0))


def test_no_link_is_broken(book):
    pages = {
        book / name: BeautifulSoup((book / name).read_bytes(), "html.parser") for name in PAGES
    }
    anchors = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in pages.items()}
    for path, soup in pages.items():
        for tag in soup.select("a[href], link[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if not url.scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                assert target.is_file(), f"{path.name} links to {url.path}"
                assert not url.fragment or unquote(url.fragment) in anchors[target], url


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_each_chapter_offers_its_notebook_as_stored(book, path):
    link = f"../_sources/notebooks/{path.name}"
    assert f'href="{link}"' in (book / "notebooks" / f"{path.stem}.html").read_text(
        encoding="utf-8"
    )
    assert read(book / "notebooks" / link) == read(path)


def test_photographs_are_drawn_into_the_book(book, bccd):
    def photographs(name):
        soup = BeautifulSoup((book / "notebooks" / name).read_bytes(), "html.parser")
        return len([image for image in soup.select("article img") if "BCCD" in image["alt"]])

    assert (photographs("05_shape_space.html"), photographs("13_lab_photographs.html")) == (1, 4)


def test_formulas_are_typeset(page, book):
    page.goto((book / "notebooks/03_recall_specificity_precision.html").as_uri())
    top, bottom = (part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all())
    assert top["y"] + top["height"] <= bottom["y"]


def test_the_menu_opens_on_a_phone(page, book):
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto((book / "book/welcome.html").as_uri())
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="5. k-NN in the shape space").click(timeout=5000)
    page.wait_for_url("**/05_shape_space.html")


def test_search_works_from_files(page, book):
    page.goto((book / "search.html").as_uri() + "?q=Wilson")
    assert page.locator("ul.search a").first.inner_text()


def test_without_scripts_solutions_unfold_and_print_open(browser, book):
    page = browser.new_page(java_script_enabled=False)
    page.goto((book / "notebooks/02_confusion_matrices.html").as_uri())
    first, second, _ = page.locator(".jc-stop").all()
    assert "What is its accuracy?" in first.inner_text() and "84.3%" not in first.inner_text()
    first.get_by_text("Worked solution").click()
    assert "84.3%" in first.inner_text() and "The sham wins" not in second.inner_text()
    page.emulate_media(media="print")
    assert "The sham wins" in second.inner_text()
    page.close()
