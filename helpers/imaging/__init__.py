"""From photographs of blood smears to measurements of their white cells.

In order: `reading`, `locating`, `segmenting`, `outlines`, `features`, `folders`, `matching`.
"""

from helpers.imaging.features import FEATURES, CellMeasurement, measure_cell
from helpers.imaging.folders import Measurements, measure_folder
from helpers.imaging.locating import correct_background, stain_map
from helpers.imaging.masks import dice
from helpers.imaging.matching import group_repeats, match_scores
from helpers.imaging.outlines import align_outlines
from helpers.imaging.reading import MAX_PIXELS, read_image
from helpers.imaging.segmenting import Segmentation, segment_cell, segment_nucleus

__all__ = [
    "FEATURES",
    "MAX_PIXELS",
    "CellMeasurement",
    "Measurements",
    "Segmentation",
    "align_outlines",
    "correct_background",
    "dice",
    "group_repeats",
    "match_scores",
    "measure_cell",
    "measure_folder",
    "read_image",
    "segment_cell",
    "segment_nucleus",
    "stain_map",
]
