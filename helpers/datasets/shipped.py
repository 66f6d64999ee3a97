"""The tables that come with the package."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import sklearn.datasets
from scipy.io import arff
from sklearn.utils import Bunch

DATA = Path(__file__).parents[1] / "data"
FAMILIES = ["granulocyte", "monocyte", "lymphocyte"]
CELL_TYPES = ["neutrophil", "eosinophil", "basophil", "monocyte", "lymphocyte"]


def load_iris() -> Bunch:
    """Load the measurements of 150 iris flowers.

    Returns
    -------
    Bunch
        `.data` (centimetres), `.target` (species) and `.folds` (the published ten folds).

    Examples
    --------
    >>> load_iris().data.shape
    (150, 4)
    """
    iris = sklearn.datasets.load_iris(as_frame=True)
    return Bunch(
        data=iris.data.rename(columns=lambda name: name.removesuffix(" (cm)")),
        target=pd.Series(pd.Categorical.from_codes(iris.target, iris.target_names), name="species"),
        folds=pd.read_csv(DATA / "iris_folds.csv")["fold"],
    )


def load_shape_space() -> Bunch:
    """Load the published shape space of 345 white blood cell nuclei, indexed by image name.

    Returns
    -------
    Bunch
        `.data` (344 principal components), `.target` (family), `.cell_type` and `.folds` (the
        published ten folds).

    Examples
    --------
    >>> load_shape_space().target.value_counts().to_dict()
    {'granulocyte': 291, 'lymphocyte': 33, 'monocyte': 21}
    """
    table = _published()
    images = pd.Index(np.char.decode(table["FILENAME"]), name="image")

    def labels(field: str, classes: list[str], name: str) -> pd.Series:
        names = np.char.lower(np.char.decode(table[field]))
        return pd.Series(pd.Categorical(names, classes), index=images, name=name)

    coordinates = np.column_stack([table[field] for field in table.dtype.names[3:]])
    columns = [f"PC{n + 1}" for n in range(coordinates.shape[1])]
    return Bunch(
        data=pd.DataFrame(coordinates, index=images, columns=columns),
        target=labels("FAMILY", FAMILIES, "family"),
        cell_type=labels("TYPE", CELL_TYPES, "cell type"),
        folds=pd.read_csv(DATA / "wbc_folds.csv", index_col="image")["fold"].loc[images],
    )


def load_cell_features() -> Bunch:
    """Load our measurements of the 343 photographed cells, indexed by image name.

    Returns
    -------
    Bunch
        `.data` (features), `.target` (family) and `.cell_type` as published, `.groups` (shared by
        photographs of one cell), and `.outlines` and `.cell_outlines` (cells × points × 2, in
        pixels).

    Examples
    --------
    >>> len(load_cell_features().data)
    343
    """
    table = pd.read_csv(DATA / "cell_features.csv", index_col="image")
    published = load_shape_space()
    with np.load(DATA / "cell_outlines.npz") as outlines:
        return Bunch(
            data=table.drop(columns="group"),
            target=published.target.loc[table.index],
            cell_type=published.cell_type.loc[table.index],
            groups=table["group"],
            outlines=outlines["nucleus"].astype(float),
            cell_outlines=outlines["cell"].astype(float),
        )


def load_laboratories() -> Bunch:
    """Load our measurements of 1,011 cells from four laboratories, indexed by "laboratory/image".

    Returns
    -------
    Bunch
        `.data` (the features of `measure_cell`), `.target` (family) and `.cell_type` as each
        laboratory gave them, `.groups` (the laboratory), and `.portable` (a list of the columns
        that were designed not to depend on the microscope).

    Examples
    --------
    >>> load_laboratories().groups.value_counts().to_dict()
    {'BCCD': 343, 'Jiangxi': 300, 'BCISC': 268, 'CellaVision': 100}
    """
    bccd = load_cell_features()
    home = bccd.data.assign(laboratory="BCCD", cell_type=bccd.cell_type.astype(str))
    table = pd.concat([home, pd.read_csv(DATA / "other_laboratories.csv", index_col="image")])
    table.index = pd.Index(table["laboratory"] + "/" + table.index, name="image")
    return Bunch(
        data=table[bccd.data.columns],
        groups=table["laboratory"],
        portable=pd.read_csv(DATA / "features.csv").query("portable")["feature"].tolist(),
        **cell_labels(table["cell_type"]),
    )


def cell_labels(cell_type: pd.Series) -> dict[str, pd.Series]:
    """Return the `target` (family) and the `cell_type` of cells whose types are named."""
    family = cell_type.where(cell_type.isin(FAMILIES), "granulocyte")
    return {
        "target": family.astype(pd.CategoricalDtype(FAMILIES)).rename("family"),
        "cell_type": cell_type.astype(pd.CategoricalDtype(CELL_TYPES)).rename("cell type"),
    }


@cache
def _published() -> Any:
    table, _ = arff.loadarff(DATA / "WBC_PCA.arff")
    return table
