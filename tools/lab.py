"""Open JupyterLab on the student's own copies of the notebooks."""

import sys
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from tools.notebooks import NOTEBOOKS, ROOT, read


def copy_notebooks(folder: Path) -> list[Path]:
    """Put a trusted copy of each notebook in a folder, leaving any that is already there alone."""
    folder.mkdir(exist_ok=True)
    copies = [folder / path.name for path in NOTEBOOKS]
    with NotebookNotary() as notary:
        for original, copy in zip(NOTEBOOKS, copies, strict=True):
            if not copy.exists():
                with copy.open("x", encoding="utf-8") as file:
                    nbformat.write(read(original), file)
                notary.sign(read(copy))
    return copies


def main() -> None:
    from jupyterlab.labapp import LabApp

    first = copy_notebooks(ROOT / "my-notebooks")[0].relative_to(ROOT).as_posix()
    LabApp.launch_instance(
        [f"--ServerApp.root_dir={ROOT}", f"--LabApp.default_url=/lab/tree/{first}", *sys.argv[1:]]
    )


if __name__ == "__main__":
    main()
