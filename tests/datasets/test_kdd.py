import zipfile

import numpy as np
import pandas as pd
import pytest

from helpers import datasets


@pytest.fixture(scope="module")
def kdd():
    return datasets.simulate_kdd(seed=0)


def write(folder, kdd, rows, separator="\t", ending="\n", last=""):
    for name, table, style in [("Features.txt", kdd.data, "%.4f"), ("Info.txt", kdd.info, "%d")]:
        with (folder / name).open("wb") as file:
            np.savetxt(file, table.to_numpy()[rows], style, separator, ending)
            file.write(last.encode())
    return folder


def test_simulation_has_the_real_structure(kdd):
    """Sizes are those of the KDD Cup 2008 task description."""
    ill = kdd.target.groupby(kdd.groups).any()
    assert (kdd.data.shape, kdd.info.shape) == ((102_294, 117), (102_294, 11))
    assert (kdd.target.sum(), len(ill), ill.sum(), kdd.simulated) == (623, 1_712, 118, True)
    ranges = pd.cut(ill.index, [0, 20_000, 100_000, 500_000, 4_000_000, 4_870_000, np.inf])
    counts = ill.groupby(ranges, observed=True).agg(["size", "sum"]).to_numpy().tolist()
    assert counts == [[264, 98], [429, 3], [19, 17], [1_000, 0]]
    assert kdd.info.groupby("patient_id")["image_id"].nunique().eq(4).mean() > 0.9
    findings = kdd.info[["image_finding_id", "study_finding_id"]]
    assert findings.gt(0).eq(kdd.target, axis=0).all(axis=None)
    masses = kdd.info[kdd.target].groupby("patient_id")[["study_finding_id", "left_breast"]]
    assert masses.nunique().eq(1).all(axis=None)


def test_simulation_is_seeded(kdd):
    assert datasets.simulate_kdd(seed=0).data.equals(kdd.data)
    assert not datasets.simulate_kdd(seed=1).data.equals(kdd.data)


def test_reads_back_what_was_written(kdd, tmp_path):
    real = datasets.read_kdd(write(tmp_path, kdd, slice(3_000), ending="\t\r\n"))
    assert not real.simulated
    for part in ["data", "target", "groups", "info"]:
        assert real[part].equals(kdd[part][:3_000]), part


@pytest.mark.parametrize(
    "style",
    [
        {"separator": " "},
        {"separator": " \t  "},
        {"ending": " \n"},
        {"ending": "\r"},
        {"last": "\n \r\n"},
    ],
)
def test_reads_files_as_people_save_them(kdd, tmp_path, style):
    write(tmp_path, kdd, slice(5), **style)
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        for name in ["Features.txt", "Info.txt"]:
            archive.writestr(
                f"training/{name.lower()}", b"\xef\xbb\xbf" + (tmp_path / name).read_bytes()
            )
    for source in (tmp_path, str(tmp_path / "data.zip")):
        real = datasets.read_kdd(source)
        assert real.data.equals(kdd.data[:5]) and real.info.equals(kdd.info[:5])


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("Features.txt", lambda rows: rows[:-1], "Features.txt has 4 rows but Info.txt has 5"),
        (
            "Features.txt",
            lambda rows: [r[:-1] for r in rows],
            "Features.txt has 116 columns, not 117",
        ),
        (
            "Features.txt",
            lambda rows: [*rows[:3], rows[3][1:], [*rows[4], "1"]],
            "from 117 to 116 at row 4",
        ),
        (
            "Features.txt",
            lambda rows: [[], rows[0], ["0,5", *rows[1][1:]]],
            "Features.txt cannot be read.*'0,5'",
        ),
        ("Features.txt", lambda rows: [["nan", *rows[0][1:]]], "row 1: a number is missing"),
        ("Features.txt", lambda rows: [], "Features.txt.*is empty"),
        (
            "Info.txt",
            lambda rows: [[*r[:4], "4.870", *r[5:]] for r in rows],
            "patient_id.*not whole",
        ),
        (
            "Info.txt",
            lambda rows: [r[3:] for r in rows],
            "Info.txt has 8 columns.*unlabelled test set",
        ),
        (
            "Info.txt",
            lambda rows: [["0", *r[1:]] for r in rows],
            "Info.txt, row 1.*unlabelled test set",
        ),
    ],
)
def test_bad_files(kdd, tmp_path, name, spoil, cause):
    path = write(tmp_path, kdd, slice(5)) / name
    rows = spoil([line.split() for line in path.read_text(encoding="utf-8").splitlines()])
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    with pytest.raises(ValueError, match=cause):
        datasets.read_kdd(tmp_path)


def test_bad_places(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"no Info\.txt"):
        datasets.read_kdd(tmp_path)
    with pytest.raises(FileNotFoundError, match="does not exist"):
        datasets.read_kdd(tmp_path / "absent.zip")
    (tmp_path / "cut.zip").write_bytes(b"PK")
    with pytest.raises(ValueError, match="whole zip"):
        datasets.read_kdd(tmp_path / "cut.zip")
