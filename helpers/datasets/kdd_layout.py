"""The shape of the KDD Cup 2008 data, shared by the real files and the simulation."""

import numpy as np
import pandas as pd
from sklearn.utils import Bunch

N_FEATURES = 117
INFO_COLUMNS = [
    "label",
    "image_finding_id",
    "study_finding_id",
    "image_id",
    "patient_id",
    "left_breast",
    "mlo_view",
    "x",
    "y",
    "nipple_x",
    "nipple_y",
]


def as_data_set(features: np.ndarray, info: pd.DataFrame, *, simulated: bool) -> Bunch:
    """Bundle a feature table with its 11 columns of information."""
    names = [f"feature {n + 1}" for n in range(N_FEATURES)]
    features = np.asfortranarray(features)  # trees read by column, and predict three times as fast
    return Bunch(
        data=pd.DataFrame(features, columns=names, copy=False),
        target=info["label"].eq(1).rename("malignant"),
        groups=info["patient_id"],
        info=info,
        simulated=simulated,
    )
