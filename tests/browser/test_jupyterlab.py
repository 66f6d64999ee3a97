"""An exercise in a real JupyterLab, served on this computer."""

import json
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tools.lab import copy_notebooks
from tools.notebooks import ROOT

CHAPTER = "02_confusion_matrices.ipynb"


@pytest.fixture
def open_in_lab(browser, tmp_path, monkeypatch):
    for name in ["JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"]:
        monkeypatch.setenv(name, str(tmp_path / name))
    copy_notebooks(tmp_path / "mine")
    stranger = (
        (ROOT / "notebooks" / CHAPTER).read_text(encoding="utf-8").replace("A student", "A pupil")
    )
    (tmp_path / "untrusted.ipynb").write_text(stranger, encoding="utf-8")
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=tmp_path)
    page = browser.new_page(viewport={"width": 1200, "height": 6000})
    try:
        for _ in range(600):
            if ready := list(tmp_path.glob("JUPYTER_RUNTIME_DIR/jpserver-*-open.html")):
                break
            time.sleep(0.1)
        assert ready, "JupyterLab did not start"
        info = json.loads(next(ready[0].parent.glob("jpserver-*.json")).read_text())

        def open_notebook(path, text):
            page.goto(f"{info['url']}lab/tree/{path}?reset&token={info['token']}")
            box = page.locator(".jc-box:visible", has_text=text)
            box.wait_for(timeout=60_000)
            return box

        yield open_notebook
    finally:
        page.close()
        server.terminate()
        server.wait(60)


def test_an_exercise_answers_when_trusted_and_reads_when_not(open_in_lab):
    box = open_in_lab(f"mine/{CHAPTER}", "The clown calls")
    box.get_by_role("textbox").press_sequentially("291 of 345")  # letters are also Lab's shortcuts
    box.get_by_role("textbox").press("Enter")
    expect(box.get_by_role("status")).to_have_text("✓ Right.")

    box = open_in_lab("mine/03_recall_specificity_precision.ipynb", "many populations")
    box.get_by_role("slider").press("ArrowUp")
    expect(box).to_contain_text("Prevalence: 2%")

    box = open_in_lab("untrusted.ipynb", "The clown calls")
    box.get_by_text("Worked solution").click()
    expect(box.get_by_text("the accuracy is 84.3%")).to_be_visible()
    expect(box.get_by_role("textbox")).to_have_count(0)
