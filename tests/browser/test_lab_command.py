"""The `lab` command in a real JupyterLab: work, close it, and come back after an update."""

import json
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from quiet_jupyter import OPTIONS

from tools.notebooks import NOTEBOOKS, ROOT, read, write


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for name in ["JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"]:
        monkeypatch.setenv(name, str(tmp_path / name))
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    return tmp_path


@contextmanager
def lab(browser, checkout):
    """Start the command, and open the page that it would open."""
    with (checkout / "said").open("wb") as said:
        command = [sys.executable, "-m", "tools.lab", *OPTIONS]
        server = subprocess.Popen(command, cwd=checkout, stdout=said)
    page = browser.new_page()
    page.set_default_timeout(90_000)
    try:
        while not list(checkout.glob("JUPYTER_RUNTIME_DIR/jpserver-*-open.html")):
            assert server.poll() is None, "JupyterLab did not start"
            time.sleep(0.1)
        (info,) = checkout.glob("JUPYTER_RUNTIME_DIR/jpserver-*.json")
        page.goto("{url}?token={token}".format_map(json.loads(info.read_bytes())))
        yield page
    finally:
        page.close()
        server.terminate()
        server.wait(60)


def save(page):
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        page.keyboard.press("ControlOrMeta+s")


def test_an_update_replaces_what_was_run_and_keeps_what_was_edited(browser, checkout):
    first, second = (checkout / "my-notebooks" / path.name for path in NOTEBOOKS[:2])
    with lab(browser, checkout) as page:
        page.locator(".jp-CodeCell .cm-content:visible").first.click()
        expect(page.locator(".jp-OutputArea-output")).to_have_count(0)
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        page.keyboard.press("Shift+Enter")
        page.get_by_text("[1]:").first.wait_for()
        save(page)

        page.locator(".jp-DirListing-item", has_text=second.name).dblclick()
        page.get_by_role("heading", name="Confusion matrices and accuracy").wait_for()
        page.locator(".jp-CodeCell .cm-content:visible").first.click()
        page.keyboard.type("# mine")
        save(page)
    assert any(cell.get("execution_count") for cell in read(first).cells)

    for path in [first, second]:
        chapter = read(checkout / "notebooks" / path.name)
        chapter.cells[0].source += "\n\nA mended sentence."
        write(chapter, checkout / "notebooks" / path.name)

    with lab(browser, checkout) as page:
        page.locator("blockquote", has_text="This is the new version").wait_for()
        page.get_by_role("link", name="your copy").click()
        page.locator(".cm-content:visible", has_text="# mine").wait_for()
    assert f"{second.name} holds your changes" in (checkout / "said").read_text(encoding="utf-8")
    assert "# mine" in str(read(second))
    assert "A mended sentence" in read(first).cells[0].source
    assert len(list(first.parent.glob("*.ipynb"))) == len(NOTEBOOKS) + 1
