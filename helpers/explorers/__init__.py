"""Pictures that move, drawn in Python. They need no kernel, so they work in the book."""

from helpers.explorers.views.ch01_cross_validation import neighbours, rounds
from helpers.explorers.views.ch03_recall_specificity_precision import prevalence
from helpers.explorers.views.ch05_shape_space import nearest_shapes, principal_axis
from helpers.explorers.views.ch06_effects_of_d_k_f import d_k_f
from helpers.explorers.views.ch09_kdd_experiment import threshold

__all__ = [
    "d_k_f",
    "nearest_shapes",
    "neighbours",
    "prevalence",
    "principal_axis",
    "rounds",
    "threshold",
]
