"""Find, read, write and run the book's notebooks."""

import ast
import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "book").glob("*.md"))]


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def write(notebook: NotebookNode, path: Path) -> None:
    """Save a notebook whole or not at all: if writing fails, the file is as it was."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(nbformat.writes(notebook) + "\n")
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def run(notebook: NotebookNode) -> None:
    """Run every cell in a fresh kernel and an empty folder, storing the outputs in place."""
    with tempfile.TemporaryDirectory() as folder:
        config = Config(KernelManager={"transport_encryption": "auto"})
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            config=config,
            record_timing=False,
            coalesce_streams=True,
        )
        client.execute(cwd=folder, env={**os.environ, "TQDM_DISABLE": "1"})


def execute(source: str, names: dict[str, Any], where: str = "<cell>") -> Any:
    """Run one cell's code in this process, and return the value of its last line, if it has one."""
    code = ast.parse(source)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, where, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), where, "eval"), names)
    return None


def anchor(heading: str) -> str:
    """Return what a link puts after its # to reach a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def photographs(cell: NotebookNode) -> list[NotebookNode]:
    """Return the outputs of a cell that show downloaded photographs, which we may not store."""
    return [out for out in cell.get("outputs", []) if "photographs" in out.get("metadata", {})]
