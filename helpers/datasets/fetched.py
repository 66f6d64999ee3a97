"""The data sets of the labs, which are downloaded on first use."""

from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
from sklearn.utils import Bunch

from helpers.datasets.downloads import checksums, locate
from helpers.datasets.shipped import CELL_TYPES, cell_labels

_CORNERS = ["xmin", "ymin", "xmax", "ymax"]
_ZHENG_TYPES = {
    1: "neutrophil",
    2: "lymphocyte",
    3: "monocyte",
    4: "eosinophil",
    5: "basophil",
}


def fetch_bccd(*, download: bool = True) -> Bunch:
    """Fetch the 364 BCCD photographs of blood smears.

    Returns
    -------
    Bunch
        `.folder`, `.images` (a path for each image name) and `.boxes` (a row for each annotated
        white cell: image, xmin, ymin, xmax, ymax).

    Raises
    ------
    DataUnavailable
        If the files are not on this computer and cannot be downloaded, or `download` is False.
    """
    root = locate("bccd", download=download)
    paths = [root / path for path in checksums("bccd")]
    boxes = [
        (f"{path.stem}.jpg", *(int(cell.findtext(f"bndbox/{corner}", "")) for corner in _CORNERS))
        for path in paths
        if path.suffix == ".xml"
        for cell in ElementTree.parse(path).iterfind("object[name='WBC']")
    ]
    images = {path.name: path for path in paths if path.suffix == ".jpg"}
    return Bunch(
        folder=root / "BCCD" / "JPEGImages",
        images=pd.Series(images).rename_axis("image"),
        boxes=pd.DataFrame(boxes, columns=["image", *_CORNERS]),
    )


def fetch_cellavision(*, download: bool = True) -> Bunch:
    """Fetch 100 cells from the CellaVision blog, with masks drawn by domain experts.

    Returns
    -------
    Bunch
        By image name: `.images` and `.masks` (paths; in a mask 255 is nucleus and 128 cytoplasm),
        `.target` (family) and `.cell_type`. No expert checked these labels.
    """
    return _zheng(locate("cellavision", download=download), "Dataset 2")


def fetch_jiangxi(*, download: bool = True) -> Bunch:
    """Fetch 300 cells in a rapid stain, in the form that `fetch_cellavision` gives."""
    return _zheng(locate("jiangxi", download=download), "Dataset 1")


def fetch_bcisc(*, download: bool = True) -> Bunch:
    """Fetch BCISC's 268 cells, in the form that `fetch_cellavision` gives.

    Its masks mark the whole cell, as 255.
    """
    root = locate("bcisc", download=download)
    images = pd.Series(
        {p.name: p for p in map(root.joinpath, checksums("bcisc")) if p.suffix == ".jpg"}
    )
    masks = images.map(lambda path: root / "sub-images" / "masks" / f"{path.stem}.png")
    types = {name[:4]: name for name in CELL_TYPES}
    return _labelled(images, masks=masks, cell_type=images.map(lambda path: types[path.name[:4]]))


def _zheng(root: Path, part: str) -> Bunch:
    codes = pd.read_csv(root / f"Class Labels of {part}.csv", index_col=0).iloc[:, 0]
    codes = codes.rename(lambda number: f"{number:03}.bmp")
    images = pd.Series({name: root / part / name for name in codes.index})
    masks = images.map(lambda path: path.with_suffix(".png"))
    return _labelled(images, masks=masks, cell_type=codes.map(_ZHENG_TYPES))


def _labelled(images: pd.Series, *, masks: pd.Series, cell_type: pd.Series) -> Bunch:
    parts = {"images": images, "masks": masks, **cell_labels(cell_type)}
    return Bunch(**{name: part.rename_axis("image") for name, part in parts.items()})


def fetch_mammography(*, download: bool = True) -> Bunch:
    """Fetch the 11,183 mammogram regions of Woods and colleagues.

    Returns
    -------
    Bunch
        `.data` (six features) and `.target` (True for a calcification). There are no patient IDs.
    """
    names = [f"feature {n}" for n in range(1, 7)]
    path = locate("mammography", download=download) / "mammography.csv"
    table = pd.read_csv(path, names=[*names, "label"], quotechar="'")
    return Bunch(data=table[names], target=table["label"].eq(1).rename("calcification"))


def fetch_mice(*, download: bool = True) -> Bunch:
    """Fetch Higuera, Gardiner and Cios's table of 77 proteins, measured 15 times in 72 mice.

    Returns
    -------
    Bunch
        `.path`, the file as it was published: semicolons, decimal commas and gaps.
    """
    return Bunch(path=locate("mice", download=download) / "Data_Cortex_Nuclear.csv")
