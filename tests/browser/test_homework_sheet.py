"""Fill in a sheet, close the browser, come back, hand in, and read the feedback."""

import shutil

import pytest
from playwright.sync_api import expect

from tools.homework.dealing import deal
from tools.homework.keys import load_keys
from tools.homework.marking import mark


@pytest.fixture
def keys(tmp_path):
    (tmp_path / "roster.csv").write_text("id\n0042\ns7\n", encoding="utf-8")
    deal(tmp_path / "roster.csv", tmp_path, chapters=[2])
    return load_keys(tmp_path / "keys")


def open_sheet(page, folder, student):
    page.goto((folder / "sheets" / f"{student}.html").as_uri())
    return page.locator("input[type=text]")


def save(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my answers").click()
    download.value.save_as(path)


def test_from_sheet_to_feedback(browser, keys, tmp_path):
    def launch():
        path = next(
            filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
        )
        return browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=path, args=["--disable-gpu"]
        )

    first, second, _ = keys[0].problems
    with launch() as session:
        page = session.new_page()
        boxes = open_sheet(page, tmp_path, "0042")
        boxes.nth(0).fill(first.answer)
        page.get_by_label("Your working").first.fill("<b>two\nlines</b>")
        boxes.nth(1).fill("most")
        expect(page.locator("#note-2")).to_contain_text("I cannot read “most”")
        expect(page.locator("#note-1")).to_be_empty()
        expect(open_sheet(page, tmp_path, "s7").first).to_have_value("")
        page.locator("input[type=text]").first.fill("999")
    with launch() as session:
        page = session.new_page()
        boxes = open_sheet(page, tmp_path, "0042")
        expect(boxes.nth(0)).to_have_value(first.answer)
        boxes.nth(1).fill(second.answer)
        expect(page.locator("#note-2")).to_be_empty()
        save(page, tmp_path / "in" / "renamed.txt")
        expect(page.locator("#status")).to_contain_text("Not answered: problem 3.")
        page.emulate_media(media="print")
        expect(page.get_by_text("<b>two lines</b>")).to_be_visible()
        expect(page.get_by_role("button")).to_have_count(0)

        assert "Marked 1 of 2" in mark(tmp_path, [tmp_path / "in"])
        page.goto((tmp_path / "marks-1" / "feedback" / "0042.html").as_uri())
        expect(page.get_by_text("You scored 2 of 3.")).to_be_visible()
        expect(page.get_by_text("<b>two lines</b>")).to_be_visible()


def test_without_storage_the_saved_file_keeps_the_work(page, keys, tmp_path):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw 1; }})")
    open_sheet(page, tmp_path, "0042").first.fill("12")
    expect(page.get_by_role("alert")).to_contain_text("will not keep your work")
    save(page, tmp_path / "saved.json")
    for student, value, said in [("s7", "", "Nothing was changed"), ("0042", "12", "loaded")]:
        boxes = open_sheet(page, tmp_path, student)
        page.locator("#load").set_input_files(tmp_path / "saved.json")
        expect(page.locator("#status")).to_contain_text(said)
        expect(boxes.first).to_have_value(value)
