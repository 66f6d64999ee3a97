"""The data sets of the labs, which are downloaded on first use."""

from xml.etree import ElementTree

import pandas as pd
from sklearn.utils import Bunch

from helpers.datasets.downloads import checksums, locate
from helpers.datasets.shipped import CELL_TYPES, FAMILIES

_CORNERS = ["xmin", "ymin", "xmax", "ymax"]
_CELLAVISION_TYPES = {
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
    root = locate("cellavision", download=download)
    codes = pd.read_csv(root / "Class Labels of Dataset 2.csv", index_col="image ID")["class"]
    codes.index = pd.Index([f"{number:03}.bmp" for number in codes.index], name="image")
    images = pd.Series([root / "Dataset 2" / name for name in codes.index], index=codes.index)
    cell_type = codes.map(_CELLAVISION_TYPES)
    family = cell_type.where(cell_type.isin(FAMILIES), "granulocyte")
    return Bunch(
        images=images,
        masks=images.map(lambda path: path.with_suffix(".png")),
        target=family.astype(pd.CategoricalDtype(FAMILIES)).rename("family"),
        cell_type=cell_type.astype(pd.CategoricalDtype(CELL_TYPES)).rename("cell type"),
    )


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
