"""Points, curves, histograms and intervals on labelled axes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from helpers.plots.picture import GREY, Picture, canvas, look, styled


@styled
def scatter(points: pd.DataFrame, classes: pd.Series, *, title: str, alt: str) -> Picture:
    """Plot a table's first two columns, with a colour and a marker for each class."""
    ax = canvas(title, height=4.3).subplots()
    draw_classes(ax, points, classes)
    return _finish(ax, alt)


@styled
def strip(classes: pd.Series, *, x: str, title: str, alt: str) -> Picture:
    """Plot a row of points for each class, evenly spaced in the order of a numeric index."""
    ax = canvas(title, height=3.2).subplots()
    ordered = classes.sort_index()
    rows, names = pd.factorize(ordered, sort=True)
    jitter = np.random.default_rng(0).uniform(-0.35, 0.35, len(rows))
    ax.scatter(range(len(rows)), jitter - rows, s=12, color=GREY)
    ticks = np.linspace(0, len(rows) - 1, 9, dtype=int)
    ax.set_xticks(ticks, [f"{n:,}" for n in ordered.index[ticks]], rotation=40, ha="right")
    ax.set_yticks(-np.arange(len(names)), names)
    ax.set(xlabel=x, ylabel=classes.name)
    return Picture(ax.figure, alt)


@styled
def curves(
    series: Mapping[str, tuple[ArrayLike, ArrayLike]],
    *,
    x: str,
    y: str,
    title: str,
    alt: str,
    levels: Mapping[str, float] | None = None,
    window: tuple[float, float] | None = None,
    percent_x: bool = False,
    **axes: Any,
) -> Picture:
    """Plot named (x, y) curves whose y is a share.

    `levels` are named horizontal lines, and `window` is a range of x to shade. Other arguments,
    such as `xlim`, go to matplotlib's `Axes.set`.
    """
    ax = canvas(title, height=4.3).subplots()
    for number, (name, (across, up)) in enumerate(series.items()):
        colour, marker, dashes = look(name, number)
        marker = marker if np.size(across) <= 20 else ""
        ax.plot(across, up, color=colour, marker=marker, linestyle=dashes, linewidth=2, label=name)
    for name, level in (levels or {}).items():
        ax.axhline(level, color=GREY, linestyle=":", label=name)
    if window:
        ax.axvspan(*window, color="#e4e4e4", zorder=0, label="scored window")
    ax.set(xlabel=x, ylabel=y, **axes)
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    if percent_x:
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _finish(ax, alt)


@styled
def histograms(
    samples: Mapping[str, ArrayLike],
    *,
    x: str,
    y: str,
    title: str,
    alt: str,
    bins: Any = 30,
    marks: Mapping[str, float] | None = None,
    percent_x: bool = False,
) -> Picture:
    """Plot named samples one above the other, on one x axis. `marks` are named upright lines."""
    figure = canvas(title, height=2.2 + 1.1 * len(samples))
    rows = figure.subplots(len(samples), sharex=True, squeeze=False)[:, 0]
    pooled = np.concatenate([np.ravel(values) for values in samples.values()])
    edges = np.histogram_bin_edges(pooled, bins).astype(float)
    step = np.diff(edges).mean()  # further bins hold any values that the given ones leave out
    more = np.ceil(np.array([edges[0] - pooled.min(), pooled.max() - edges[-1]]).clip(0) / step)
    ends = edges[[0, -1]] + more * [-step, step]
    edges = np.pad(edges, more.astype(int), "linear_ramp", end_values=ends)
    for number, (ax, (name, values)) in enumerate(zip(rows, samples.items(), strict=True)):
        ax.hist(np.ravel(values), edges, color=look(name, number + 2)[0], edgecolor="white")
        ax.set_title(name, loc="left")
        for label, value in (marks or {}).items():
            ax.axvline(value, color="black", linestyle="--", label=label)
    rows[-1].set_xlabel(x)
    figure.supylabel(y, size=11.5)
    if percent_x:
        rows[-1].xaxis.set_major_formatter(PercentFormatter(1))
    return _finish(rows[-1], alt)


@styled
def estimates(
    table: pd.DataFrame,
    *,
    x: str,
    title: str,
    alt: str,
    marks: Mapping[str, float] | None = None,
    percent_x: bool = True,
) -> Picture:
    """Plot each row's first column as a dot, on a bar from its `low` to its `high`."""
    ax = canvas(title, height=1.9 + 0.38 * len(table)).subplots()
    for row, (name, values) in enumerate(table.iterrows()):
        colour, marker, _ = look(name, 0)
        ax.plot([values["low"], values["high"]], [row, row], color=colour, linewidth=2)
        ax.plot(values.iloc[0], row, color=colour, marker=marker, markersize=8)
    for label, value in (marks or {}).items():
        ax.axvline(value, color=GREY, linestyle=":", label=label)
    ax.set_yticks(range(len(table)), [str(name) for name in table.index])
    ax.set(xlabel=x, ylim=(len(table) - 0.5, -0.5))
    ax.locator_params(axis="x", nbins=5)
    if percent_x:
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return _finish(ax, alt)


def draw_classes(ax: Axes, points: pd.DataFrame, classes: pd.Series) -> None:
    """Draw a table's first two columns, class by class."""
    groups = points.groupby(classes.set_axis(points.index), observed=True)
    for number, (name, members) in enumerate(groups):
        colour, marker, _ = look(name, number)
        across, up = members.iloc[:, 0], members.iloc[:, 1]
        ax.scatter(
            across,
            up,
            s=34 if len(points) > 20 else 130,
            c=colour,
            marker=marker,
            edgecolors="white",
            linewidths=0.4,
            label=str(name),
        )
    ax.set(xlabel=points.columns[0], ylabel=points.columns[1])


def _finish(ax: Axes, alt: str) -> Picture:
    """Put the legend, if there is one, beneath the axes."""
    figure: Any = ax.figure
    handles, names = ax.get_legend_handles_labels()
    if names:
        columns = 3 if max(map(len, names)) < 15 else 2
        figure.legend(handles, names, loc="outside lower center", ncols=columns)
    return Picture(figure, alt)
