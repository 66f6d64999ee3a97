"""A reader's answers in the built book: doing, closing and coming back."""

import json
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from helpers.exercises import boxes
from helpers.exercises.model import Blank, Exercise

CHAPTER = "notebooks/02_confusion_matrices.html?highlight="
PROGRESS = "book/progress.html"
WORDS = "Score each class <b>apart</b>.\nThen average."


@pytest.fixture
def served(book):
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=book)
    )
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


@pytest.fixture
def computer(browser, book):
    """Make a computer: a function that opens a page of the book in a new tab."""
    contexts, faults = [], []

    def make(root=None):
        context = browser.new_context()
        contexts.append(context)
        context.on("weberror", lambda error: faults.append(error.error))

        def open_tab(name):
            tab = context.new_page()
            tab.on("dialog", lambda dialog: dialog.accept())
            tab.goto(f"{root or book.as_uri()}/{name}")
            return tab

        return open_tab

    yield make
    for context in contexts:
        context.close()
    assert faults == []


def number(tab, stop="clown_accuracy"):
    return tab.locator(f"#stop-{stop} input[type=text]").first


def answer(tab, text, stop="clown_accuracy"):
    number(tab, stop).fill(text)
    number(tab, stop).press("Enter")


def words(tab):
    return tab.locator("#stop-other_metrics textarea")


def save(tab, path):
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Save my work").click()
    download.value.save_as(path)


def load(tab, path):
    tab.locator("[type=file]").set_input_files(path)
    status = tab.locator(".jc-files [role=status]")
    expect(status).to_contain_text(path.name)
    return status.inner_text()


@pytest.mark.parametrize("where", ["served", "disk"])
def test_answers_verdicts_and_ticks_come_back(computer, request, where):
    open_tab = computer(request.getfixturevalue("served") if where == "served" else None)
    tab = open_tab(CHAPTER)
    answer(tab, "291/345")
    answer(tab, "50", "always_no_accuracy")
    words(tab).fill(WORDS)
    tab.get_by_role("button", name="Compare with").click()
    tab.get_by_role("checkbox").nth(1).check()
    tab.close()

    tab = open_tab(CHAPTER)
    expect(number(tab)).to_have_value("291/345")
    expect(tab.locator("#stop-clown_accuracy [role=status]")).to_contain_text("✓")
    expect(tab.locator("#stop-always_no_accuracy [role=status]").first).to_contain_text("✗")
    expect(words(tab)).to_have_value(WORDS)
    ticks = tab.locator("#stop-other_metrics [type=checkbox]").all()
    assert [tick.is_checked() for tick in ticks] == [False, True, False]
    expect(tab.locator(".jc-chapter")).to_contain_text("2 of 3 STOPs done")

    tab = open_tab(PROGRESS)
    expect(tab.get_by_role("row", name="2. Confusion")).to_contain_text("2 of 3")
    revisit = tab.locator("[data-progress=revisit] li")
    expect(revisit).to_contain_text(["not right yet", "1 of 3 points"])
    revisit.get_by_role("link").first.click()
    expect(number(tab, "always_no_accuracy")).to_be_in_viewport()


def test_two_tabs_keep_each_others_answers(computer):
    open_tab = computer()
    one, two = open_tab(CHAPTER), open_tab(CHAPTER)
    answer(one, "84.3")
    words(two).fill(WORDS)
    for tab in [one, two]:
        expect(number(tab)).to_have_value("84.3")
        expect(words(tab)).to_have_value(WORDS)


