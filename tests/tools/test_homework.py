"""Dealing and marking, through the command line."""

import csv
import io
import json
import re
import subprocess
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook

from tools.homework.__main__ import main
from tools.homework.keys import load_keys
from tools.homework.roster import read_roster
from tools.problems import written


def run(*words):
    main([str(word) for word in words])


def deal(folder, students, *options):
    roster = folder.with_suffix(".csv")
    with roster.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["id"], *([student] for student in students)])
    run("deal", roster, "--folder", folder, *options)
    return load_keys(folder / "keys")


def hand_in(key, answers=None, *, working="", **changes):
    answers = answers or [problem.answer for problem in key.problems]
    entries = [{"answer": answer, "working": working} for answer in answers]
    fields = {"format": "judging-classifiers-homework", "version": 1, "sheet": key.sheet}
    return json.dumps({**fields, "saved": "2027-01-01T10:00:00Z", "entries": entries, **changes})


def zipped(files):
    raw = io.BytesIO()
    with ZipFile(raw, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return raw.getvalue()


def mark(folder, files):
    inbox = folder.with_name("handed in")
    for name, content in files.items():
        (inbox / name).parent.mkdir(parents=True, exist_ok=True)
        (inbox / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    run("mark", folder, inbox)
    return max(folder.glob("marks-*"))


def rows(path, **dialect):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, **dialect))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "week 1"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,name\n0042,Zoë Kühn\ns1234567,Al\n", "utf-8"),
        ("ID ,Name\r\n0042,Zoë Kühn\r\n s1234567,Al\r\n,\r\n\r\n", "utf-8-sig"),
        ('First name;Surname;Id\r\nZoë;Kühn;"0042"\r\nAl;;s1234567\r\n;;\r\n', "cp1252"),
        ("name\tid\r\nZoë Kühn\t0042\r\nAl\ts1234567\r\n", "utf-16"),
        ("sep=;\rid;name;username\r0042;Zoë Kühn;zk\rs1234567;Al;al", "utf-8"),
        ("Student ID,Surname,Course name\n0042,Zoë Kühn,Bio\ns1234567,Al,Bio\n", "utf-8"),
        ("First name,Last name,ID number\nZoë,Kühn,0042\nAl,,s1234567\n", "utf-8"),
        ("Student,ID,Student ID\nZoë Kühn,0042,1\nAl,s1234567,2\n", "utf-8"),
        ('"name","id"\n"Zoë Kühn","0042"\n"Al","s1234567"\n', "utf-8"),
    ],
)
def test_rosters_as_excel_saves_them(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert read_roster(tmp_path / "roster.csv") == {"0042": "Zoë Kühn", "s1234567": "Al"}


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"student\n1\n", "one column headed id"),
        (b"", "one column headed id"),
        (b"id\n", "lists no students"),
        (b"id\na\nb\na\n", "Row 4 .* repeats the id a"),
        (b"id,name\n,Al\n", "Row 2 .* no usable id"),
        (b"name,id\nKhan, Al,7\n", "Row 2 .* more cells"),
        (b'id,name\n1,"Al\n2,Bo\n', "stray quotation mark"),
        (b"id\n1.23457E+11\n", "as text in Excel"),
        (zipped({"xl/workbook.xml": ""}), "Save the class list as CSV"),
    ],
)
def test_a_bad_roster_is_refused_before_anything_is_written(folder, raw, cause, capsys):
    folder.with_suffix(".csv").write_bytes(raw)
    with pytest.raises(SystemExit):
        run("deal", folder.with_suffix(".csv"), "--folder", folder)
    assert re.search(cause, capsys.readouterr().err)
    assert not folder.exists()


def test_any_id_gets_a_safe_file_of_its_own(folder):
    ids = [
        "0042",
        "42",
        "ab",
        "AB",
        "../up",
        "a/b",
        "a_b",
        "CON",
        "nul.x",
        "é",
        "è",
        ".",
        "x" * 300,
    ]
    keys = deal(folder, ids, "--problems", "1")
    assert [key.student for key in keys] == ids
    names = [path.name for path in (folder / "sheets").glob("*.html")]
    assert len({name.lower() for name in names}) == len(ids)
    assert {"0042.html", "42.html", "ab.html", "a_b.html"} <= set(names)
    assert all(re.fullmatch(r"(?i)(?!(con|nul)\.)\w[\w-]{0,80}\.html", name) for name in names)


