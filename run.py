"""Install what a command needs into .venv, then run it: python run.py COMMAND [ARGUMENTS].

Any Python 3 may start this file, so it uses the standard library alone.
"""

from __future__ import annotations

import hashlib
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Each command's purpose, its extra in pyproject.toml, and the modules that it runs.
COMMANDS = {
    "lab": ("open your own copies of the notebooks", "lab", ["tools.lab"]),
    "book": ("build the HTML book", "book", ["tools.book"]),
    "slides": ("write the slides, then the book", "slides", ["tools.slides", "tools.book"]),
    "homework": ("deal or mark homework", "assess", ["tools.homework"]),
    "quizzes": ("export quizzes for Moodle and Canvas", "assess", ["tools.quizzes"]),
    "fetch": ("download the labs' data", "", ["tools.fetch"]),
    "test": ("run every test and every notebook", "test", ["pytest -n 2 --dist loadfile"]),
    "lint": ("check style and types", "lint", ["ruff check", "ruff format --check", "mypy"]),
    "refresh": ("store fresh outputs in the notebooks", "lab", ["tools.refresh"]),
    "measurements": ("measure the photographs again", "", ["tools.measure_cells"]),
    "bench": ("time helpers against its peers", "bench", ["benchmarks"]),
    "installs": ("try each way to install the book", "installs", ["pytest -n 2 tests/installs"]),
    "pins": (
        "compile requirements.txt from pyproject.toml",
        "pins",
        [
            "uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-annotate"
            " --no-header pyproject.toml -o requirements.txt"
        ],
    ),
}

# Where every pin has a wheel, so that nobody needs a compiler. tests/installs holds us to these.
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
OLDEST_GLIBC, OLDEST_MACOS = (2, 28), (12, 0)
PLATFORMS = {
    "win-amd64": "x86_64-pc-windows-msvc",
    "macos-arm64": "aarch64-apple-darwin",
    "linux-x86_64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
}
# The exception is pure Python, and only the tests use it.
WHEELS_ONLY = ["--only-binary=:all:", "--no-binary=pyslet"]


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in version.split(".") if part.isdigit())


def obstacle() -> str:
    """Say why the pinned packages cannot be installed for this Python, or nothing if they can."""
    macos, (libc, libc_version) = platform.mac_ver()[0], platform.libc_ver()
    here = f"macos-{platform.machine()}" if macos else sysconfig.get_platform()
    if here in ("win-arm64", "win32"):
        return 'This needs the Python called "Windows installer (64-bit)", on an ARM laptop too.'
    if here == "macos-x86_64":
        return "This needs a Mac with Apple silicon, and a Python made for it, not for Intel Macs."
    if here not in PLATFORMS:
        return f"This needs 64-bit Windows, macOS or Linux, and you have {here}."
    if macos and _numbers(macos) < OLDEST_MACOS:
        return f"This needs macOS {OLDEST_MACOS[0]} or newer, and you have {macos}."
    if here.startswith("linux") and (libc != "glibc" or _numbers(libc_version) < OLDEST_GLIBC):
        return "This needs a Linux with glibc {}.{} or newer.".format(*OLDEST_GLIBC)

    version = ".".join(platform.python_version_tuple()[:2])
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        version += " (free-threaded)"
    if platform.python_implementation() != "CPython":
        version += f" ({platform.python_implementation()})"
    if version not in PYTHONS:
        newest = PYTHONS[-1]
        launcher = f"py -{newest}" if here.startswith("win") else f"python{newest}"
        return (
            f"This needs Python {PYTHONS[0]} to {newest}, and you have {version}. Install {newest}"
            f" beside it, from python.org, then type: {launcher} run.py {' '.join(sys.argv[1:])}"
        )
    return ""


def call(*command: str | Path) -> int:
    """Run a program to its end, leaving it to answer Ctrl+C in its own way."""
    paths = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    # The install holds no bytecode, so Python must be free to store what it compiles.
    settings = {"PYTHONPATH": os.pathsep.join(paths), "PYTHONDONTWRITEBYTECODE": ""}
    process = subprocess.Popen(command, env={**os.environ, **settings})
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    return process.wait()


def install(extra: str) -> None:
    """Install the package with one extra, unless that has been done since the pins last changed."""
    pins, stamp = ROOT / "requirements.txt", VENV / f".installed-{extra or 'helpers'}"
    recipe = os.fsencode(ROOT) + pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    digest = hashlib.sha256(recipe).hexdigest().encode()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == digest:
        return

    steps: list[list[str | Path]] = []
    check = [str(PYTHON), "-c", "import run; raise SystemExit(run.obstacle() or 0)"]
    if not PYTHON.exists() or subprocess.run(check, cwd=ROOT, capture_output=True).returncode:
        if reason := obstacle():
            sys.exit(f"{reason}\nOr work in a browser, with nothing to install: see book/setup.md.")
        steps.append([sys.executable, "-m", "venv", "--clear", VENV])
    elif not any(VENV.glob("*/pip*")):
        steps.append([PYTHON, "-m", "ensurepip"])
    # Without --no-compile, pip stores bytecode for thousands of modules that are never imported.
    options = ["--quiet", "--no-compile", *WHEELS_ONLY, "--disable-pip-version-check"]
    package = f"{ROOT}[{extra}]" if extra else ROOT
    steps.append([PYTHON, "-m", "pip", "install", *options, "-c", pins, "-e", package])

    print(f"Installing into {VENV}. The first time, this takes a few minutes.", flush=True)
    if any(call(*step) for step in steps):
        sys.exit("The install did not finish. Check the message above and your network, and retry.")
    stamp.write_bytes(digest)


def main() -> None:
    name, *arguments = sys.argv[1:] or [""]
    if name not in COMMANDS:
        lines = [f"  {name:13} {purpose}" for name, (purpose, _, _) in COMMANDS.items()]
        sys.exit("\n".join(["Name a command after run.py:", *lines]))
    _, extra, modules = COMMANDS[name]
    install(extra)
    for module in modules:
        if status := call(PYTHON, "-m", *module.split(), *arguments):
            sys.exit(status)
        arguments = []  # they are the first module's


if __name__ == "__main__":
    main()
