"""The rules that the repository keeps."""

import ast
import hashlib
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from tools.notebooks import ROOT

PACKAGE = ROOT / "helpers"
DISPLAY = {"tables", "web", "plots", "exercises", "explorers", "homework", "source_recipe"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        banned = ["tools", "benchmarks"]
        if part not in DISPLAY:
            banned += ["matplotlib", "IPython", *(f"helpers.{name}" for name in DISPLAY)]
        if part not in {*DISPLAY, "datasets", "__init__"}:
            banned += ["helpers.datasets"]
        assert [name for name in imports(path) if name.startswith(tuple(banned))] == [], path


def test_the_required_dependencies_are_what_helpers_imports():
    modules = {name.split(".")[0] for path in PACKAGE.rglob("*.py") for name in imports(path)}
    owners = packages_distributions()
    needed = {owners[name][0].lower() for name in modules - sys.stdlib_module_names - {"helpers"}}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert needed == {re.match(r"[\w-]+", line)[0] for line in project["dependencies"]}


def test_the_published_table_is_unchanged():
    digest = hashlib.sha256((PACKAGE / "data" / "WBC_PCA.arff").read_bytes()).hexdigest()
    assert digest == "825a7f440c6c7857ab147d94ecb3b59a3e3043a60dd314d94d37d0d3eaca97d7"
