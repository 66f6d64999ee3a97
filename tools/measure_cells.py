"""Regenerate the shipped measurements of the BCCD cells: python -m tools.measure_cells"""

from pathlib import Path

import numpy as np

from helpers import datasets
from helpers.datasets.shipped import DATA
from helpers.imaging import group_repeats, match_scores, measure_folder


def write_measurements(folder: Path) -> None:
    """Measure each photograph that has a row in the published table, in the table's order."""
    images = datasets.fetch_bccd().images
    paths = [images[name] for name in datasets.load_shape_space().data.index if name in images]
    cells = measure_folder(paths)
    if not cells.problems.empty:
        raise SystemExit(f"Nothing was written, as some cells were not measured:\n{cells.problems}")
    groups = group_repeats(match_scores(paths, outlines=cells.outlines))
    table = groups.to_frame().join(cells.features)
    table.to_csv(folder / "cell_features.csv", float_format="%.5g", lineterminator="\n")
    np.savez(
        folder / "cell_outlines.npz",
        nucleus=cells.outlines.round(2).astype(np.float32),
        cell=cells.cell_outlines.round(2).astype(np.float32),
    )
    print(f"Wrote {len(table)} photographs of {groups.nunique()} cells to {folder}")


if __name__ == "__main__":
    write_measurements(DATA)
