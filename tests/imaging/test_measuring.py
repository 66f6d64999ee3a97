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
    for name in ("cytoplasm_pinkest", "cytoplasm_granularity"):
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


@pytest.mark.parametrize("scale", [257, 16], ids=["16-bit", "12-bit"])
def test_sixteen_bit_tiff(tmp_path, scale):
    io.imsave(tmp_path / "cell.tif", draw().astype(np.uint16) * scale, check_contrast=False)
    assert dice(segment_nucleus(read_image(tmp_path / "cell.tif")), discs(ROUND)) > 0.95


def test_sixteen_bit_colour_planes_are_refused_and_not_misread(tmp_path):
    io.imsave(tmp_path / "cell.tif", draw().transpose(2, 0, 1).astype(np.uint16) * 257)
    with pytest.raises(OSError, match="separate colour planes"):
        read_image(tmp_path / "cell.tif")


def test_every_file_is_measured_or_reported(tmp_path):
    cell = Image.fromarray(draw())
    cell.save(tmp_path / "round.JPG")
    Image.fromarray(draw(THREE_LOBES)).save(tmp_path / "lobed.png")
    cell.convert("L").save(tmp_path / "grey.png")
    Image.fromarray(draw([], cell=[])).save(tmp_path / "red cells.png")
    (tmp_path / "text.jpg").write_text("not a picture")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "round.JPG").read_bytes()[:2000])
    (tmp_path / "notes.txt").write_text("not an image, so not a problem")
    # Only its header is kept, so the refusal cannot come from reading its pixels.
    Image.new("1", (6000, 6000)).save(tmp_path / "huge.png")
    (tmp_path / "huge.png").write_bytes((tmp_path / "huge.png").read_bytes()[:100])

    result = measure_folder(tmp_path, progress=False)
    assert result.features["lobes"].to_dict() == {"lobed.png": 3, "round.JPG": 1}
    assert list(result.features.columns) == list(FEATURES.index)
    assert result.outlines.shape == result.cell_outlines.shape == (2, 64, 2)
    reasons = {
        "cut.jpg": "truncated",
        "grey.png": "grey",
        "huge.png": "6000 x 6000",
        "red cells.png": "no white cell",
        "text.jpg": "not an image",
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


def test_repeats_are_known_by_the_red_cells_around_them(tmp_path):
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