def test_a_file_carries_work_and_merges_without_loss(computer, tmp_path):
    home, library = computer(), computer()
    chapter = home(CHAPTER)
    answer(chapter, "84.3")
    words(chapter).fill("Written at home.")
    chapter.get_by_text("Save or print").click()
    save(chapter, tmp_path / "mine.json")
    assert json.loads((tmp_path / "mine.json").read_bytes())["version"] == 1

    chapter = library(CHAPTER)
    answer(chapter, "10")
    answer(chapter, "98.76", "always_no_accuracy")
    words(chapter).fill("Written in the library.")
    progress = library(PROGRESS)
    for _ in range(2):
        assert load(progress, tmp_path / "mine.json").startswith("Added")
        expect(number(chapter)).to_have_value("84.3")
        expect(number(chapter, "always_no_accuracy")).to_have_value("98.76")
        expect(words(chapter)).to_have_value("Written in the library.\n\nWritten at home.")

    progress.get_by_role("button", name="Start afresh").click()
    expect(words(chapter)).to_have_value("")
    expect(chapter.locator(".jc-chapter")).to_contain_text("0 of 3")
    assert "Written" not in chapter.evaluate("JSON.stringify(localStorage)")
    load(progress, tmp_path / "mine.json")
    expect(words(chapter)).to_have_value("Written at home.")


def test_a_file_that_cannot_be_loaded_is_named_and_costs_nothing(computer, tmp_path):
    tab = computer()(CHAPTER)
    answer(tab, "84.3")
    tab.get_by_text("Save or print").click()
    save(tab, tmp_path / "good.json")
    good = (tmp_path / "good.json").read_text(encoding="utf-8")
    files = [
        (good[:-20], "damaged"),
        (good.replace('"84.3"', "[84.3]"), "damaged"),
        (good.replace('"version": 1', '"version": 2'), "newer edition"),
        ('{"cells": []}', "no answers to this book"),
        ("null", "no answers to this book"),
        ("", "no answers to this book"),
        ("\ufeff" + good.replace("\n", "\r\n"), "Added"),
    ]
    for n, (text, message) in enumerate(files):
        (tmp_path / f"{n}.json").write_text(text, encoding="utf-8")
        assert message in load(tab, tmp_path / f"{n}.json")
        expect(number(tab)).to_have_value("84.3")


@pytest.mark.parametrize(
    "refusal",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
    ids=["denied", "full"],
)
def test_refused_storage_is_reported_and_stops_nothing(page, tmp_path, refusal):
    page.add_init_script(refusal)
    edition(page, tmp_path, Exercise(question="?", solution="!", blanks=[Blank("Recall", 0.25)]))
    answer(page, "25%", "q")
    expect(page.get_by_role("status")).to_contain_text("✓")
    expect(page.get_by_role("alert")).to_contain_text("refuses to keep your answers")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").click()
    assert "25%" in download.value.path().read_text(encoding="utf-8")


def edition(page, folder, exercise):
    path = folder / "page.html"
    path.write_text(f'<meta charset="utf-8">{boxes.widget(exercise, "q")}', encoding="utf-8")
    page.goto(path.as_uri())


def test_answers_outlive_a_changed_question(page, tmp_path):
    recall, precision = Blank("Recall", 0.25), Blank("Precision", 0.5)
    first = Exercise(question="What are they?", solution="So.", blanks=[recall, precision])
    edition(page, tmp_path, first)
    for box, text in zip(page.get_by_role("textbox").all(), ["25%", "50%"], strict=True):
        box.fill(text)
        box.press("Enter")

    def shows(**changes):
        edition(page, tmp_path, replace(first, **changes))
        texts = [box.input_value() for box in page.get_by_role("textbox").all()]
        marks = "".join(text[0] for text in page.get_by_role("status").all_inner_texts())
        return texts, marks, page.locator(".jc-notice").inner_text()

    changed = "This question has changed since you answered it."
    assert shows(hint="A new hint.") == (["25%", "50%"], "✓✓", "")
    assert shows(blanks=[precision, recall]) == (["50%", "25%"], "✓✓", changed)
    assert shows(blanks=[Blank("Sensitivity", 0.25), precision]) == (["25%", "50%"], "✓✓", changed)
    assert shows(blanks=[Blank("Recall", 0.75), precision]) == (["25%", "50%"], "✗✓", changed)
    assert shows(blanks=[precision]) == (["50%"], "✓", f"{changed} You had also answered “25%”.")
