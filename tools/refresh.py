"""Store fresh outputs in the notebooks: python -m tools.refresh [START OF A NAME ...]."""

import sys
from pathlib import Path

from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from helpers.web import assets
from tools import prose
from tools.notebooks import NOTEBOOKS, PAGES, photographs, read, run, write

_KERNEL = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
# Metadata that records one run on one computer. All other metadata is the author's, and stays.
_NOISE = ["execution", "ExecuteTime", "executionInfo", "interpreter", "widgets"]
_RUNS = 3


def refresh(path: Path) -> None:
    """Run a notebook, and put the outputs into the file as it then stands.

    So an edit saved meanwhile is kept. If the edit was to the code, the notebook is run again.
    """
    for _ in range(_RUNS):
        fresh = read(path)
        run(fresh)
        saved = read(path)
        if [cell.source for cell in _code(saved)] == [cell.source for cell in _code(fresh)]:
            for cell, result in zip(_code(saved), _code(fresh), strict=True):
                cell.outputs, cell.execution_count = _storable(result), result.execution_count
            _tidy_metadata(saved)
            write(saved, path)
            return
    raise ValueError(f"Its code was edited during each of {_RUNS} runs.")


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _storable(cell: NotebookNode) -> list[NotebookNode]:
    """Return a cell's outputs without their photographs, styles and scripts."""
    for output in photographs(cell):
        output.data.pop("image/png", None)
    for output in cell.outputs:
        if output.get("name") == "stderr":
            raise ValueError(f"It warns its readers. Mend that first:\n{output.text}")
        if "text/html" in output.get("data", {}):
            output.data["text/html"] = assets.bare(output.data["text/html"])
    return cell.outputs


def _tidy_metadata(notebook: NotebookNode) -> None:
    notebook.metadata.update(_KERNEL)
    notebook.metadata.get("vscode", {}).pop("interpreter", None)
    for part in [notebook, *notebook.cells]:
        for key in _NOISE:
            part.metadata.pop(key, None)
        if "hide-input" in part.metadata.get("tags", []):  # folded in JupyterLab too
            part.metadata["jupyter"] = {**part.metadata.get("jupyter", {}), "source_hidden": True}


def main() -> None:
    starts = sys.argv[1:] or [""]
    for start in starts:
        if not any(path.name.startswith(start) for path in NOTEBOOKS):
            sys.exit(f"No notebook's name starts with {start}.")
    refreshed, faults = [], []
    for path in (path for path in NOTEBOOKS if path.name.startswith(tuple(starts))):
        try:
            refresh(path)
        except (CellExecutionError, DeadKernelError, OSError, ValueError) as error:
            if isinstance(error, CellExecutionError) and error.ename == "DataUnavailable":
                print(f"Left {path.name} as it was. {error.evalue}")
            else:
                faults.append(f"Left {path.name} as it was. {error}")
        else:
            print(f"Refreshed {path.name}")
            refreshed.append(path)
    affected = [
        page
        for page in NOTEBOOKS + PAGES
        if page in refreshed or any(path.name.encode() in page.read_bytes() for path in refreshed)
    ]
    sys.exit("\n".join([*faults, prose.report(affected)]).strip() or None)


if __name__ == "__main__":
    main()
