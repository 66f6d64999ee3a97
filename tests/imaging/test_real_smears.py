"""The pipeline against the experts' masks, the annotated boxes and the shipped measurements."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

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
from tools.measure_cells import DATA

NUCLEUS, CYTOPLASM = 255, 128


def expert_pairs(cellavision):
    for image, mask in zip(cellavision.images, cellavision.masks, strict=True):
        yield Image.fromarray(read_image(image)), Image.open(mask).convert("L")


def test_dice_against_the_experts(cellavision):
    scores = []
    for image, mask in expert_pairs(cellavision):
        ours, theirs = segment_cell(image), np.asarray(mask)
        scores.append([dice(ours.nucleus, theirs == NUCLEUS), dice(ours.cell, theirs >= CYTOPLASM)])
    nucleus, cell = np.mean(scores, axis=0)
    assert nucleus >= 0.96
    assert cell >= 0.93


@pytest.mark.parametrize("light", [(1, 1, 0.65), (0.85, 0.95, 1)], ids=["yellow", "white"])
def test_dice_on_small_tight_recoloured_crops(cellavision, light):
    scores = []
    for image, mask in expert_pairs(cellavision):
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
