"""Take the README's picture from the built book: python -m tools.screenshot."""

import shutil

from playwright.sync_api import sync_playwright

from tools.notebooks import ROOT

# This chapter shows no downloaded photograph. A link to a section lifts the veils above it.
PAGE = ROOT / "_build" / "html" / "notebooks" / "01_cross_validation.html"
SECTION = "overfitting-and-underfitting"


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 660}, reduced_motion="reduce")
        page.goto(f"{PAGE.as_uri()}#{SECTION}")
        page.add_style_tag(content=":target > h2 { background: none !important }")
        page.wait_for_timeout(1000)
        page.screenshot(path=ROOT / "book" / "screenshot.png")


if __name__ == "__main__":
    main()
