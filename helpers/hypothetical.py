"""The invented examples that chapters and exercises share. None of this is real data."""

import pandas as pd

from helpers.scoring.confusion import ConfusionMatrix


def medical_test() -> ConfusionMatrix:
    """Return the hypothetical screening test of *Biological Modeling*."""
    return ConfusionMatrix([[1_000, 500], [2_000, 198_000]], labels=["ill", "healthy"])


def cell_classifier() -> ConfusionMatrix:
    """Return the hypothetical white blood cell classifier of *Biological Modeling*."""
    counts = [[232, 25, 34], [2, 17, 2], [6, 1, 26]]
    return ConfusionMatrix(counts, labels=["granulocyte", "monocyte", "lymphocyte"])


def five_patients() -> pd.DataFrame:
    """Return twelve scored candidate regions from five invented patients."""
    return pd.DataFrame(
        {
            "patient": list("AADBEACDBECD"),
            "score": [95, 90, 85, 80, 70, 65, 60, 50, 45, 40, 30, 20],
            "malignant": [mark == "+" for mark in "++-+-+----+-"],
        },
        index=pd.RangeIndex(1, 13, name="candidate"),
    )
