"""The built book, opened from its files."""

import math
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from helpers.exercises import BANK
from tools.notebooks import NOTEBOOKS, ROOT, read

CHAPTERS = [f"notebooks/{path.stem}.html" for path in NOTEBOOKS]
PAGES = CHAPTERS + [f"book/{path.stem}.html" for path in sorted((ROOT / "book").glob("*.md"))]
AXE_OPTIONS = {"resultTypes": ["violations"], "preload": False}  # file:// forbids preloading
pytestmark = pytest.mark.usefixtures("browser")
UNVEILED = "?highlight="  # as after a search, which shows what follows each STOP
# What is wrong with a page's headings and tables, as it is laid out.
LAYOUT_FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
  const size = (element) => parseFloat(getComputedStyle(element).fontSize);
  const above = (heading) => heading.parentElement.parentElement.querySelector("h1, h2");
  const unmarked = (box) => box.scrollWidth > box.clientWidth + 1
    && !getComputedStyle(box, "::before").content.includes("Scroll");
  return [
    ...all("section > :is(h2, h3)").filter((heading) => size(heading) >= size(above(heading))),
    ...all("table").map((table) => table.parentElement).filter(unmarked),
  ].map((element) => element.textContent);
}"""


@cache
def soup_of(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_the_book_builds_without_complaint(build):
    assert build.returncode == 0, build.stderr


@pytest.mark.parametrize("name", PAGES)
def test_page_is_accessible_and_fits_a_phone(page, book, name):
    # Code has the same colours on every page, and checking each of its words takes long.
    words = [] if name == CHAPTERS[0] else [".highlight pre span", "dt.sig span"]
    context = {"include": ["article.bd-article"], "exclude": words}
    for scheme, width in [("light", 1280), ("dark", 375)]:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((book / name).as_uri() + UNVEILED)
        assert page.evaluate("document.documentElement.dataset.theme") == scheme
        page.evaluate("document.querySelectorAll('.jc-stop details').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        found = Axe().run(page, context, AXE_OPTIONS).response["violations"]
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert serious == [], scheme
        assert page.evaluate(LAYOUT_FAULTS) == []
    for alt in page.locator("article img").evaluate_all("images => images.map(i => i.alt)"):
        assert len(alt.split()) > 5
    assert "\\frac" not in page.locator("article.bd-article").inner_text()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_exercise_answers_back(page, book, path):
    page.goto((book / "notebooks" / f"{path.stem}.html").as_uri() + UNVEILED)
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
        assert box.get_by_role("checkbox").count() == len(exercise.points) + bool(exercise.code)


def test_no_link_is_broken(book):
    pages = {book / name: soup_of(book / name) for name in PAGES}
    anchors = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in pages.items()}
    for path, soup in pages.items():
        for tag in soup.select("a[href], link[href], [src]"):
            url = urlsplit(tag.get("href") or tag["src"])
            if not url.scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                assert target.is_file(), f"{path.name} links to {url.path}"
                assert not url.fragment or unquote(url.fragment) in anchors[target], url


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_picture_is_shown_but_photographs_that_we_may_not_publish(book, bccd, path):
    expected = [
        output.metadata["image/png"]["alt"]
        for cell in read(path).cells
        for output in cell.get("outputs", [])
        if "image/png" in output.get("metadata", {})
        and output.metadata.get("photographs", {"source": "bccd"})["source"] == "bccd"
    ]
    images = soup_of(book / "notebooks" / f"{path.stem}.html").select("article .cell_output img")
    assert len(images) == len(expected)
    assert all(alt in image["alt"] for alt, image in zip(expected, images, strict=True))


def test_formulas_are_typeset(page, book):
    page.goto((book / "notebooks/03_recall_specificity_precision.html").as_uri() + UNVEILED)
    top, bottom = (part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all())
    assert top["y"] + top["height"] <= bottom["y"]


def test_the_menu_opens_on_a_phone(page, book):
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto((book / "book/welcome.html").as_uri())
    page.locator(".primary-toggle:visible").click()
    page.get_by_role("link", name="5. k-NN in the shape space").click(timeout=5000)
    page.wait_for_url("**/05_shape_space.html")


def test_without_scripts_solutions_unfold_and_print_open(browser, book):
    page = browser.new_page(java_script_enabled=False)
    page.goto((book / "notebooks/02_confusion_matrices.html").as_uri())
    first, second, *_ = page.locator(".jc-stop").all()
    assert "What is its accuracy?" in first.inner_text() and "84.3%" not in first.inner_text()
    first.get_by_text("Worked solution").click()
    assert "84.3%" in first.inner_text() and "The sham wins" not in second.inner_text()
    page.emulate_media(media="print")
    assert "The sham wins" in second.inner_text()
    page.close()


@pytest.mark.parametrize("name", ["notebooks/01_cross_validation.ipynb", "book/glossary.md"])
def test_the_download_button_saves_the_source(page, book, name):
    page.goto((book / name).with_suffix(".html").as_uri())
    page.get_by_label("Download this page").click()
    with page.expect_download() as saving:
        page.locator(".btn-download-source-button").click()
    source = book / "_sources" / name
    assert saving.value.suggested_filename == source.name
    assert saving.value.path().read_text("utf-8") == source.read_text("utf-8")


def test_a_dark_page_prints_in_light_colours_and_without_controls(page, book):
    def colours():
        return page.locator(".cell_input pre span").evaluate_all(
            "spans => spans.map(span => getComputedStyle(span).color)"
        )

    page.goto((book / "notebooks/01_cross_validation.html").as_uri() + UNVEILED)
    light = colours()
    page.evaluate("localStorage.setItem('mode', 'dark')")
    page.reload()
    page.get_by_label("Download this page").click()
    page.locator(".btn-download-pdf-button").hover()
    expect(page.locator(".tooltip")).to_be_visible()
    assert colours() != light
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    assert colours() == light
    assert page.locator(":is(.tooltip, .cell details.hide > summary):visible").count() == 0
    page.emulate_media(media="screen")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize(
    ("query", "first", "soon"),
    [
        ("FROC", "book/glossary.html#froc-curve", "notebooks/09_"),
        ("leakage", "book/glossary.html#leak", "notebooks/10_"),
        ("true positive rate", "book/glossary.html#recall", "notebooks/03_"),
        ("froc_area", "book/reference.html#helpers.froc_area", "notebooks/09_"),
    ],
)
def test_search_puts_the_explanation_first(page, book, query, first, soon):
    page.goto((book / "search.html").as_uri() + f"?q={query}")
    expect(page.locator(".search-summary")).to_contain_text("found")
    links = page.locator("ul.search a").evaluate_all("all => all.map(a => a.pathname + a.hash)")
    assert links[0].endswith(first) and any(soon in link for link in links[:5])


def test_each_glossary_term_links_to_a_section_that_uses_it(book):
    glossary = soup_of(book / "book/glossary.html")
    ids = [tag["id"] for tag in glossary.select("article [id]")]
    assert len(ids) == len(set(ids)) and {"sensitivity", "auc", "leakage"} <= set(ids)
    for term in glossary.select("article dt"):
        name, fragment = term.a["href"].split("#")
        section = soup_of(book / "book" / name).find("section", id=fragment)
        own = section.select(":scope > :not(section)")  # so a title stands only for its opening
        words = " ".join(part.text for part in own).lower()
        names = term.text.removesuffix("#").lower().split(", ")
        assert any(name in words for name in names), names
