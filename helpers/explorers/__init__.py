"""Sliders over results computed in Python. They need no kernel, so they work in the book."""

from helpers.explorers.views import d_k_f, prevalence, threshold

__all__ = ["d_k_f", "prevalence", "threshold"]