def test_sheets_are_equal_in_kind_fresh_and_hold_no_answers(folder):
    keys = deal(folder, "abc") + deal(folder.with_name("again"), "a")
    assert len({tuple(problem.skill for problem in key.problems) for key in keys}) == 1
    assert len({tuple(problem.answer for problem in key.problems) for key in keys}) == 4
    sheet = (folder / "sheets" / "a.html").read_text(encoding="utf-8")
    page = sheet[sheet.index("<body>") : sheet.index("<script>")]
    for problem in keys[0].problems:
        page = page.replace(problem.question, "")
    assert set(re.findall(r"\d[\d.]*", page.replace(keys[0].sheet, ""))) <= {
        *map(str, range(len(keys[0].problems) + 1)),
        "300",  # an answer's greatest length
    }


def test_chapters_and_the_number_of_problems_can_be_chosen(folder):
    (key,) = deal(folder, "a", "--chapters", "2-3,9", "--problems", "6")
    assert [problem.chapter for problem in key.problems] == [2, 2, 3, 3, 9, 9]
    for chapters in ["0", "12", "4-2", "two"]:
        with pytest.raises(SystemExit):
            deal(folder.with_name("other"), "a", "--chapters", chapters)


def test_the_usual_sheet_is_short_and_touches_every_chapter(folder, capsys):
    (key,) = deal(folder, "a")
    assert len({problem.skill for problem in key.problems}) == len(key.problems) == 12
    assert {problem.chapter for problem in key.problems} == set(range(1, 12))
    assert f"12. {key.problems[-1].title}" in capsys.readouterr().out


def test_a_student_who_tried_is_not_called_missing(folder):
    a, _, c, _ = deal(folder, "abcd", "--problems", "1")
    files = {
        "1": hand_in(a)[:120],
        "2": (folder / "sheets/b.html").read_bytes(),
        "3": hand_in(c, [""], working="so it is 40"),
    }
    marks = mark(folder, files)
    statuses = [row[4] for row in rows(marks / "gradebook.csv")[1:]]
    assert statuses == ["sent an unusable file"] * 2 + ["marked", "missing"]
    summary = (marks / "summary.html").read_text(encoding="utf-8")
    assert "altered (from a)" in summary
    assert "c, problem 1: no answer, but working that ends “so it is 40”" in summary


def test_git_ignores_it_all_in_any_repository(folder):
    subprocess.run(["git", "init", "-q", folder], check=True)
    (key,) = deal(folder, "a", "--problems", "1")
    mark(folder, {"a": hand_in(key)})
    assert subprocess.check_output(["git", "-C", folder, "status", "--porcelain"]) == b""


def test_running_again_keeps_every_edit(folder, capsys):
    options = ["--chapters", "1-4", "--problems", "2"]
    a, b = deal(folder, "ab", *options)
    first = mark(folder, {"a": hand_in(a)})
    for edited in [folder / "sheets/a.html", first / "gradebook.csv", first / "feedback/a.html"]:
        edited.write_text("edited", encoding="utf-8")
    before = contents(folder)
    (folder / "sheets/b.html").unlink()
    *_, late = deal(folder, "cab", *options)
    second = mark(folder, {"b": hand_in(b)})
    assert before.items() <= contents(folder).items()
    assert [problem.skill for problem in late.problems] == [problem.skill for problem in a.problems]
    assert [row[2] for row in rows(second / "gradebook.csv")] == ["points", "2", "2", ""]
    with pytest.raises(SystemExit):
        deal(folder, "abcd", "--chapters", "7")
    assert "its own folder" in capsys.readouterr().err


