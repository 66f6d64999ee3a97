"""Each plot draws the numbers that it is given, in the right place and under the right name."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.textpath import TextPath
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA

from helpers import ConfusionMatrix, datasets, plots
from helpers.imaging import read_image

WORDS = {"title": "A point", "alt": "What it shows"}
POINTS = pd.DataFrame({"across": [0.0, 1, 3, 7], "up": [0.5, 0, 1, 2]})
KINDS = pd.Series(["b", "a", "b", "a"], name="kind")


def ticks(axis):
    return {
        label.get_text(): place
        for label, place in zip(axis.get_ticklabels(), axis.get_ticklocs(), strict=True)
    }


def cells(ax):
    """Read a grid as a person would: the text where a row's name meets a column's."""
    written = {text.get_position(): text.get_text() for text in ax.texts}
    columns, rows = ticks(ax.xaxis), ticks(ax.yaxis)
    return {(r, c): written.get((x, y)) for r, y in rows.items() for c, x in columns.items()}


def marks(ax):
    return {dots.get_label(): dots.get_offsets().tolist() for dots in ax.collections}


def lines(ax):
    return {line.get_label(): line.get_xydata().tolist() for line in ax.lines}


def test_confusion_has_actual_classes_down_and_predicted_across():
    picture = plots.confusion(ConfusionMatrix([[3, 1], [0, 2000]], labels=["ill", "well"]))
    ax = picture.figure.axes[0]
    assert (ax.get_ylabel(), ax.get_xlabel(), ax.yaxis_inverted()) == ("actual", "predicted", True)
    assert cells(ax) == {
        ("ill", "ill"): "3",
        ("ill", "well"): "1",
        ("well", "ill"): "0",
        ("well", "well"): "2,000",
    }
    assert_allclose(ax.collections[0].get_array(), [[75, 25], [0, 100]])
    assert ax.collections[0].get_clim() == (0, 100)
    assert picture.alt.endswith("Actual ill: 3, 1. Actual well: 0, 2000.")


def test_a_large_confusion_stamps_each_count_in_its_cell():
    counts = np.random.default_rng(0).integers(0, 12, (30, 30))
    ax = plots.confusion(ConfusionMatrix(counts, labels=range(30))).figure.axes[0]
    drawn = np.zeros_like(counts)
    for line in ax.lines:
        assert_array_equal(line.get_marker().codes, TextPath((0, 0), line.get_label()).codes)
        drawn[line.get_ydata(), line.get_xdata()] = int(line.get_label())
    assert_array_equal(drawn, counts)


@pytest.mark.parametrize("size", [2, 3, 7])
@pytest.mark.parametrize(
    "name", ["invasive ductal carcinoma, grade", "MAMMARY_ADENOMA", "$5 $", ""]
)
def test_no_name_or_count_overprints_another(name, size):
    cm = ConfusionMatrix(np.full((size, size), 198_000), labels=[f"{name}{n}" for n in range(size)])
    picture = plots.confusion(cm)
    picture._repr_mimebundle_()
    ax, page = picture.figure.axes[0], picture.figure.bbox
    boxes = [
        t.get_window_extent() for t in [*ax.get_xticklabels(), *ax.get_yticklabels(), *ax.texts]
    ]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(page.contains(*box.min) and page.contains(*box.max) for box in boxes)


def test_heat_map():
    scores = pd.DataFrame(
        [[0.5, 0.617], [0.25, np.nan]], pd.Index([3, 10], name="d"), pd.Index([1, 5], name="k")
    )
    ax = plots.heat_map(scores, score="recall", **WORDS).figure.axes[0]
    assert cells(ax) == {("3", "1"): "50", ("3", "5"): "62", ("10", "1"): "25", ("10", "5"): None}
    assert (ax.get_ylabel(), ax.get_xlabel()) == ("d", "k")
    assert_allclose(ax.collections[0].get_array().filled(np.nan), 100 * scores)


def test_scatter():
    ax = plots.scatter(POINTS, KINDS, **WORDS).figure.axes[0]
    assert marks(ax) == {"a": [[1, 0], [7, 2]], "b": [[0, 0.5], [3, 1]]}
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("across", "up")


def test_strip_puts_each_case_in_its_row_in_the_order_of_the_index():
    ax = plots.strip(KINDS.set_axis([40, 10, 3000, 20]), x="ID", **WORDS).figure.axes[0]
    rows = ticks(ax.yaxis)
    expected = [[0, rows["a"]], [1, rows["a"]], [2, rows["b"]], [3, rows["b"]]]
    assert ax.collections[0].get_offsets().round().tolist() == expected
    assert ticks(ax.xaxis) == {"10": 0, "20": 1, "40": 2, "3,000": 3}


def test_curves():
    series = {"one": ([0, 2], [0.1, 0.9]), "two": ([1, 3], [0.4, 0.5])}
    picture = plots.curves(series, x="x", y="y", levels={"clown": 0.3}, window=(0.5, 2), **WORDS)
    ax = picture.figure.axes[0]
    assert lines(ax) == {
        "one": [[0, 0.1], [2, 0.9]],
        "two": [[1, 0.4], [3, 0.5]],
        "clown": [[0, 0.3], [1, 0.3]],
    }
    assert (ax.patches[0].get_x(), ax.patches[0].get_width()) == (0.5, 1.5)
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.yaxis.get_major_formatter()(0.4)) == (
        "x",
        "y",
        "40%",
    )


@pytest.mark.parametrize("bins", [[0, 1, 2, 3], [1, 2]], ids=["wide enough", "too narrow"])
def test_histograms_count_every_value_in_shared_bins(bins):
    samples = {"first": [0.5, 0.6, 1.5], "second": [2.5]}
    axes = plots.histograms(
        samples, x="x", y="y", bins=bins, marks={"ours": 2.2}, **WORDS
    ).figure.axes
    bars = {
        ax.get_title("left"): [(bar.get_x(), bar.get_height()) for bar in ax.patches] for ax in axes
    }
    assert bars == {"first": [(0, 2), (1, 1), (2, 0)], "second": [(0, 0), (1, 0), (2, 1)]}
    assert [lines(ax)["ours"][0][0] for ax in axes] == [2.2, 2.2]


def test_estimates():
    table = pd.DataFrame({"value": [0.3, 0.8], "low": [0.1, 0.7], "high": [0.6, 0.85]}, ["a", "b"])
    ax = plots.estimates(table, x="recall", marks={"clown": 0.5}, **WORDS).figure.axes[0]
    a, b = ticks(ax.yaxis)["a"], ticks(ax.yaxis)["b"]
    assert list(lines(ax).values()) == [
        [[0.1, a], [0.6, a]],
        [[0.3, a]],
        [[0.7, b], [0.85, b]],
        [[0.8, b]],
        [[0.5, 0], [0.5, 1]],
    ]


@pytest.mark.parametrize(
    ("new", "k", "voters"),
    [((2.5, 1), 1, [[3, 1]]), ((2.5, 1), 2, [[3, 1], [1, 0]]), ((2, 0.5), 1, [[1, 0]])],
    ids=["one", "two", "a tie"],
)
def test_neighbours_joins_the_new_point_to_its_k_nearest(new, k, voters):
    ax = plots.neighbours(POINTS, KINDS, new=new, k=k, **WORDS).figure.axes[0]
    assert list(lines(ax).values()) == [*([list(new), voter] for voter in voters), [list(new)]]
    distances = np.sort(np.linalg.norm(POINTS.to_numpy() - new, axis=1))
    assert ax.patches[0].center == new and distances[k - 1] <= ax.patches[0].radius <= distances[k]


def test_folds_holds_out_one_fold_a_round():
    figure = plots.folds(4, **WORDS).figure
    mesh, key = figure.axes[0].collections[0], figure.legends[0]
    colours = {
        text.get_text(): patch.get_facecolor()
        for text, patch in zip(key.texts, key.get_patches(), strict=True)
    }
    assert_array_equal(
        (mesh.to_rgba(mesh.get_array()) == colours["validation"]).all(axis=2), np.eye(4)
    )


def test_crowd_gives_each_group_its_own_marks():
    ax = plots.crowd(
        {"ill": 1000, "missed": 480, "well": 20_000}, per_dot=500, **WORDS
    ).figure.axes[0]
    assert {name: len(dots) for name, dots in marks(ax).items()} == {
        "ill": 2,
        "missed": 1,
        "well": 40,
    }
    assert len({tuple(dot) for dots in marks(ax).values() for dot in dots}) == 43


def test_families_draws_nuclei_of_the_family_named_at_one_scale():
    data = datasets.load_cell_features()
    axes = plots.families(data, **WORDS).figure.axes
    shapes = data.outlines - data.outlines[:, :1]
    for row in np.reshape(axes, (3, -1)):
        for ax in row:
            nucleus = ax.patches[1].get_xy()[: shapes.shape[1]]
            is_drawn = np.isclose(shapes, nucleus - nucleus[0], atol=0.01).all(axis=(1, 2))
            assert set(data.target[is_drawn]) == {row[0].get_ylabel()}
    assert len({(ax.get_xlim(), ax.get_ylim()) for ax in axes}) == 1


def test_shape_axes_steps_by_standard_deviations():
    pca = PCA(2).fit(np.random.default_rng(0).normal(size=(20, 8)))
    grid = np.reshape(plots.shape_axes(pca, count=2, **WORDS).figure.axes, (2, -1))
    assert [ax.get_xlabel() for ax in grid[1]] == ["-2", "-1", "mean", "+1", "+2"]
    for axis, row in zip(np.eye(2), grid, strict=True):
        places = pca.transform([ax.patches[0].get_xy()[:4].ravel() for ax in row])
        assert_allclose(
            places / np.sqrt(pca.explained_variance_), np.outer(range(-2, 3), axis), atol=1e-9
        )


def test_gallery_outlines_each_mask_on_its_own_image():
    image, mask = np.arange(48.0).reshape(6, 8), np.zeros((6, 8), bool)
    mask[1:3, 4:7] = True
    first, second = plots.gallery([("a", image, [mask]), ("b", -image, [])], **WORDS).figure.axes
    assert (first.get_title(), second.get_title(), len(second.collections)) == ("a", "b", 0)
    assert_array_equal([ax.images[0].get_array() for ax in (first, second)], [image, -image])
    assert first.collections[0].get_paths()[0].get_extents().extents.tolist() == [
        3.5,
        0.5,
        6.5,
        2.5,
    ]


def test_crop_centres_on_the_outline_and_stays_inside_the_image():
    places = np.stack(np.meshgrid(range(640), range(480)), axis=-1)
    assert plots.crop(places, np.array([[390, 190], [410, 210]]))[140, 140].tolist() == [400, 200]
    assert plots.crop(places, np.array([[630, 0], [639, 9]]))[0, -1].tolist() == [639, 0]


def test_family_photographs_show_the_cells_that_families_draws(bccd):
    data = datasets.load_cell_features()
    outline = plots.families(data, **WORDS).figure.axes[7].patches[0].get_xy()
    shapes = data.cell_outlines - data.cell_outlines[:, :1]
    row = np.abs(shapes - (outline - outline[0])[: shapes.shape[1]]).sum(axis=(1, 2)).argmin()
    photograph = read_image(bccd.images[data.target.index[row]])
    ax = plots.family_photographs(data).figure.axes[7]
    assert ax.get_title() == data.target.iloc[row]
    assert_array_equal(ax.images[0].get_array(), plots.crop(photograph, data.cell_outlines[row]))


def test_metadata_holds_the_whole_title_and_the_source_of_photographs():
    title = "A title that is long enough to be wrapped, at a hyphen: held-out cells"
    for panels in [[("a", np.eye(3), [])], []]:
        picture = plots.gallery(panels, title=title, alt="Cells", source="bccd")
        data, metadata = picture._repr_mimebundle_()
        assert bool(data) == bool(panels)
        assert metadata == {
            "image/png": {"title": title, "alt": "Cells", "width": 620},
            "photographs": {"source": "bccd"},
        }
