import numpy as np
import pytest
from smears import RED_CELLS, ROUND, STAINS, THREE_LOBES, discs, draw

from helpers.imaging import correct_background, dice, segment_cell, segment_nucleus, stain_map


@pytest.mark.parametrize("stain", STAINS)
@pytest.mark.parametrize("zoom", [0.5, 1, 3])
@pytest.mark.parametrize("nucleus", [ROUND, THREE_LOBES], ids=["round", "lobed"])
def test_any_stain_and_magnification(stain, zoom, nucleus):
    masks = segment_cell(draw(nucleus, stain=stain, zoom=zoom))
    assert dice(masks.nucleus, discs(nucleus, zoom)) > 0.95
    assert dice(masks.cell, discs([(0, 0, 70)], zoom)) > 0.93
    assert not (masks.nucleus & masks.cytoplasm).any()


@pytest.mark.parametrize("stain", STAINS)
def test_tight_crop(stain):
    crop = np.s_[78:222, 128:272]
    assert dice(segment_nucleus(draw(stain=stain)[crop]), discs(ROUND)[crop]) > 0.95


def test_dim_crop_whose_red_cells_have_dark_rims():
    crop = np.full((300, 400, 3), (150, 140, 160), dtype=np.uint8)
    rims = [(x, y, radius + 5) for x, y, radius in RED_CELLS]
    for circles, colour in [(rims, (105, 88, 112)), (RED_CELLS, (140, 122, 142))]:
        crop[discs(circles)] = colour
    crop[discs([(0, 0, 60)])], crop[discs(ROUND)] = (138, 126, 155), (100, 98, 145)
    assert dice(segment_nucleus(crop), discs(ROUND)) > 0.95


def test_cell_cut_by_the_frame():
    assert dice(segment_nucleus(draw()[:, 190:]), discs(ROUND)[:, 190:]) > 0.95


def test_dark_red_granules_are_not_nucleus():
    eosinophil = draw(THREE_LOBES, extra=[([(0, 0, 66)], (175, 90, 165))])
    assert dice(segment_nucleus(eosinophil), discs(THREE_LOBES)) > 0.93


def test_ring_nucleus_keeps_its_hole():
    ring = [(35 * np.cos(angle), 35 * np.sin(angle), 16) for angle in np.linspace(0, 6.3, 30)]
    assert dice(segment_nucleus(draw(ring)), discs(ring)) > 0.95


def test_larger_of_two_cells_is_taken():
    mask = segment_nucleus(draw([*ROUND, (150, 105, 28)]))
    assert dice(mask, discs(ROUND)) > 0.95


NO_CELL = {
    "white": np.full((90, 120, 3), 255, dtype=np.uint8),
    "black": np.zeros((90, 120, 3), dtype=np.uint8),
    "one pixel": np.full((1, 1, 3), (90, 40, 150), dtype=np.uint8),
    "one row": draw()[150:151],
    "noisy": np.random.default_rng(0).normal(200, 12, (120, 120, 3)).clip(0, 255).astype(np.uint8),
    "noisy, lamp off": np.random.default_rng(0).integers(0, 9, (120, 120, 3), dtype=np.uint8),
    "platelets": draw([(0, 0, 11), (-50, 40, 9)], cell=[]),
    "dust": draw([], cell=[], extra=[(ROUND, (90, 92, 90))]),
    **{f"red cells, {stain}": draw([], cell=[], stain=stain) for stain in STAINS},
}


@pytest.mark.parametrize("name", NO_CELL)
def test_no_white_cell_gives_empty_masks(name):
    masks = segment_cell(NO_CELL[name])
    assert masks.nucleus.shape == NO_CELL[name].shape[:2]
    assert masks.nucleus.dtype == bool
    assert not masks.cell.any()


@pytest.mark.parametrize(
    "convert",
    [
        lambda rgb: np.dstack([rgb, np.full(rgb.shape[:2], 255, dtype=np.uint8)]),
        lambda rgb: rgb.astype(np.uint16) * 257,
        lambda rgb: rgb / 255,
        lambda rgb: (rgb / 255).astype(np.float32),
        np.asfortranarray,
    ],
    ids=["RGBA", "16-bit", "float64", "float32", "column-major"],
)
def test_pixel_formats_give_the_same_mask(convert):
    rgb = draw()
    assert dice(segment_nucleus(convert(rgb)), segment_nucleus(rgb)) == 1


def test_twelve_bit_camera_in_sixteen_bit_pixels():
    assert dice(segment_nucleus(draw().astype(np.uint16) * 16), discs(ROUND)) > 0.95


@pytest.mark.parametrize(
    ("image", "message"),
    [
        (draw()[..., 1], "grey"),
        (draw()[..., [1, 1, 1]], "grey"),
        (draw().astype(float), "from 0 to 1"),
        (np.full((9, 9, 3), np.nan), "from 0 to 1"),
        (draw().astype(np.int64), "not int64"),
        (draw().transpose(2, 0, 1), "height, width"),
        (np.broadcast_to(np.uint8(0), (9000, 9000, 3)), "9000 x 9000, over the limit"),
        ("cell.jpg", "read_image"),
    ],
)
def test_bad_images_are_refused_with_the_cause(image, message):
    with pytest.raises(ValueError, match=message):
        segment_nucleus(image)


def test_stain_map_ignores_the_colour_of_the_light():
    rgb = draw()
    neutral, yellow = (
        stain_map(correct_background(image)) for image in (rgb, rgb / 255 * (1, 0.9, 0.6))
    )
    assert np.abs(neutral - yellow).max() < 0.03
    assert neutral[discs(ROUND)].mean() > 5 * neutral[~discs(ROUND)].mean()


def test_dice_is_undefined_for_empty_masks_and_refuses_others():
    assert np.isnan(dice([False], [False]))
    with pytest.raises(ValueError, match="differ in shape"):
        dice([True], [True, False])
    with pytest.raises(ValueError, match="boolean"):
        dice([True, True], [128, 255])