def test_mistakes_are_named_to_the_student_and_counted_for_the_class(folder):
    keys = deal(folder, "abc", "--chapters", "2")
    files = {"a": hand_in(keys[0])}
    for key in keys[1:]:
        slip = written(key.problems[2].key["mistakes"][0][0], "share")
        files[key.student] = hand_in(key, ["", "lots", slip])
    marks = mark(folder, files)
    assert [row[2:4] for row in rows(marks / "gradebook.csv")[1:]] == [
        ["3", "3"],
        *[["0", "3"]] * 2,
    ]
    feedback = (marks / "feedback/b.html").read_text(encoding="utf-8")
    assert "own accuracy" in feedback and f"The answer is {keys[1].problems[2].answer}" in feedback
    summary = (marks / "summary.html").read_text(encoding="utf-8")
    assert "2 × That is the classifier&#x27;s own accuracy" in summary
    assert "2 × Not answered" in summary and "b, problem 2: “lots”" in summary


def test_odd_files_are_listed_and_stop_nothing(folder, capsys):
    a, b, c, d, e = deal(folder, "abcde", "--problems", "2")
    (other,) = deal(folder.with_name("other"), "e", "--problems", "2")
    inner = zipped({"../x.py": hand_in(b), "__MACOSX/._x.py": "litter"})
    good = {
        "deep/er/essay.pdf": hand_in(a).encode("utf-16"),
        "deep/lms.zip": zipped({"B_123_assignsubmission_file_/upload.zip": inner}),
        "c-a": hand_in(c, saved="2027-01-02T09:00:00Z"),
        "d": hand_in(d),
    }
    odd = {
        "c-z": ("repeated", hand_in(c, ["", ""])),
        "copy of d": ("repeated", hand_in(d)),
        "cut": ("damaged", hand_in(e)[:90]),
        "empty": ("damaged", ""),
        "short": ("damaged", hand_in(e, ["1"])),
        "numbers": ("damaged", hand_in(e, [1, None])),
        "torn.zip": ("damaged", inner[:60]),
        "last week": ("foreign", hand_in(other)),
        "future": ("foreign", hand_in(e, version=2)),
        "no tag": ("foreign", hand_in(e, sheet=[])),
        "page": ("foreign", (folder / "sheets/e.html").read_bytes()),
        "essay.docx": ("foreign", zipped({"[Content_Types].xml": ""})),
        "photo": ("foreign", b"\xff\xd8\xff\xe0"),
        "nested": ("foreign", "[" * 100_000),
    }
    capsys.readouterr()
    marks = mark(folder, good | {name: content for name, (_, content) in odd.items()})
    said = capsys.readouterr().out
    listed = {name: kind for kind, name in re.findall(r"(?m)^(\w+): .*?handed in/(.*?): ", said)}
    assert listed == {name: kind for name, (kind, _) in odd.items()}
    assert "unusable file: e" in said and "not the file that it saves (from e)" in said
    book = rows(marks / "gradebook.csv")[1:]
    assert [row[2] for row in book] == ["2", "2", "2", "2", ""]
    assert ["differing" in row[4] for row in book] == [False, False, True, False, False]


def test_a_students_text_stays_text(folder):
    key, _, _ = deal(folder, ["=A1", "0042", "x;@SUM(1)"], "--problems", "4")
    answers = ["=1+1", "2/3", "<img src=x>", "#N/A\n\0\ud800"]
    marks = mark(folder, {"a": hand_in(key, answers, working="+1</span><script>")})
    for page in marks.rglob("*.html"):
        assert not re.search("<img|<script", page.read_text(encoding="utf-8"))
    for delimiter in ",;":
        table = rows(marks / "gradebook.csv", delimiter=delimiter)
        assert not any(cell.startswith(("=", "@")) for row in table for cell in row)
    book = load_workbook(marks / "marks.xlsx")
    texts = [*book["gradebook"]["A"][1:3], *book["answers"]["D"][1:]]
    assert [cell.value for cell in texts] == ["=A1", "0042", *answers[:3], "#N/A\n??"]
    assert {cell.data_type for cell in texts} == {"s"}
