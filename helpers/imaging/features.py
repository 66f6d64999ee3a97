"""Measure what a haematologist looks at: size, lobes, cytoplasm, colour and texture."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import ndimage as ndi
from scipy.spatial import ConvexHull

from helpers.imaging.outlines import perimeter, trace_outline
from helpers.imaging.reading import as_rgb
from helpers.imaging.segmenting import Segmentation, blur, bounds, segment_close_up

_MEANINGS = {
    "size": {
        "nucleus_area": "Area of the nucleus, in square pixels",
        "nucleus_perimeter": "Length of the nucleus's outline, in pixels",
        "nucleus_length": "Extent of the nucleus along its long axis, in pixels",
        "nucleus_width": "Extent of the nucleus across its long axis, in pixels",
        "cell_area": "Area of the whole cell, in square pixels",
    },
    "lobes and cytoplasm": {
        "lobes": "Number of thick parts of the nucleus, separated by narrow necks or gaps",
        "nucleus_solidity": "Share of a rubber band's area around the nucleus that it fills",
        "nucleus_roundness": "Area for its perimeter: 1 for a disc, less for a winding nucleus",
        "nucleus_elongation": "Length of the nucleus over its width",
        "nucleus_plumpness": "Width of the largest disc inside the nucleus, for the nucleus's area",
        "nucleus_indentation": "Depth of the deepest notch, in nuclear radii",
        "nucleus_offset": "Distance from the cell's centre to the nucleus's, in cell radii",
        "nucleus_to_cell_ratio": "Share of the cell's area that is nucleus",
        "cytoplasm_area": "Area of the cytoplasm, in square pixels",
        "cell_roundness": "Area of the whole cell for its perimeter: 1 for a disc",
    },
    "colour and texture": {
        "nucleus_darkness": "Share of green light that the nucleus absorbs",
        "nucleus_blueness": "How much more blue than red light passes through the nucleus",
        "nucleus_purpleness": "How far green falls below the mean of red and blue in the nucleus",
        "chromatin_clumping": "Coarse light and dark patches in the nucleus",
        "chromatin_grain": "Fine speckle in the nucleus",
        "cytoplasm_darkness": "Share of green light that the cytoplasm absorbs",
        "cytoplasm_blueness": "How much more blue than red light passes through the cytoplasm",
        "cytoplasm_pinkness": "How much more red than green light passes through the cytoplasm",
        "cytoplasm_pinkest": "Pinkness of the pinkest tenth of the cytoplasm (eosinophil granules)",
        "cytoplasm_least_pink": "Pinkness of the least pink tenth (negative where it is sky blue)",
        "cytoplasm_hue": "Angle of the cytoplasm's colour, in degrees: 0 purple, + blue, - red",
        "cytoplasm_mottling": "Coarse light and dark patches in the cytoplasm, such as vacuoles",
        "cytoplasm_granularity": "Fine speckle in the cytoplasm",
        "cytoplasm_colour_spread": "How much the cytoplasm varies between red and blue",
        "nucleus_contrast": "Darkness of the nucleus minus that of the cytoplasm",
    },
}

FEATURES = pd.DataFrame(
    [(name, group, text) for group, rows in _MEANINGS.items() for name, text in rows.items()],
    columns=["feature", "group", "meaning"],
).set_index("feature")


@dataclass(frozen=True)
class CellMeasurement:
    """One cell's `FEATURES`, and its outlines as (x, y) points in the photograph's pixels."""

    features: pd.Series
    outline: np.ndarray
    cell_outline: np.ndarray


def _count_lobes(depth: np.ndarray) -> int:
    """The most pieces that the nucleus falls into as it is worn away from its edge."""
    counts = [1]
    for level in depth.max() * np.array([0.2, 0.35, 0.5, 0.65]):
        pieces, _ = ndi.label(depth > level, np.ones((3, 3)))
        counts.append(len(np.unique(pieces[depth > level + 1])))
    return max(counts)


def _form(
    masks: Segmentation, *, outline: np.ndarray, cell_outline: np.ndarray, pixel: float
) -> dict[str, float]:
    """Size and shape, from masks and outlines whose pixels are `pixel` photograph pixels wide."""
    nucleus, cell = np.argwhere(masks.nucleus), np.argwhere(masks.cell)
    radius = np.sqrt(len(nucleus) / np.pi)
    _, axes = np.linalg.eigh(np.cov(outline.T))
    width, length = np.ptp(outline @ axes, axis=0)
    hull = ConvexHull(outline)
    below_hull = -(outline @ hull.equations[:, :2].T + hull.equations[:, 2]).max(axis=1)
    depth = ndi.distance_transform_edt(np.pad(masks.nucleus[bounds(masks.nucleus)], 1))
    offset = np.linalg.norm(nucleus.mean(axis=0) - cell.mean(axis=0))
    return {
        "nucleus_area": len(nucleus) * pixel**2,
        "nucleus_perimeter": perimeter(outline) * pixel,
        "nucleus_length": length * pixel,
        "nucleus_width": width * pixel,
        "cell_area": len(cell) * pixel**2,
        "lobes": _count_lobes(depth),
        "nucleus_solidity": min(len(nucleus) / hull.volume, 1),
        "nucleus_roundness": min(4 * np.pi * len(nucleus) / perimeter(outline) ** 2, 1),
        "nucleus_elongation": length / width,
        "nucleus_plumpness": depth.max() / radius,
        "nucleus_indentation": below_hull.max() / radius,
        "nucleus_offset": offset / np.sqrt(len(cell) / np.pi),
        "nucleus_to_cell_ratio": len(nucleus) / len(cell),
        "cytoplasm_area": (len(cell) - len(nucleus)) * pixel**2,
        "cell_roundness": min(4 * np.pi * len(cell) / perimeter(cell_outline) ** 2, 1),
    }


def _interior(mask: np.ndarray) -> np.ndarray:
    """A region without its blurred edge, unless it is so thin that it is all edge."""
    inner = ndi.minimum_filter(mask, 5)
    return inner if inner.sum() > 0.1 * mask.sum() else mask


def _appearance(colour: np.ndarray, masks: Segmentation) -> dict[str, float]:
    """Colour and texture of a background-corrected close-up."""
    box = bounds(masks.cell)
    nucleus, cytoplasm = _interior(masks.nucleus[box]), _interior(masks.cytoplasm[box])
    if not cytoplasm.any():  # a bare nucleus: its rim is the nearest thing to cytoplasm
        cytoplasm = masks.nucleus[box] & ~ndi.binary_erosion(masks.nucleus[box])
    red, green, blue = colour[box].transpose(2, 0, 1)
    darkness, blueness, purpleness = 1 - green, blue - red, (red + blue) / 2 - green
    smooth = blur(green, 1)
    speckle = np.abs(green - smooth)
    least_pink, pinkness, pinkest = np.percentile((red - green)[cytoplasm], [10, 50, 90])
    hue = np.arctan2(blueness[cytoplasm].mean(), purpleness[cytoplasm].mean())
    return {
        "nucleus_darkness": darkness[nucleus].mean(),
        "nucleus_blueness": blueness[nucleus].mean(),
        "nucleus_purpleness": purpleness[nucleus].mean(),
        "chromatin_clumping": smooth[nucleus].std(),
        "chromatin_grain": speckle[nucleus].mean(),
        "cytoplasm_darkness": darkness[cytoplasm].mean(),
        "cytoplasm_blueness": blueness[cytoplasm].mean(),
        "cytoplasm_pinkness": pinkness,
        "cytoplasm_pinkest": pinkest,
        "cytoplasm_least_pink": least_pink,
        "cytoplasm_hue": np.degrees(hue),
        "cytoplasm_mottling": smooth[cytoplasm].std(),
        "cytoplasm_granularity": speckle[cytoplasm].mean(),
        "cytoplasm_colour_spread": blueness[cytoplasm].std(),
        "nucleus_contrast": darkness[nucleus].mean() - darkness[cytoplasm].mean(),
    }


def measure_cell(rgb: ArrayLike) -> CellMeasurement:
    """Segment and measure the most prominent white cell of a photograph.

    Sizes are in pixels, so they compare only between photographs of one magnification.

    Raises
    ------
    ValueError
        If the image holds no white cell, is grey, or is too large.

    Examples
    --------
    >>> smear = np.full((100, 100, 3), 240, dtype=np.uint8)
    >>> smear[30:70, 30:70] = (90, 40, 150)
    >>> measure_cell(smear).features[["lobes", "nucleus_elongation"]].round(1).tolist()
    [1.0, 1.0]
    """
    found = segment_close_up(as_rgb(rgb))
    if found is None:
        raise ValueError("no white cell was found")
    view, masks = found
    outline, cell_outline = trace_outline(masks.nucleus), trace_outline(masks.cell)
    pixel = np.sqrt(view.pixel_size.prod())
    values = _form(masks, outline=outline, cell_outline=cell_outline, pixel=pixel)
    values |= _appearance(view.colour, masks)
    placed = (np.stack([outline, cell_outline]) + 0.5) * view.pixel_size + view.box[:2] - 0.5
    features = pd.Series([values[name] for name in FEATURES.index], FEATURES.index, dtype=float)
    return CellMeasurement(features=features, outline=placed[0], cell_outline=placed[1])
