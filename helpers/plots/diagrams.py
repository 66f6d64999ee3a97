"""Figures that explain one idea: a vote, a set of folds, a matrix, a grid of scores."""

import textwrap
from collections.abc import Iterable, Mapping
from itertools import chain

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.patches import Circle, Patch
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from helpers.plots.charts import draw_classes
from helpers.plots.picture import GREY, Picture, canvas, look, styled
from helpers.scoring.confusion import ConfusionMatrix

_SHADES = LinearSegmentedColormap.from_list("", ["white", "#9580d0"])  # black text reads on all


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
    if k not in range(1, len(points) + 1):
        raise ValueError(f"k must be a whole number from 1 to {len(points)}, not {k!r}.")
    figure = canvas(title, height=4.1)
    ax = figure.subplots()
    draw_classes(ax, points, classes)
    distance = np.linalg.norm(points.to_numpy() - new, axis=1)
    radius = np.sort(distance)[k - 1 : k + 1].mean()
    for voter in points.to_numpy()[np.argsort(distance, kind="stable")[:k]]:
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
    wrap = textwrap.TextWrapper(12 if size <= 3 else 40, break_long_words=False)
    names = pd.Index([wrap.fill(str(name)) for name in cm.labels], name="actual")
    text = cm.counts.map(lambda n: f"{n:,}" if n or size <= 10 else "")
    text.index, text.columns = names, names.rename("predicted")
    (long, high), (digits, _) = _room(names), _room([f"{cm.counts.max(axis=None):,}"])
    is_level = size * long <= 5.5  # whether the names fit side by side
    across, beneath = (long, high) if is_level else (high, long)
    width = 1.3 + long + max(3, 1.06 * size * max(digits, across))
    ax = canvas(title, height=1.1 + max(2.2, size * high) + beneath, width=width).subplots()
    shares = cm.counts.div(cm.counts.sum(axis=1), axis=0).fillna(0)
    _grid(ax, text, shares, "share of the row (%)", limits=(0, 1))
    ax.tick_params(axis="x", labelrotation=0 if is_level else 90)
    rows = [f"Actual {name}: {', '.join(map(str, row))}." for name, *row in cm.counts.itertuples()]
    columns = ", ".join(map(str, cm.labels))
    return Picture(ax.figure, f"Confusion matrix with columns {columns}. {' '.join(rows)}")


@styled
def heat_map(scores: pd.DataFrame, *, score: str, title: str, alt: str) -> Picture:
    """Plot a grid of shares as percentages. The axes take the names of its index and columns."""
    width = max(6.2, 1.6 + 0.3 * scores.shape[1])
    ax = canvas(title, height=max(2.6, 1.5 + 0.34 * len(scores)), width=width).subplots()
    limits = scores.min(axis=None), scores.max(axis=None)
    text = (100 * scores).map("{:.0f}".format).mask(scores.isna(), "")
    _grid(ax, text, scores, f"{score} (%)", limits=limits)
    return Picture(ax.figure, alt)


def _grid(
    ax: Axes, text: pd.DataFrame, shade: pd.DataFrame, key: str, *, limits: tuple[float, float]
) -> None:
    edges = (np.arange(count + 1) - 0.5 for count in text.shape[::-1])
    image = ax.pcolormesh(*edges, 100 * shade, cmap=_SHADES, clim=np.multiply(100, limits))
    ax.set(xlim=(-0.5, text.shape[1] - 0.5), ylim=(len(text) - 0.5, -0.5))
    for value in sorted(set(text.to_numpy().flat) - {""}):
        places = np.argwhere(text.to_numpy() == value)[:, ::-1]
        if text.size <= 200:
            for column, row in places:
                ax.text(column, row, value, ha="center", va="center")
        else:  # stamping one outline in many places is far quicker than setting text in each
            outline = TextPath((0, 0), value, size=11.5)
            middle = (outline.vertices[:, 0].max() / 2, 4.2)
            stamp = Path(outline.vertices - middle, outline.codes)
            reach = 2 * np.abs(stamp.vertices).max()
            ax.plot(*places.T, "k", linestyle="", marker=stamp, ms=reach, mew=0, label=value)
    ax.set_xticks(range(text.shape[1]), [str(name) for name in text.columns])
    ax.set_yticks(range(text.shape[0]), [str(name) for name in text.index])
    ax.set(xlabel=text.columns.name, ylabel=text.index.name)
    ax.spines[:].set_visible(False)
    ax.figure.colorbar(image, ax=ax, label=key)


def _room(texts: Iterable[str]) -> tuple[float, float]:
    """Return the width and the height, in inches, of a space that holds any of the texts."""
    lines = [text.split("\n") for text in texts]
    widths = [
        TextPath((0, 0), line or "0", size=11.5).vertices[:, 0].max() for line in chain(*lines)
    ]
    return 0.12 + max(widths) / 72, 0.05 + 0.2 * max(map(len, lines))
