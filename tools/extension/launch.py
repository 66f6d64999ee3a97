"""Colab and Binder buttons, and notebooks to download that install what they lack."""

import tomllib
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell
from sphinx.application import Sphinx
from sphinx.config import Config

from tools.notebooks import ROOT
from tools.repository import Repository
from tools.student_copy import student_copy

_LOGOS = {"Colab": "_static/images/logo_colab.png", "Binder": "_static/images/logo_binder.svg"}

_FIRST_CELL = """\
# Run this cell first. It sees that the book's package is installed.
from importlib import metadata, util

from packaging.version import Version

found = [Version(package.version) for package in metadata.distributions(name="{name}")]
if not (found and max(found) >= Version("{version}") and util.find_spec("imblearn")):
"""


def first_cell(repository: Repository) -> str:
    """Write the code that installs the package, or that says how to if the address is unknown."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    install = f'%pip install --quiet --prefer-binary "{project["name"]}[chapters] @ {{source}}"'
    # Older versions of pip refuse an address without a host.
    git = f'"git+{repository.address}"'.replace("file:///", "file://localhost/")
    if repository.archive:
        source = f'{git} if which("git") else "{repository.archive}"'
        remedy = ["from shutil import which", f"source = {source}", install]
    elif repository.address:
        remedy = [f"source = {git}", install]
    else:
        remedy = ["""raise ImportError("Install the book's package: see its page “Set up”.")"""]
    return _FIRST_CELL.format_map(project) + "\n".join(f"    {line}" for line in remedy)


def published_copy(app: Sphinx, docname: str) -> str:
    """Return the text of the notebook that a page's buttons hand out."""
    repository = Repository.from_environment()
    notebook = student_copy(Path(app.env.doc2path(docname)), repository.site)
    notebook.cells.insert(0, new_code_cell(first_cell(repository), id="install"))
    return nbformat.writes(notebook) + "\n"


def _name_the_repository(app: Sphinx, config: Config) -> None:
    """Fill in {{ repository }} on the set-up page."""
    address = Repository.from_environment().address
    config.myst_substitutions = {
        **config.myst_substitutions,
        "repository": f"<{address}>" if address else "the address that your instructor gave you",
    }


def _add_buttons(app: Sphinx, name: str, template: str, context: dict[str, Any], _: Any) -> None:
    if context.get("page_source_suffix") != ".ipynb":
        return
    links = Repository.from_environment().launchers(f"{Path(name).name}.ipynb")
    buttons = [
        {
            "type": "link",
            "text": service,
            "tooltip": f"Run this chapter on {service}",
            "icon": _LOGOS[service],
            "url": url,
        }
        for service, url in links.items()
    ]
    if buttons:
        group = {"type": "group", "label": "launch-buttons", "icon": "fas fa-rocket"}
        context["header_buttons"].insert(
            0, {**group, "tooltip": "Run this chapter in your browser", "buttons": buttons}
        )


def _publish_copies(app: Sphinx, error: Exception | None) -> None:
    sources = Path(app.outdir) / "_sources"
    for path in [] if error else sources.rglob("*.ipynb"):
        docname = path.relative_to(sources).with_suffix("").as_posix()
        path.write_text(published_copy(app, docname), encoding="utf-8")


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _name_the_repository)
    app.connect("html-page-context", _add_buttons, priority=600)  # after the theme's own buttons
    app.connect("build-finished", _publish_copies)
