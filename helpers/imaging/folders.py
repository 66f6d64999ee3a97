"""Measure many photographs, one at a time, and account for every file."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from helpers.imaging.features import FEATURES, measure_cell
from helpers.imaging.outlines import POINTS
from helpers.imaging.reading import read_image

# Anything else in a folder is tried, so that no photograph is passed over for its suffix.
NOT_IMAGES = {".txt", ".md", ".csv", ".tsv", ".xlsx", ".xml", ".json", ".ipynb", ".db", ".ini"}

Images = str | PathLike[str] | Iterable[str | PathLike[str]]


@dataclass(frozen=True)
class Measurements:
    """What `measure_folder` found; each image is in either `features` or `problems`.

    `features` has a row for each cell, by file name. `outlines` (of the nuclei) and `cell_outlines`
    are cells × points × (x, y), in pixels. `problems` says why each other file was not measured.
    """

    features: pd.DataFrame
    outlines: np.ndarray
    cell_outlines: np.ndarray
    problems: pd.Series


def list_images(images: Images) -> list[Path]:
    """The image files directly inside a folder, by name; or the given paths, in their order."""
    if isinstance(images, str | PathLike):
        folder = Path(images).expanduser()
        if not folder.is_dir():
            raise FileNotFoundError(f"{folder} is not a folder; give a folder or a list of files")
        paths = sorted(p for p in folder.glob("[!.]*") if p.suffix.lower() not in NOT_IMAGES)
        if not any(path.is_file() for path in paths):
            raise ValueError(f"{folder} holds no images; subfolders are not searched")
        return paths
    if not (paths := [Path(path).expanduser() for path in images]):
        raise ValueError("the list of images is empty")
    name, count = Counter(path.name for path in paths).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} images are called {name}, and results are indexed by file name")
    return paths


def measure_folder(images: Images, *, progress: bool = True) -> Measurements:
    """Measure the most prominent white cell of each photograph.

    `images` is a folder or a list of files, of which only one is in memory at a time. Whatever is
    unreadable, grey, oversized or without a white cell is named in the result's `problems`.
    """
    cells, problems, paths = {}, {}, list_images(images)
    for path in tqdm(paths, desc="Measuring", unit="image") if progress else paths:
        try:
            cells[path.name] = measure_cell(read_image(path))
        except (OSError, ValueError) as error:
            problems[path.name] = "subfolders are not searched" if path.is_dir() else str(error)
    rows = np.reshape([cell.features for cell in cells.values()], (-1, len(FEATURES)))
    return Measurements(
        features=pd.DataFrame(rows, pd.Index(list(cells), name="image"), list(FEATURES.index)),
        outlines=np.reshape([cell.outline for cell in cells.values()], (-1, POINTS, 2)),
        cell_outlines=np.reshape([cell.cell_outline for cell in cells.values()], (-1, POINTS, 2)),
        problems=pd.Series(problems, dtype=str, name="problem").rename_axis("image"),
    )
