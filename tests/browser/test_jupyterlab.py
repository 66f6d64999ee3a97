"""Exercises in a real JupyterLab, served on this computer."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect
from quiet_jupyter import OPTIONS

from helpers.exercises.practice import SKILLS
from tools.notebooks import ROOT, read

CELLS = [
    "from helpers import explorers, hypothetical\nfrom helpers.exercises import practise, stop",
    'stop("clown_accuracy")',
    'stop("other_metrics")',
    'explorers.prevalence(hypothetical.medical_test(), positive="ill")',
    "practise()",
]
TEACHES_RECALL = SKILLS["recall"].link.split("#")[0]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name in ["JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"]:
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "mine").mkdir()
    stored = read(ROOT / "notebooks" / TEACHES_RECALL)
    nbformat.write(stored, tmp_path / "mine" / TEACHES_RECALL)
    notebook = new_notebook(cells=list(map(new_code_cell, CELLS)), metadata=stored.metadata)
    nbformat.write(notebook, tmp_path / "mine" / "work.ipynb")
    return tmp_path / "mine"


@contextmanager
def lab(browser, folder):
    """Start JupyterLab, and open work.ipynb in a browser that has never seen it."""
    server = subprocess.Popen([sys.executable, "-m", "jupyterlab", *OPTIONS], cwd=folder)
    page = browser.new_page(viewport={"width": 1200, "height": 2500})
    page.set_default_timeout(60_000)
    try:
        info = folder.parent / "JUPYTER_RUNTIME_DIR"
        wait_until(lambda: list(info.glob("jpserver-*-open.html")))
        info = json.loads(next(info.glob("jpserver-*.json")).read_bytes())
        page.goto(f"{info['url']}lab/tree/work.ipynb?reset&token={info['token']}")
        page.get_by_text("| Idle").wait_for()
        yield page
    finally:
        page.close()
        server.terminate()
        server.wait(60)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def holds(path, text):
    return lambda: path.exists() and text in path.read_text(encoding="utf-8")


def test_work_outlives_running_saving_and_restarting(browser, folder):
    with lab(browser, folder) as page:
        page.get_by_role("menuitem", name="Run").click()
        page.locator("[data-command='runmenu:run-all']").click()
        page.get_by_label("Practise").wait_for()
        clown = page.locator("#stop-clown_accuracy")
        number, words = clown.get_by_role("textbox"), page.locator("#stop-other_metrics textarea")

        number.press_sequentially("291 of 345")  # letters are also Lab's shortcuts
        number.press("Enter")
        expect(clown.get_by_role("status")).to_have_text("✓ Right.")
        expect(clown).to_contain_text("1 of 3 STOPs done")
        words.press_sequentially("add\nboth")
        words.press("ArrowLeft")
        words.press("z")
        words.press("ControlOrMeta+z")
        expect(words).to_have_value("add\nboth")
        page.get_by_role("slider").press("ArrowUp")
        expect(page.locator(".jc-explorer")).to_contain_text("Prevalence 2%")

        page.get_by_text('"clown_accuracy"', exact=True).click()
        page.keyboard.press("Shift+Enter")
        page.get_by_text("[6]:").first.wait_for()
        expect(number).to_have_value("291 of 345")
        words.press("ControlOrMeta+s")
        wait_until(holds(folder / "work.ipynb", "The clown calls"))
        wait_until(holds(folder / "my-answers.json", "both"))

    with lab(browser, folder) as page:
        expect(page.locator("#stop-other_metrics textarea")).to_have_value("add\nboth")
        expect(page.locator("#stop-clown_accuracy [role=status]")).to_have_text("✓ Right.")

        page.get_by_label("Practise").select_option("recall")
        page.locator("[data-deck]").get_by_text("Worked solution").click()
        page.get_by_role("link", name="Read about this").click()
        expect(page.get_by_role("tab", name=TEACHES_RECALL, selected=True)).to_be_visible()

        # That notebook is as stored, and not trusted: its STOPs read, but have no controls.
        still = page.locator(".jc-stop:visible").first
        still.locator("summary").last.click()
        expect(still.locator("details p").last).to_be_visible()
        expect(still.get_by_role("textbox")).to_have_count(0)
