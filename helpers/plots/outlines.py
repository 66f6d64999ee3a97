"""Cells drawn from their traced outlines."""

import numpy as np
from matplotlib.patches import Polygon
from sklearn.decomposition import PCA
from sklearn.utils import Bunch

from helpers.plots.picture import GREY, Picture, canvas, look, styled

EXAMPLES = 5


def examples(cells: Bunch) -> dict[str, np.ndarray]:
    """Return the positions of the cells whose features lie nearest their family's median."""
    ranks = cells.data.rank().reset_index(drop=True)
    return {
        name: (family - family.median()).abs().sum(axis=1).nsmallest(EXAMPLES).index.to_numpy()
        for name, family in ranks.groupby(cells.target.array, observed=True)
    }


@styled
def families(cells: Bunch, *, title: str, alt: str) -> Picture:
    """Draw a row of typical cells for each family of `load_cell_features`, all at one scale."""
    figure = canvas(title, height=4.4)
    chosen = examples(cells)
    grid = figure.subplots(len(chosen), EXAMPLES)
    centres = (cells.cell_outlines.min(axis=1) + cells.cell_outlines.max(axis=1)) / 2
    reach = 0.53 * np.ptp(cells.cell_outlines[np.concatenate([*chosen.values()])], axis=1).max()
    for axes, (name, rows) in zip(grid, chosen.items(), strict=True):
        for ax, row in zip(axes, rows, strict=True):
            ax.add_patch(Polygon(cells.cell_outlines[row] - centres[row], fc="#eeeeee", ec=GREY))
            ax.add_patch(Polygon(cells.outlines[row] - centres[row], color=look(name, 0)[0]))
            ax.set(
                xlim=(-reach, reach),
                ylim=(reach, -reach),
                aspect="equal",
                xticks=[],
                yticks=[],
                frame_on=False,
            )
        axes[0].set_ylabel(name)
    return Picture(figure, alt)


@styled
def shape_axes(pca: PCA, *, title: str, alt: str, count: int = 3) -> Picture:
    """Draw the shapes along the first axes of a PCA that was fitted to aligned outlines."""
    figure = canvas(title, height=1.0 + 1.15 * count)
    steps = [-2, -1, 0, 1, 2]
    grid = figure.subplots(count, len(steps), sharex=True, sharey=True, squeeze=False)
    for number, axes in enumerate(grid):
        direction = pca.components_[number] * np.sqrt(pca.explained_variance_[number])
        for ax, step in zip(axes, steps, strict=True):
            ax.fill(*(pca.mean_ + step * direction).reshape(-1, 2).T, color=GREY)
            ax.set(aspect="equal", xticks=[], yticks=[], frame_on=False)
        axes[0].set_ylabel(f"PC{number + 1}")
    for ax, step in zip(grid[-1], steps, strict=True):
        ax.set_xlabel(f"{step:+}" if step else "mean")
    figure.supxlabel("standard deviations along the axis", size=11.5)
    return Picture(figure, alt)
