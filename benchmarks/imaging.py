"""JPEG files to a feature table, against a plain full-frame scikit-image loop."""

import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from skimage import filters, io, measure

from benchmarks.timing import Comparison, best_time
from helpers import datasets
from helpers.imaging import measure_folder

PROPERTIES = ("area", "perimeter", "solidity", "eccentricity", "intensity_mean", "intensity_std")


def plain_loop(paths: list[Path]) -> pd.DataFrame:
    """Read, smooth, multi-Otsu, label, measure; the largest dark object is the nucleus."""
    rows = []
    for path in paths:
        rgb = io.imread(path)
        green = filters.gaussian(rgb[..., 1], sigma=2)
        labels = measure.label(green < filters.threshold_multiotsu(green)[0])
        regions = pd.DataFrame(measure.regionprops_table(labels, rgb, properties=PROPERTIES))
        rows.append(regions.nlargest(1, "area"))
    return pd.concat(rows)


def peak_megabytes(paths: list[Path]) -> float:
    """The most memory that Python and NumPy hold at once while measuring."""
    tracemalloc.start()
    measure_folder(paths, progress=False)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def comparisons() -> Iterator[Comparison]:
    paths = list(datasets.fetch_bccd().images)[:360]
    ours, cells = best_time(lambda: measure_folder(paths[::3], progress=False))
    peer, _ = best_time(lambda: plain_loop(paths[::3]))
    peaks = [f"{peak_megabytes(some):.1f} MB for {len(some)}" for some in (paths[::10], paths)]
    yield Comparison(
        task=f"{len(cells.features)} JPEG files to a feature table",
        peer="full-frame scikit-image loop",
        ours_seconds=ours,
        peer_seconds=peer,
        target=2.5,
        note=f"Peak memory {' and '.join(peaks)} images",
    )
