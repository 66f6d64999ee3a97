"""The book's figures. Each takes a `title` that states its point, and `alt` text."""

from helpers.plots.charts import curves, estimates, histograms, scatter, strip
from helpers.plots.diagrams import confusion, crowd, folds, heat_map, neighbours
from helpers.plots.outlines import families, shape_axes
from helpers.plots.photographs import crop, family_photographs, gallery
from helpers.plots.picture import Picture
from helpers.plots.scores import calibration, precision_recall, roc

__all__ = [
    "Picture",
    "calibration",
    "confusion",
    "crop",
    "crowd",
    "curves",
    "estimates",
    "families",
    "family_photographs",
    "folds",
    "gallery",
    "heat_map",
    "histograms",
    "neighbours",
    "precision_recall",
    "roc",
    "scatter",
    "shape_axes",
    "strip",
]
