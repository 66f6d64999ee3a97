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

# Formats that cannot be read are listed too, so that they are reported and not passed over.
SUFFIXES = ".jpg .jpeg .png .tif .tiff .bmp .gif .webp .jp2 .heic .avif .czi .nd2 .lif .svs .ndpi"

Images = str | PathLike[str] | Iterable[str | PathLike[str]]


@dataclass(frozen=True)
class Measurements:
    """What `measure_folder` found; each image is in either `features` or `problems`.

    Attributes
    ----------
    features : DataFrame
        A row for each cell, indexed by file name, and a column for each of `FEATURES`.
    outlines, cell_outlines : arrays of shape (cells, points, 2)
        Outlines of the nucleus and of the whole cell, as (x, y) in the photograph's pixels.
    problems : Series
        File name -> why the image could not be measured.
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
        paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES.split())
        if not paths:
            raise ValueError(f"{folder} holds no images ({SUFFIXES}); subfolders are not searched")
        return paths
    paths = [Path(path).expanduser() for path in images]
    if not paths:
        raise ValueError("the list of images is empty")
    name, count = Counter(path.name for path in paths).most_common(1)[0]
    if count > 1:
        raise ValueError(f"{count} images are called {name}, and results are indexed by file name")
    return paths


def measure_folder(images: Images, *, progress: bool = True) -> Measurements:
    """Measure the most prominent white cell of each photograph.

    Parameters
    ----------
    images : folder, or iterable of paths
        Colour photographs of stained blood smears. Only one is in memory at a time.
    progress : bool
        Whether to show a progress bar on stderr.

    Returns
    -------
    Measurements
        Unreadable, grey, oversized and cell-free images are named in its `problems`.

    Examples
    --------
    >>> measure_folder(["missing.jpg"], progress=False).problems.index.tolist()
    ['missing.jpg']
    """
    cells, problems, paths = {}, {}, list_images(images)
    for path in tqdm(paths, desc="Measuring", unit="image") if progress else paths:
        try:
            cells[path.name] = measure_cell(read_image(path))
        except (OSError, ValueError) as error:
            problems[path.name] = str(error)
    rows = np.reshape([cell.features for cell in cells.values()], (-1, len(FEATURES)))
    return Measurements(
        features=pd.DataFrame(rows, pd.Index(list(cells), name="image"), list(FEATURES.index)),
        outlines=np.reshape([cell.outline for cell in cells.values()], (-1, POINTS, 2)),
        cell_outlines=np.reshape([cell.cell_outline for cell in cells.values()], (-1, POINTS, 2)),
        problems=pd.Series(problems, dtype=str, name="problem").rename_axis("image"),
    )
