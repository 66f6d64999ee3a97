"""The rules that the repository keeps."""

import ast
import hashlib
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name

import pytest

from tools.notebooks import ROOT

PACKAGE = ROOT / "helpers"
COMPUTATION = ("helpers.scoring.", "helpers.imaging.")
CONTENT = ("helpers.exercises.", "helpers.explorers.")


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def imports(source, module=""):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            yield from (f"{origin}.{alias.name}" for alias in node.names)


def wrong_way(source, module):
    """Return the imports that reach up from the folder in which a module lies."""
    names = [f"{name}." for name in imports(source, module)]
    if module.startswith((*COMPUTATION, "helpers.datasets.")):
        below = (*COMPUTATION, ".".join(module.split(".")[:2]) + ".")
        banned = ("helpers.", "matplotlib.", "IPython.")
        names = [name for name in names if not name.startswith(below)]
    else:
        banned = () if module.startswith(CONTENT) else CONTENT
    return [name for name in names if name.startswith((*banned, "tools.", "benchmarks."))]


def test_imports_run_one_way():
    for path in PACKAGE.rglob("*.py"):
        assert wrong_way(path.read_text(encoding="utf-8"), module_name(path)) == [], path


@pytest.mark.parametrize(
    ("module", "line"),
    [
        ("helpers.scoring.confusion", "from helpers.web import markup"),
        ("helpers.scoring.confusion", "from ..web import markup"),
        ("helpers.scoring.new", "from helpers import a_new_module"),
        ("helpers.imaging.new", "from helpers import datasets"),
        ("helpers.datasets.new", "import matplotlib.pyplot"),
        ("helpers.plots.new", "from helpers.exercises import stop"),
        ("helpers.exercises.new", "import tools.book"),
    ],
)
def test_an_import_the_wrong_way_is_seen(module, line):
    assert wrong_way(line, module)


def test_the_required_dependencies_are_what_helpers_imports():
    modules = {
        name.split(".")[0]
        for path in PACKAGE.rglob("*.py")
        for name in imports(path.read_text(encoding="utf-8"), module_name(path))
    }
    owners = packages_distributions()
    needed = {owners[name][0].lower() for name in modules - sys.stdlib_module_names - {"helpers"}}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert needed == {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}


def test_the_published_table_is_unchanged():
    digest = hashlib.sha256((PACKAGE / "data" / "WBC_PCA.arff").read_bytes()).hexdigest()
    assert digest == "825a7f440c6c7857ab147d94ecb3b59a3e3043a60dd314d94d37d0d3eaca97d7"
