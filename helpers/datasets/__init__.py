"""The book's data.

`load_*` reads what the package ships, and `fetch_*` downloads once. As in scikit-learn, a data set
has `.data`, a table of features, and `.target`, the class of each row.
"""

from helpers.datasets.downloads import DataUnavailable
from helpers.datasets.fetched import (
    fetch_bccd,
    fetch_bcisc,
    fetch_cellavision,
    fetch_jiangxi,
    fetch_mammography,
    fetch_mice,
)
from helpers.datasets.kdd_files import read_kdd
from helpers.datasets.kdd_simulation import simulate_kdd
from helpers.datasets.shipped import (
    load_cell_features,
    load_iris,
    load_laboratories,
    load_shape_space,
)

__all__ = [
    "DataUnavailable",
    "fetch_bccd",
    "fetch_bcisc",
    "fetch_cellavision",
    "fetch_jiangxi",
    "fetch_mammography",
    "fetch_mice",
    "load_cell_features",
    "load_iris",
    "load_laboratories",
    "load_shape_space",
    "read_kdd",
    "simulate_kdd",
]
