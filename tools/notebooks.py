"""Find, read and run the book's notebooks."""

import os
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def run(notebook: NotebookNode) -> None:
    """Run every cell in a fresh kernel and an empty folder, storing the outputs in place."""
    with tempfile.TemporaryDirectory() as folder:
        config = Config(KernelManager={"transport_encryption": "auto"})
        client = NotebookClient(notebook, config=config, record_timing=False, coalesce_streams=True)
        client.execute(cwd=folder, env={**os.environ, "TQDM_DISABLE": "1"})


def photographs(cell: NotebookNode) -> list[NotebookNode]:
    """Return the outputs of a cell that show downloaded photographs, which we may not store."""
    return [out for out in cell.get("outputs", []) if "photographs" in out.get("metadata", {})]
