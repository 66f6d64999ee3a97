from contextlib import suppress

import numpy as np
import pytest
from PIL import Image
from skimage import io
from smears import RED_CELLS, ROUND, STAINS, THREE_LOBES, discs, draw

from helpers.imaging import (
    FEATURES,
    align_outlines,
    dice,
    group_repeats,
    match_scores,
    measure_cell,
    measure_folder,
    read_image,
    segment_nucleus,
)


@pytest.mark.parametrize("zoom", [1, 2])
def test_a_disc_measures_as_geometry_says(zoom):
    cell = measure_cell(draw([(12, 0, 40)], zoom=zoom))
    radius = 40 * zoom
    expected = {
        "nucleus_area": np.pi * radius**2,
        "nucleus_perimeter": 2 * np.pi * radius,
        "nucleus_length": 2 * radius,
        "nucleus_width": 2 * radius,
        "lobes": 1,
        "nucleus_solidity": 1,
        "nucleus_roundness": 1,
        "nucleus_plumpness": 1,
        "nucleus_darkness": 1 - 85 / 205,
        "cytoplasm_darkness": 1 - 170 / 205,
    }
    assert cell.features[list(expected)].to_dict() == pytest.approx(expected, rel=0.06)
    assert cell.features["nucleus_to_cell_ratio"] == pytest.approx((40 / 70) ** 2, rel=0.12)
    assert cell.features["nucleus_offset"] == pytest.approx(12 / 70, abs=0.04)
    assert cell.outline.mean(axis=0) == pytest.approx((212 * zoom, 150 * zoom), abs=1)
    assert cell.cell_outline.mean(axis=0) == pytest.approx((200 * zoom, 150 * zoom), abs=3 * zoom)


@pytest.mark.parametrize(
    ("nucleus", "lobes"),
    [(THREE_LOBES, 3), ([(-25, 0, 27), (25, 0, 27)], 2), ([(-10, 0, 30), (10, 0, 30)], 1)],
)
def test_lobes_are_counted_and_share_one_outline(nucleus, lobes):
    cell = measure_cell(draw(nucleus))
    assert cell.features["lobes"] == lobes
    extent = np.ptp(np.argwhere(discs(nucleus)), axis=0)[::-1]
    assert np.ptp(cell.outline, axis=0) == pytest.approx(extent, abs=4)


def test_pink_granules_raise_pinkness_and_granularity():
    granules = [(x, y, 3) for x in range(-45, 46, 9) for y in range(-45, 46, 9)]
    plain = measure_cell(draw([(0, 0, 32)])).features
    grainy = measure_cell(draw([(0, 0, 32)], extra=[(granules, (190, 120, 170))])).features
    for name in ("cytoplasm_pinkest", "cytoplasm_granularity", "relative_granularity"):
        assert grainy[name] > 1.5 * plain[name]


def test_bare_nucleus_has_every_feature():
    assert np.isfinite(measure_cell(draw(cell=[])).features).all()


def test_alignment_leaves_only_shape():
    outline = measure_cell(draw([(-20, 0, 30), (25, 10, 20), (0, 30, 15)])).outline
    copies = []
    for step, angle in enumerate(np.linspace(0, 6, 9)):
        turn = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        copies.append(
            (step + 1) * np.roll(outline, 7 * step, axis=0)[:: (-1) ** step] @ turn + step
        )
    *aligned, disc = align_outlines([*copies, measure_cell(draw()).outline])
    alone = align_outlines([outline])[0]
    assert np.abs(aligned - alone).max() < 1e-3
    assert np.abs(disc - alone).max() > 0.1


@pytest.mark.parametrize("outlines", [np.ones((8, 2)), np.ones((1, 8, 2))])
def test_alignment_refuses_what_is_no_outline(outlines):
    with pytest.raises(ValueError, match="outline"):
        align_outlines(outlines)


@pytest.mark.parametrize(("mode", "suffix"), [("RGBA", "png"), ("P", "png"), ("CMYK", "tif")])
def test_file_modes(tmp_path, mode, suffix):
    path = tmp_path / f"cell.{suffix}"
    Image.fromarray(draw()).convert(mode, palette=Image.Palette.ADAPTIVE).save(path)
    assert dice(segment_nucleus(read_image(path)), discs(ROUND)) > 0.95


@pytest.mark.parametrize("scale", [257, 64, 16, 4], ids=["16-bit", "14-bit", "12-bit", "10-bit"])
@pytest.mark.parametrize("axes", [(0, 1, 2), (2, 0, 1)], ids=["interleaved", "planes"])
def test_a_deep_tiff_gives_the_same_pixels(tmp_path, scale, axes):
    deep = draw().astype(np.uint16) * scale
    io.imsave(tmp_path / "cell.tif", deep.transpose(axes), check_contrast=False)
    assert np.array_equal(read_image(tmp_path / "cell.tif"), draw())


def margin(rgb, width, shade):
    return np.pad(rgb, [(width, width), (width, width), (0, 0)], constant_values=shade)


@pytest.mark.parametrize(("width", "shade"), [(15, 255), (5, 0), (30, 128), (250, 255)])
def test_a_margin_changes_nothing_but_the_position(width, shade):
    clean, framed = measure_cell(draw()), measure_cell(margin(margin(draw(), 2, 0), width, shade))
    assert framed.features.equals(clean.features)
    assert framed.outline == pytest.approx(clean.outline + width + 2)


@pytest.mark.parametrize("shade", [0, 25, 255])
def test_an_eyepieces_circle_is_ignored(shade):
    seen = np.where(discs([(0, 0, 190)])[..., None], draw(), np.uint8(shade))
    names = ["nucleus_area", "cell_area", "nucleus_darkness", "cytoplasm_darkness"]
    expected = measure_cell(draw()).features[names].to_dict()
    assert measure_cell(seen).features[names].to_dict() == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("circle", [(130, 0, 180), (0, 0, 105)], ids=["cuts it", "is tight"])
