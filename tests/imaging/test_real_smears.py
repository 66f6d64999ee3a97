"""The pipeline against the experts' masks, the annotated boxes and the shipped measurements."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import datasets
from helpers.imaging import (
    FEATURES,
    dice,
    group_repeats,
    match_scores,
    measure_folder,
    read_image,
    segment_cell,
    segment_nucleus,
)
from tools.measure_cells import DATA, OTHER_LABORATORIES

NUCLEUS, CYTOPLASM = 255, 128


def expert_pairs(cells, step=1):
    for image, mask in zip(cells.images[::step], cells.masks[::step], strict=True):
        yield Image.fromarray(read_image(image)), Image.open(mask).convert("L")


@pytest.mark.parametrize(
    ("name", "least"),
    [("cellavision", (0.96, 0.94)), ("jiangxi", (0.96, 0.94)), ("bcisc", (0, 0.94))],
)
def test_dice_against_the_experts(name, least, fetch_or_skip):
    """These sets were all seen in designing the method. BCISC marks only the whole cell."""
    scores = []
    for image, mask in expert_pairs(fetch_or_skip(name)):
        ours, theirs = segment_cell(image), np.asarray(mask)
        scores.append([dice(ours.nucleus, theirs == NUCLEUS), dice(ours.cell, theirs >= CYTOPLASM)])
    assert (np.mean(scores, axis=0) >= least).all()


@pytest.mark.parametrize("light", [(1, 1, 0.65), (0.85, 0.95, 1)], ids=["yellow", "white"])
def test_dice_on_small_tight_recoloured_crops(cellavision, light):
    scores = []
    for image, mask in expert_pairs(cellavision, step=3):
        box = tuple(np.add(mask.getbbox(), (-12, -12, 12, 12)).clip(0, 300).tolist())
        crop = np.asarray(image.resize((120, 120), box=box)) / 255 * light
        truth = np.asarray(mask.resize((120, 120), Image.Resampling.NEAREST, box)) == NUCLEUS
        scores.append(dice(segment_nucleus(crop), truth))
    assert np.mean(scores) >= 0.96


def test_nucleus_lies_in_a_box_and_the_rest_of_the_field_is_empty(bccd):
    inside, false_finds = [], []
    for name, boxes in bccd.boxes.groupby("image"):
        rgb = read_image(bccd.images[name])
        mask = segment_nucleus(rgb)
        best = max(mask[b.ymin : b.ymax, b.xmin : b.xmax].sum() for b in boxes.itertuples())
        inside.append(mask.any() and best >= 0.9 * mask.sum())
        left, right = rgb[:, : max(boxes.xmin.min() - 25, 0)], rgb[:, boxes.xmax.max() + 25 :]
        if (rest := max(left, right, key=np.size)).shape[1] >= 200:
            false_finds.append(segment_nucleus(rest).any())
    assert np.mean(inside) >= 0.98
    assert len(false_finds) > 300
    assert np.mean(false_finds) <= 0.02


@pytest.fixture(scope="module")
def shipped():
    return pd.read_csv(DATA / "cell_features.csv", index_col="image")


def test_shipped_table_follows_the_published_one(shipped):
    published = datasets.load_shape_space().data.index
    without_photograph = ["BloodImage_00096.jpg", "BloodImage_00329.jpg"]
    assert list(shipped.index) == list(published.drop(without_photograph))
    assert list(shipped.columns) == ["group", *FEATURES.index]
    assert sum(path.stat().st_size for path in DATA.glob("cell_*")) < 1e6
    group = shipped["group"].rename(lambda name: int(Path(name).stem[-5:]))
    assert group[[37, 230, 206]].tolist() == group[[38, 257, 278]].tolist()


def test_shipped_measurements_match_the_code(bccd, shipped):
    paths = bccd.images[shipped.index]
    cells = measure_folder(paths, progress=False)
    np.testing.assert_allclose(cells.features, shipped[FEATURES.index], rtol=1e-4, atol=1e-6)
    with np.load(DATA / "cell_outlines.npz") as outlines:
        np.testing.assert_allclose(cells.outlines, outlines["nucleus"], atol=0.01)
        np.testing.assert_allclose(cells.cell_outlines, outlines["cell"], atol=0.01)
    groups = group_repeats(match_scores(paths, outlines=cells.outlines))
    assert groups.tolist() == shipped["group"].tolist()


@pytest.mark.parametrize("laboratory", OTHER_LABORATORIES)
def test_the_other_laboratories_match_the_code_and_their_labels(laboratory, fetch_or_skip):
    theirs, cells = fetch_or_skip(laboratory.lower()), datasets.load_laboratories()
    assert cells.cell_type[cells.groups == laboratory].tolist() == theirs.cell_type.tolist()
    measured = measure_folder(theirs.images[::20], progress=False).features
    stored = cells.data.loc[f"{laboratory}/" + measured.index]
    np.testing.assert_allclose(measured, stored, rtol=1e-4, atol=1e-6)


def test_the_portable_features_travel():
    cells = datasets.load_laboratories()
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    scores = cross_val_score(
        model,
        cells.data[cells.portable],
        cells.target,
        groups=cells.groups,
        cv=LeaveOneGroupOut(),
        scoring="balanced_accuracy",
    )
    assert len(scores) == 4
    assert scores.mean() >= 0.78
