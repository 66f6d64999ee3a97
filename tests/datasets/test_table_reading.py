"""One small table, saved in the ways that people save it."""

import numpy as np
import pandas as pd
import pytest

from helpers import read_table

CLEAN = pd.DataFrame(
    {
        "animal": ["007", "07", "7", "8"],
        "pup": ["1.1", "1.10", "1.2", "2.1"],
        "treatment": ["None", "NA", "traité", "high, late"],
        "Diameter (µm)": [0.5, -12.25, np.nan, 1.234],
        "cells": [3, 1200, 0, 41],
        "fed": [True, False, True, True],
    }
)
CSV = CLEAN.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = CSV.splitlines()


@pytest.fixture
def read(tmp_path):
    def save_and_read(content, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        return read_table(path, **options)

    return save_and_read


SAVED = {
    "plain": CSV,
    "Windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CSV.replace("\n", "\r").encode("mac-roman"),
    "byte order mark": CSV.encode("utf-8-sig"),
    "Unicode text": CLEAN.to_csv(index=False, sep="\t").encode("utf-16"),
    "decimal commas": CLEAN.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": CLEAN.to_csv(index=False, decimal=","),
    "all quoted": CLEAN.to_csv(index=False, quoting=1),
    "gap as NA": CLEAN.to_csv(index=False, na_rep="NA"),
    "gap as ?": CLEAN.to_csv(index=False, na_rep="?"),
    "empty rows": "\n" + CSV.replace("\n", "\n,,,,,\n\n"),
    "trailing separators": CSV.replace("\n", ",,\n"),
    "empty first column": "".join(f",{line}\n" for line in CSV.splitlines()),
    "spaces": CSV.replace(",", ", ").replace(",  late", ", late"),
    "title": "Trial 3,,,,,\nDate:,2024-01-02\n\n" + CSV,
    "footnote": CSV + "\nNA: not anaesthetised\n",
    "header again": "\n".join([HEADER, *LINES[:2], HEADER, *LINES[2:]]),
    "thousands": CSV.replace("1200", '"1,200"'),
    "accents apart": CSV.replace("é", "e\u0301"),
    "true minus": CSV.replace("-12", "−12"),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_clean_table(read, way):
    pd.testing.assert_frame_equal(read(SAVED[way]), CLEAN)


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Area (µm²)", "Class", "naïve", "infected"]),
        ("cp1252", ["WBC (×10³/µl)", "Class", "ill", "well"]),
        ("cp1250", ["Délka", "Třída", "léčba", "kontrola"]),
        ("cp1250", ["Długość", "Płeć", "żółty", "mężczyzna"]),
        ("cp1251", ["Длина", "Класс", "больной", "здоровый"]),
        ("cp932", ["長さ", "種類", "正常", "異常"]),
    ],
)
def test_older_encodings(read, encoding, words):
    table = pd.DataFrame({words[0]: range(200), words[1]: words[2:] * 100})
    pd.testing.assert_frame_equal(read(table.to_csv(index=False).encode(encoding)), table)


def test_a_failed_formula_is_not_a_class(read):
    table = read("kind,x\na,#VALUE!\n#N/A,2\nNaN,3\nNA,4\n")
    assert table.isna().to_dict("list") == {"kind": [0, 1, 1, 0], "x": [1, 0, 0, 0]}


def test_the_tenth_pup_stays_apart_from_the_first(read):
    assert read("pup,x\n1.0,1\n1.1,2\n1.10,3\n2,4\n")["pup"].nunique() == 4


def test_workbooks(tmp_path):
    path = tmp_path / "table.xlsx"
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Notes": ["Weighed on Monday"]}).to_excel(book, sheet_name="a", index=False)
        CLEAN.to_excel(book, sheet_name="first", index=False, startrow=2, startcol=1)
    pd.testing.assert_frame_equal(read_table(path), CLEAN)
    with pd.ExcelWriter(path, mode="a", engine="openpyxl") as book:
        CLEAN[:3].to_excel(book, sheet_name="second", index=False)
    for sheet in [None, "third"]:
        with pytest.raises(ValueError, match=r"sheets \['first', 'second'\]"):
            read_table(path, sheet=sheet)
    assert len(read_table(path, sheet="second")) == 3


def test_a_cell_merged_down_fills_its_rows(tmp_path):
    table = pd.DataFrame({"mouse": ["a", "a", "b", "b"], "cell": [1, 2, 1, 2], "x": [5, 6, 7, 8]})
    table.set_index(["mouse", "cell"]).to_excel(tmp_path / "merged.xlsx")
    pd.testing.assert_frame_equal(read_table(tmp_path / "merged.xlsx"), table)


def test_row_names_without_a_heading(read):
    for text in [",kind,x\n1,a,0.5\n2,b,2\n", "kind\tx\n1\ta\t0.5\n2\tb\t2\n"]:
        assert read(text).to_dict("list") == {
            "Unnamed: 0": [1, 2],
            "kind": ["a", "b"],
            "x": [0.5, 2],
        }


def test_a_header_that_lacks_a_name_is_still_the_header(read):
    table = read("x,,kind\n1,2,a\n3,4,b\n")
    assert table.to_dict("list") == {"x": [1, 3], "Unnamed: 1": [2, 4], "kind": ["a", "b"]}


def test_a_title_above_two_columns(read):
    assert read("Trial 3\nkind,x\na,1\nb,2\n").to_dict("list") == {"kind": ["a", "b"], "x": [1, 2]}


def test_which_mark_is_the_decimal_one(read):
    assert read("kind,x\na,1.234\nb,5\n")["x"][0] == 1.234
    assert read("kind;x;y\na;1.234;0,5\nb;5;1\n")["x"][0] == 1234
    assert read("kind;x\na;1,234\nb;5\n", decimal=",")["x"][0] == 1.234
    assert read("kind;x\na;1,234\nb;5\n", decimal=".")["x"][0] == 1234


def test_none_among_doses_is_a_class(read):
    assert read("dose,x\nNone,1\n0.5,2\n2,3\n")["dose"].tolist() == ["None", "0.5", "2"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no columns"),
        ("kind x\na 1\nb 2\n", "no columns separated"),
        ("kind,x\n", "a row for each case"),
        ("a,1.5\na,2\nb,3\n", "Row 1 holds a case"),
        ("y,x,y\na,1,a\nb,2,b\n", "Two columns are called 'y'"),
        ("kind,x\na,1,5\na,2,5\nb,3,5\n", "Row 2 holds a case"),
        ("kind,x\na,1\nb,2,5\nb,3\n", "Row 3 has more cells"),
        ('kind,x\na,1\n"b,2\nb,3\n', "Row 3 has a stray quotation mark"),
        ("kind,x\na,1\nb,2\nTotal,3\n", "Row 4 .* is a summary"),
        ("kind;x\na;1.234\nb;5\n", "'x', 1.234 could be"),
        ('kind,x\na,"1,234"\nb,5\n', "'x', 1,234 could be"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither plain text nor"),
        ("kind,x\na,1\nb\0,2\n", "neither plain text nor"),
        ("kind,x\n,mm\na,1\nb,2\nb,3\n", "Row 2 holds units"),
    ],
    ids=range(15),
)
def test_faults_are_named(read, content, cause):
    with pytest.raises(ValueError, match=f"table.csv: .*{cause}"):
        read(content)


def test_a_missing_file_says_where_it_looked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=tmp_path.name):
        read_table("absent.csv")
