"""The explorers of chapter 5."""

import numpy as np
from sklearn.decomposition import PCA

from helpers import datasets, source_recipe
from helpers.explorers import readouts as show
from helpers.explorers.sliders import Explorer, Slider, moving, pickable
from helpers.imaging.outlines import align_outlines
from helpers.web import svg
from helpers.web.markup import percent

TURNS = range(-60, 120, 10)  # degrees from PC1
_RANKS = ["this cell", "nearest", "second", "third"]


def principal_axis() -> Explorer:
    """Turn an axis through the sepals of the setosa irises, and see how much spread it keeps."""
    iris = datasets.load_iris()
    cloud = iris.data.loc[iris.target == "setosa", ["sepal length", "sepal width"]].to_numpy()
    pca = PCA(svd_solver="full").fit(cloud)
    centre, centred = pca.mean_, cloud - pca.mean_
    best = np.degrees(np.arctan2(*pca.components_[0, ::-1])) % 180
    radians = np.radians(best + np.array(TURNS))
    directions = np.column_stack([np.cos(radians), np.sin(radians)])
    along = directions @ centred.T
    kept = along.var(axis=1) / centred.var(axis=0).sum()
    axes = show.Axes(centre[0] + [-1.5, 1.5], centre[1] + [-1.3, 1.3], 270, 234, left=42, top=2)
    names = {0: "PC1", 90: "PC2"}
    slider = Slider("Angle", [f"{best + turn:z.0f}°" for turn in TURNS], 1)

    def shadows(at: int) -> str:
        feet = axes(*(centre + np.outer(along[at], directions[at])).T)
        drops = np.column_stack([*axes(*cloud.T), *feet])
        path = "".join(dict.fromkeys("M{:.0f} {:.0f} {:.0f} {:.0f}".format(*d) for d in drops))
        dots = "".join(dict.fromkeys(map("M{:.0f} {:.0f}h0".format, *feet)))
        ends = centre + np.outer([-1.3, 1.3], directions[at])
        name = svg.text(0, 0, names.get(TURNS[at], ""), style="jc-bold jc-halo")
        return (
            f'<path d="{path}" stroke="#888" stroke-width=".7"/>'
            + svg.line(*axes(*ends.T), show.ACCENT)
            + f'<path d="{dots}" stroke="currentColor" stroke-width="4.5" stroke-linecap="round"/>'
            + svg.at(*axes(*(centre + 1.15 * directions[at] + [0.2, 0])), name)
        )

    def result(at: int) -> str:
        dots = "".join(dict.fromkeys(map("M{:.0f} 28h0".format, 160 + 110 * along[at])))
        verdicts = {
            0: "This is PC1. No other axis spreads the flowers so widely.",
            90: "This is PC2, at right angles to PC1. It holds what PC1 leaves out.",
        }
        flat = svg.picture(
            svg.text(160, 12, "the same dots, with the axis laid flat"),
            svg.line([10, 310], [28, 28], show.ACCENT),
            f'<path d="{dots}" stroke="currentColor" stroke-width="5" stroke-linecap="round"/>',
            height=42,
            alt="Each flower's position along the axis.",
        )
        return (
            flat
            + show.bars([show.bar("variation kept", kept[at], percent(kept[at], 0), show.ACCENT)])
            + show.says(
                verdicts.get(TURNS[at], "Another angle spreads the dots more. Keep turning."),
                won=TURNS[at] == 0,
            )
        )

    chart = svg.picture(
        axes.frame(
            "sepal length (cm)",
            {n: str(n) for n in (4, 5, 6)},
            "sepal width (cm)",
            {3: "3", 4: "4"},
        ),
        moving(shadows, slider),
        show.members(*axes(*cloud.T), "setosa"),
        pickable(lambda at: axes(*(centre + directions[at])), slider),
        height=268,
        alt="A slanting cloud of flowers, with an axis through its centre. Each flower drops a dot "
        "onto the axis.",
    )
    dot = show.badge("its place on the axis", '<circle r="2.5"/>')
    left = [chart, show.key([show.badge("setosa"), dot])]
    presets = {f"Show {name}": [TURNS.index(turn)] for turn, name in names.items()}
    view = show.panels(left, [moving(result, slider, tag="div")])
    return Explorer("find the best axis", [slider], view, presets)


def nearest_shapes() -> Explorer:
    """Pick a cell, and see its nucleus beside those of its neighbours in the published recipe."""
    cells, traced = datasets.load_shape_space(), datasets.load_cell_features()
    family, images = cells.target.to_numpy(), cells.target.index
    numbers = images.str.extract(r"(\d+)", expand=False).astype(int)
    nearest = source_recipe.nearest(cells, d=10)[:, : len(_RANKS) - 1]
    aligned = align_outlines(traced.outlines).reshape(len(traced.outlines), -1, 2)
    outlines = {
        image: svg.route(*(50 + 29 * outline[::2]).T) + "z"
        for image, outline in zip(traced.target.index, aligned, strict=True)
    }
    families = cells.target.value_counts(ascending=True).index
    order = np.concatenate([np.flatnonzero(family == name) for name in families])
    slider = Slider("Cell", [f"{numbers[row]}, {family[row]}" for row in order])
    points = cells.data[["PC1", "PC2"]].to_numpy()
    margin = 0.05 * np.ptp(points, axis=0)
    across, up = np.column_stack([points.min(axis=0) - margin, points.max(axis=0) + margin])
    axes = show.Axes(across, up, width=294, height=215, left=24, top=2)
    x, y = axes(*points.T)

    def links(at: int) -> str:
        row = order[at]
        stops = np.insert(nearest[row], range(1, nearest.shape[1]), row)  # out and back
        ring = svg.at(x[row], y[row], '<circle class="jc-ring" r="8"/>')
        return svg.line(x[stops], y[stops], style="jc-thin") + ring

    def card(rank: str, row: int) -> str:
        outline = outlines.get(images[row], "")
        shape = svg.picture(
            f'<path d="{outline}" fill="{show.colour(family[row])}"/>',
            svg.text(50, 54, "" if outline else "no photograph"),
            width=100,
            height=100,
            alt="The outline of its nucleus",
        )
        return f"<div><b>{rank}</b>{shape}<span>{family[row]}</span></div>"

    def cards(at: int) -> str:
        row = order[at]
        own, called = family[row], family[nearest[row, 0]]
        kin = family == own
        found = (family[nearest[kin, 0]] == own).sum()
        verdict = "✓ Right" if own == called else "✗ Wrong"
        drawn = "".join(map(card, _RANKS, [row, *nearest[row]]))
        return f'<div class="jc-cards">{drawn}</div>' + show.says(
            f"{verdict}: the nearest is a {called}. "
            f"In all, {found} of {kin.sum()} {own}s are found.",
            won=own == called,
        )

    chart = svg.picture(
        axes.frame("PC1", {}, "PC2", {}),
        *(
            show.members(x[family == f], y[family == f], f, size=2.6 if f == families[-1] else 3.4)
            for f in families[::-1]
        ),
        moving(links, slider),
        pickable(lambda at: (x[order[at]], y[order[at]]), slider),
        height=235,
        alt="The cells on the first two axes. Lines join the chosen one to its neighbours.",
    )
    small_print = show.note(
        "The map shows two of the recipe's ten dimensions. The outlines are our tracings, all "
        "at one size. The published coordinates came from other tracings."
    )
    left = [chart, show.key(map(show.badge, cells.target.cat.categories))]
    right = [moving(cards, slider, tag="div"), small_print]
    return Explorer("a cell's neighbours", [slider], show.panels(left, right))
