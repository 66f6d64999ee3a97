"""Each way to install the book, tried in empty environments outside the checkout.

These need a package index and several minutes, so `make installs` runs them, and `make test` not.
"""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError

import run
from tools import notebooks
from tools.extension.launch import first_cell
from tools.notebooks import NOTEBOOKS, ROOT, read, write
from tools.repository import Repository
from tools.student_copy import student_copy

RELEASE = "2289648"
STUDENTS_MEGABYTES = 750
UV = [sys.executable, "-m", "uv"]


def call(*command, cwd=None, **environment):
    environment = {**os.environ, "PYTHONPATH": "", **environment}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout


@pytest.fixture(autouse=True)
def own_jupyter(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


@pytest.fixture
def source(tmp_path):
    """The project's files as a zip would bring them: without a history, in a folder with spaces."""
    folder = tmp_path / "the book"
    for name in call("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).decode().split("\n"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


@pytest.fixture
def release(tmp_path):
    """The files of the last release."""
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this clone's history lacks commit {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path / "release", filter="data")
    return tmp_path / "release"


@pytest.fixture
def empty_python(tmp_path):
    call(sys.executable, "-m", "venv", tmp_path / "empty")
    return tmp_path / "empty" / run.PYTHON.relative_to(run.VENV)


@pytest.fixture
def use_kernel(tmp_path, monkeypatch):
    def of(python):
        call(python, "-m", "ipykernel", "install", "--prefix", tmp_path)
        monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "share" / "jupyter"))

    return of


def complaints(paths):
    """Run notebooks, and return the errors and warnings that a reader would see."""
    found = []
    for path in paths:
        notebook = read(path)
        try:
            notebooks.run(notebook)
        except CellExecutionError as error:
            found.append(f"{path.name}: {error.ename}: {error.evalue}")
            continue
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        found += [f"{path.name}: {out.text}" for out in outputs if out.get("name") == "stderr"]
    return "\n".join(found)


def test_the_oldest_libraries_that_we_allow_run_every_notebook(source, empty_python, use_kernel):
    project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = [*project["dependencies"], *extras["chapters"], *extras["lab"]]
    oldest = [line.replace(">=", "==") for line in wanted if not line.startswith(project["name"])]
    call(*UV, "pip", "install", "--python", empty_python, *oldest, source)
    call(empty_python, "-m", "tools.lab", "--copy-only", cwd=source)
    use_kernel(empty_python)
    assert not (found := complaints(NOTEBOOKS)), found


def test_a_student_gets_a_small_environment_that_runs_a_chapter(source, use_kernel):
    call(sys.executable, source / "run.py", "lab", "--copy-only")
    use_kernel(source / run.PYTHON.relative_to(run.ROOT))
    assert not (found := complaints(source.glob("my-notebooks/07*.ipynb"))), found
    files = [path for path in (source / ".venv").rglob("*") if not path.is_symlink()]
    assert sum(path.stat().st_size for path in files) <= STUDENTS_MEGABYTES * 1e6


@pytest.mark.parametrize("python", run.PYTHONS)
@pytest.mark.parametrize("platform", run.PLATFORMS.values())
def test_every_pin_has_a_wheel_on_each_promised_computer(platform, python):
    wanted = ["--python-platform", platform, "--python-version", python, *run.WHEELS_ONLY]
    macos = "{}.{}".format(*run.OLDEST_MACOS)
    call(*UV, "pip", "compile", ROOT / "requirements.txt", *wanted, MACOSX_DEPLOYMENT_TARGET=macos)


def test_the_pins_are_what_pyproject_asks_for(source):
    (command,) = run.COMMANDS["pins"][2]
    call(sys.executable, "-m", *command.split(), cwd=source)
    assert (source / "requirements.txt").read_bytes() == (ROOT / "requirements.txt").read_bytes()


def test_a_downloaded_notebook_installs_what_it_lacks_once(source, empty_python, use_kernel):
    call("git", "init", cwd=source)
    call("git", "add", ".", cwd=source)
    call("git", "-c", "user.name=-", "-c", "user.email=-", "commit", "-m", "All", cwd=source)
    call(*UV, "pip", "install", "--python", empty_python, "ipykernel")
    use_kernel(empty_python)
    notebook = student_copy(ROOT / "notebooks" / "07_remedies_for_imbalance.ipynb")
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first_cell(Repository(""))))
    with pytest.raises(CellExecutionError, match="see its page “Set up”"):
        notebooks.run(notebook)

    notebook.cells[0].source = first_cell(Repository(source.as_uri()))
    notebooks.run(notebook)
    del notebook.cells[1:]
    notebooks.run(notebook)
    assert notebook.cells[0].outputs == []


def test_the_wheel_is_whole_and_runs_the_last_releases_notebooks(
    source, release, empty_python, use_kernel
):
    files = {path for path in (source / "helpers").rglob("*") if path.is_file()}
    call(*UV, "build", cwd=source)
    (wheel,) = source.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {source / name for name in archive.namelist() if ".dist-info" not in name} == files

    pins = ["--constraint", ROOT / "requirements.txt"]
    call(*UV, "pip", "install", "--python", empty_python, *pins, f"{wheel}[chapters]")
    use_kernel(empty_python)
    assert not (found := complaints(sorted(release.glob("notebooks/*.ipynb")))), found


def test_copies_made_by_the_last_release_are_updated_or_kept(release, tmp_path):
    folder = tmp_path / "mine"
    script = "import sys, pathlib, tools.lab; tools.lab.copy_notebooks(pathlib.Path(sys.argv[1]))"
    call(sys.executable, "-c", script, folder, cwd=release)
    edited = folder / NOTEBOOKS[0].name
    notebook = read(edited)
    notebook.cells[-1].source += " My note."
    write(notebook, edited)

    call(sys.executable, "-m", "tools.lab", "--copy-only", "--folder", folder, cwd=ROOT)
    assert read(edited) == notebook
    assert [path.name for path in folder.glob("*_new*")] == [f"{edited.stem}_new.ipynb"]
    for chapter in NOTEBOOKS[1:]:
        assert read(folder / chapter.name).cells == student_copy(chapter).cells
