"""Store fresh outputs in the notebooks: python -m tools.refresh [START OF A NAME ...]."""

import sys
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError

from helpers.web import assets
from tools.notebooks import NOTEBOOKS, photographs, read, run


def refresh(path: Path) -> None:
    """Run a notebook, and save it without photographs or anything particular to this computer."""
    notebook = read(path)
    run(notebook)
    notebook.metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for cell in notebook.cells:
        cell.metadata = {key: cell.metadata[key] for key in ["tags"] if cell.metadata.get(key)}
        if "hide-input" in cell.metadata.get("tags", []):
            cell.metadata["jupyter"] = {"source_hidden": True}  # folded in JupyterLab too
        for output in photographs(cell):
            output.data.pop("image/png", None)
        for output in cell.get("outputs", []):
            if "text/html" in output.get("data", {}):
                output.data["text/html"] = assets.bare(output.data["text/html"])
            if output.get("name") == "stderr":
                raise RuntimeError(
                    f"{path.name} warns its readers. Mend that first:\n{output.text}"
                )
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    chosen = [path for path in NOTEBOOKS if path.name.startswith(tuple(sys.argv[1:]) or "")]
    if not chosen:
        sys.exit(f"No notebook's name starts with {' or '.join(sys.argv[1:])}.")
    for path in chosen:
        try:
            refresh(path)
            print(f"Refreshed {path.name}")
        except CellExecutionError as error:
            if error.ename != "DataUnavailable":
                raise
            print(f"Left {path.name} as it was. {error.evalue}")


if __name__ == "__main__":
    main()
