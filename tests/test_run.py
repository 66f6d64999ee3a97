"""What run.py says to a computer that we cannot serve. tests/installs tries the installs."""

import tomllib

import pytest

import run

LINUX = {"system": "linux-x86_64", "libc": ("glibc", "2.36")}
MAC = {"system": "macosx-10.15-universal2", "macos": "15.1", "machine": "arm64"}


@pytest.fixture
def obstacle(monkeypatch):
    def on(system, python="3.13.1", libc=("", ""), macos="", machine=""):
        monkeypatch.setattr("sysconfig.get_platform", lambda: system)
        monkeypatch.setattr("platform.python_version_tuple", lambda: python.split("."))
        monkeypatch.setattr("platform.libc_ver", lambda: libc)
        monkeypatch.setattr("platform.mac_ver", lambda: (macos, (), machine))
        monkeypatch.setattr("platform.machine", lambda: machine)
        monkeypatch.setattr("sys.argv", ["run.py", "lab"])
        return run.obstacle()

    return on


@pytest.mark.parametrize(
    "computer", [LINUX, MAC, {**MAC, "macos": "12.0"}, {"system": "win-amd64", "machine": "ARM64"}]
)
def test_promised_computers_meet_no_obstacle(obstacle, computer):
    assert obstacle(**computer) == ""


@pytest.mark.parametrize(
    ("computer", "advice"),
    [
        ({**LINUX, "python": "3.9.6"}, "you have 3.9"),
        ({**MAC, "python": "3.15.0"}, "python3.14 run.py lab"),
        ({"system": "win-amd64", "python": "3.15.0"}, "py -3.14 run.py lab"),
        ({"system": "win-arm64"}, "Windows installer (64-bit)"),
        ({**MAC, "machine": "x86_64"}, "Intel"),
        ({**MAC, "macos": "11.7.10"}, "macOS 12"),
        ({**LINUX, "libc": ("glibc", "2.17")}, "glibc 2.28"),
        ({**LINUX, "libc": ("", "")}, "glibc 2.28"),
        ({"system": "linux-armv7l"}, "64-bit"),
    ],
)
def test_any_other_is_told_why(obstacle, computer, advice):
    assert advice in obstacle(**computer)


def test_the_package_promises_the_same_pythons_and_has_each_commands_extra():
    project = tomllib.loads((run.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    beyond = int(run.PYTHONS[-1].removeprefix("3.")) + 1
    assert project["requires-python"] == f">={run.PYTHONS[0]},<3.{beyond}"
    extras = {extra for _, extra, _ in run.COMMANDS.values()}
    assert extras - {""} == set(project["optional-dependencies"]) - {"chapters"}
