"""Deal a homework notebook and its key from the practice pool: python -m helpers.homework SEED."""

import argparse
import random
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers.exercises.practice import KINDS, pool

_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def deal(seed: int, folder: Path) -> list[Path]:
    """Write one problem of each kind to a homework notebook, and their solutions to a key.

    Raises
    ------
    FileExistsError
        If either file exists. Nothing is written then.
    """
    paths = [folder / f"homework-{seed}.ipynb", folder / f"homework-{seed}-key.ipynb"]
    for path in paths:
        if path.exists():
            raise FileExistsError(f"{path} already exists. Move it, or choose another seed.")
    rng, problems = random.Random(str(seed)), pool()
    sheet = [new_markdown_cell(f"# Homework, variant {seed}\n\nShow your working.")]
    key = [new_markdown_cell(f"# Key to homework variant {seed}")]
    for kind in range(len(KINDS)):
        problem = rng.choice(problems[kind :: len(KINDS)])
        table = problem.table._repr_html_() if problem.table else ""
        question = f"## Problem {kind + 1}\n\n{problem.question}\n\n{table}"
        sheet += [new_markdown_cell(question), new_code_cell("# Your working and your answer")]
        key += [new_markdown_cell(question), new_markdown_cell(f"**Solution.** {problem.solution}")]
    folder.mkdir(parents=True, exist_ok=True)
    for path, cells in zip(paths, (sheet, key), strict=True):
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"
        with path.open("x", encoding="utf-8") as file:
            nbformat.write(new_notebook(cells=cells, metadata=_KERNEL), file)
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m helpers.homework", description=__doc__)
    parser.add_argument("seed", type=int, help="each whole number gives its own variant")
    parser.add_argument(
        "--folder", type=Path, default=Path(), help="where to write (default: here)"
    )
    arguments = parser.parse_args()
    try:
        print("Wrote {} and {}".format(*deal(arguments.seed, arguments.folder)))
    except OSError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