def test_a_cell_that_the_eyepiece_crowds_is_refused(circle):
    with pytest.raises(ValueError, match="eyepiece's circle hides"):
        measure_cell(draw() * discs([circle])[..., None])


def test_real_cells_in_an_eyepiece_are_measured_alike_or_refused(bccd):
    y, x = np.ogrid[-240:240, -320:320]
    circle, errors = (np.hypot(y, x) < 260)[..., None], []
    for path in bccd.images.iloc[100:130]:
        image = read_image(path)
        with suppress(ValueError):
            inside, whole = (measure_cell(each).features for each in (image * circle, image))
            errors.append(abs(inside["cell_area"] / whole["cell_area"] - 1))
    assert len(errors) >= 10 and max(errors) < 0.15


@pytest.mark.parametrize("zoom", [0.5, 1, 2])
@pytest.mark.parametrize("light", [(1, 1, 1), (0.7, 0.6, 0.45)])
def test_relative_features_ignore_the_lens_and_the_lamp(zoom, light):
    features = measure_cell(draw(zoom=zoom) / 255 * light).features
    glass, _, cytoplasm, nucleus = np.array(STAINS["pale"])[:, 1]
    expected = {
        "relative_cell_size": 70 / 42,
        "relative_nucleus_size": 40 / 42,
        "relative_density": np.log(cytoplasm / glass) / np.log(nucleus / glass),
    }
    assert features[list(expected)].to_dict() == pytest.approx(expected, rel=0.1)


def test_without_red_cells_the_size_is_the_typical_one():
    alone = draw(extra=[(RED_CELLS, STAINS["pale"][0])])
    assert measure_cell(alone).features["relative_cell_size"] == 2


def test_every_file_is_measured_or_reported(tmp_path):
    cell = Image.fromarray(draw())
    cell.save(tmp_path / "round.JPG")
    Image.fromarray(draw(THREE_LOBES)).save(tmp_path / "lobed.png")
    cell.convert("L").save(tmp_path / "grey.png")
    Image.fromarray(draw([], cell=[])).save(tmp_path / "red cells.png")
    (tmp_path / "text.jpg").write_text("not a picture")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "round.JPG").read_bytes()[:2000])
    cell.save(tmp_path / "saved.jfif")
    cell.save(tmp_path / "stack.tif", save_all=True, append_images=[cell])
    for path in (tmp_path / "zeroed.bmp", tmp_path / "zeroed.png"):
        cell.save(path)
        path.write_bytes(path.read_bytes()[:-3000] + bytes(3000))
    (tmp_path / "slide.xyz").write_bytes(b"some microscope's own format")
    (tmp_path / "more").mkdir()
    (tmp_path / "notes.txt").write_text("not an image, so not a problem")
    # Only its header is kept, so the refusal cannot come from reading its pixels.
    Image.new("1", (6000, 6000)).save(tmp_path / "huge.png")
    (tmp_path / "huge.png").write_bytes((tmp_path / "huge.png").read_bytes()[:100])

    result = measure_folder(tmp_path, progress=False)
    assert result.features["lobes"].to_dict() == {"lobed.png": 3, "round.JPG": 1, "saved.jfif": 1}
    assert list(result.features.columns) == list(FEATURES.index)
    assert result.outlines.shape == result.cell_outlines.shape == (3, 64, 2)
    reasons = {
        "cut.jpg": "truncated",
        "grey.png": "grey",
        "huge.png": "6000 x 6000",
        "more": "subfolders",
        "red cells.png": "no white cell",
        "slide.xyz": "not an image",
        "stack.tif": "2 pictures",
        "text.jpg": "not an image",
        "zeroed.bmp": "damaged",
        "zeroed.png": "damaged",
    }
    assert list(result.problems.index) == list(reasons)
    for name, reason in reasons.items():
        assert reason in result.problems[name]


def test_folder_errors(tmp_path):
    with pytest.raises(FileNotFoundError, match="not a folder"):
        measure_folder(tmp_path / "missing")
    with pytest.raises(ValueError, match="holds no images"):
        measure_folder(tmp_path)
    with pytest.raises(ValueError, match="empty"):
        measure_folder([])
    with pytest.raises(ValueError, match=r"2 images are called 1\.png"):
        measure_folder(["a/1.png", "b/1.png"])


def test_repeats_are_known_by_the_red_cells_around_them(tmp_path, monkeypatch):
    glass, red, *_ = STAINS["pale"]

    def field(seed):
        spots = np.random.default_rng(seed).uniform((-200, -150, 12), (200, 150, 18), (70, 3))
        return draw(cell=[], extra=[(RED_CELLS, glass), (spots, red)])

    first, second = field(1), field(2)
    views = {"a": first[:240, :320], "b": second[:240, :320], "c": first[50:290, 70:390] // 4 * 3}
    for name, rgb in views.items():
        Image.fromarray(rgb).save(tmp_path / f"{name}.png")
    paths = sorted(tmp_path.iterdir())
    outlines = measure_folder(paths, progress=False).outlines
    assert group_repeats(match_scores(paths, outlines=outlines)).tolist() == [0, 1, 0]
    with pytest.raises(ValueError, match="3 images but 2 outlines"):
        match_scores(paths, outlines=outlines[:2])
    monkeypatch.setattr("helpers.imaging.matching.MAX_MATCHED", 2)
    with pytest.raises(ValueError, match="the limit is 2 photographs"):
        match_scores(paths, outlines=outlines)
