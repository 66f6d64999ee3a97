"""Regenerate the shipped measurements of the cells: python -m tools.measure_cells"""

from pathlib import Path

import numpy as np
import pandas as pd

from helpers import datasets
from helpers.datasets.shipped import DATA
from helpers.imaging import Measurements, group_repeats, match_scores, measure_folder

OTHER_LABORATORIES = {
    "CellaVision": datasets.fetch_cellavision,
    "Jiangxi": datasets.fetch_jiangxi,
    "BCISC": datasets.fetch_bcisc,
}


def measure_all(paths: list[Path]) -> Measurements:
    """Measure every photograph, or stop: a table without its hard cases would flatter us."""
    cells = measure_folder(paths)
    if not cells.problems.empty:
        raise SystemExit(f"Nothing was written, as some cells were not measured:\n{cells.problems}")
    return cells


def write_measurements(folder: Path) -> None:
    """Measure the BCCD photographs of the published table, in its order, and the others' cells."""
    images = datasets.fetch_bccd().images
    paths = [images[name] for name in datasets.load_shape_space().data.index if name in images]
    cells = measure_all(paths)
    groups = group_repeats(match_scores(paths, outlines=cells.outlines))
    others = []
    for laboratory, fetch in OTHER_LABORATORIES.items():
        theirs = fetch()
        labels = pd.DataFrame({"laboratory": laboratory, "cell_type": theirs.cell_type})
        others.append(labels.join(measure_all(list(theirs.images)).features))
    tables = {
        "cell_features.csv": groups.to_frame().join(cells.features),
        "other_laboratories.csv": pd.concat(others),
    }
    for name, table in tables.items():
        table.to_csv(folder / name, float_format="%.5g", lineterminator="\n")
        print(f"Wrote {len(table)} rows to {folder / name}")
    np.savez(
        folder / "cell_outlines.npz",
        nucleus=cells.outlines.round(2).astype(np.float32),
        cell=cells.cell_outlines.round(2).astype(np.float32),
    )


if __name__ == "__main__":
    write_measurements(DATA)
