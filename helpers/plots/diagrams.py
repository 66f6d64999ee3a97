"""Figures that explain one idea: a vote, a set of folds, a matrix, a grid of scores."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.patches import Circle, Patch
from numpy.typing import ArrayLike

from helpers.plots.charts import draw_classes
from helpers.plots.picture import GREY, Picture, canvas, look, styled
from helpers.scoring.confusion import ConfusionMatrix

_SHADES = LinearSegmentedColormap.from_list(
    "shades", ["white", "#9580d0"]
)  # black text reads on all


@styled
def neighbours(
    points: pd.DataFrame,
    classes: pd.Series,
    *,
    new: tuple[float, float],
    k: int,
    title: str,
    alt: str,
) -> Picture:
    """Plot a new point among known ones, inside a circle that holds its k nearest neighbours."""
    figure = canvas(title, height=4.1)
    ax = figure.subplots()
    draw_classes(ax, points, classes)
    distance = np.linalg.norm(points.to_numpy() - new, axis=1)
    radius = np.sort(distance)[k - 1 : k + 1].mean()
    for voter in points.to_numpy()[distance < radius]:
        ax.plot(*np.transpose([new, voter]), color="black", linewidth=1, zorder=0)
    ax.add_patch(Circle(new, radius, color="#eeeeee", zorder=-1))
    ax.plot(*new, "k*", markersize=12, label="new")
    ax.set(
        aspect="equal",
        xlim=new[0] + radius * np.array([-4, 4]),
        ylim=new[1] + radius * np.array([-2, 2]),
    )
    figure.legend(loc="outside lower center", ncols=4, columnspacing=0.8, handletextpad=0.1)
    return Picture(figure, alt)


@styled
def folds(f: int, *, title: str, alt: str) -> Picture:
    """Draw which of f folds each round of cross validation holds out."""
    figure = canvas(title, height=3.3)
    ax = figure.subplots()
    numbers, colours = np.arange(1, f + 1), ["#dcdcdc", GREY]
    ax.pcolormesh(
        numbers, numbers, np.eye(f), cmap=ListedColormap(colours), edgecolors="white", linewidth=3
    )
    ax.set(xlabel="fold", ylabel="round", xticks=numbers, yticks=numbers, ylim=(f + 0.5, 0.5))
    ax.spines[:].set_visible(False)
    key = [Patch(color=colour) for colour in colours]
    figure.legend(key, ["training", "validation"], loc="outside lower center", ncols=2)
    return Picture(figure, alt)


@styled
def crowd(counts: Mapping[str, int], *, per_dot: int, title: str, alt: str) -> Picture:
    """Draw named groups of people as rows of dots. The last group is the grey background."""
    figure = canvas(title, height=3.9)
    ax = figure.subplots()
    start = 0
    for number, (name, people) in enumerate(counts.items()):
        dots = start + np.arange(round(people / per_dot))
        colour, marker, _ = look(name, number)
        colour = "#d0d0d0" if number == len(counts) - 1 else colour
        ax.scatter(dots % 31, -(dots // 31), s=70, c=colour, marker=marker, label=name)
        start += len(dots)
    ax.set(xticks=[], yticks=[], frame_on=False, xlabel=f"each mark stands for {per_dot:,} people")
    figure.legend(loc="outside lower center", ncols=2)
    return Picture(figure, alt)


@styled
def confusion(cm: ConfusionMatrix, *, title: str = "Confusion matrix") -> Picture:
    """Plot a confusion matrix, shading each cell by its share of its row."""
    size = len(cm.labels)
    side = max(3.6, 1.8 + 0.5 * size)
    ax = canvas(title, height=side, width=side + 2).subplots()
    shares = cm.counts.div(cm.counts.sum(axis=1), axis=0).fillna(0)
    _grid(ax, cm.counts.map("{:,}".format), shares, "share of the row (%)", limits=(0, 1))
    if size > 3:
        ax.tick_params(axis="x", labelrotation=90)
    rows = [f"Actual {name}: {', '.join(map(str, row))}." for name, *row in cm.counts.itertuples()]
    columns = ", ".join(map(str, cm.labels))
    return Picture(ax.figure, f"Confusion matrix with columns {columns}. {' '.join(rows)}")


@styled
def heat_map(scores: pd.DataFrame, *, score: str, title: str, alt: str) -> Picture:
    """Plot a grid of shares as percentages. The axes take the names of its index and columns."""
    ax = canvas(title, height=1.5 + 0.34 * len(scores)).subplots()
    limits = scores.min(axis=None), scores.max(axis=None)
    _grid(ax, (100 * scores).map("{:.0f}".format), scores, f"{score} (%)", limits=limits)
    return Picture(ax.figure, alt)


def _grid(
    ax: Axes, text: pd.DataFrame, shade: ArrayLike, key: str, *, limits: tuple[float, float]
) -> None:
    shade, (low, high) = np.asarray(shade), limits
    image = ax.imshow(100 * shade, cmap=_SHADES, vmin=100 * low, vmax=100 * high, aspect="auto")
    for (row, column), value in np.ndenumerate(text):
        ax.text(column, row, value, ha="center", va="center")
    ax.set_xticks(range(text.shape[1]), [str(name) for name in text.columns])
    ax.set_yticks(range(text.shape[0]), [str(name) for name in text.index])
    ax.set(xlabel=text.columns.name, ylabel=text.index.name)
    ax.spines[:].set_visible(False)
    ax.figure.colorbar(image, ax=ax, label=key)
