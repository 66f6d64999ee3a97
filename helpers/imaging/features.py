"""Measure what a haematologist looks at: size, lobes, cytoplasm, colour and texture."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import ndimage as ndi
from scipy.spatial import ConvexHull

from helpers.imaging.locating import CloseUp
from helpers.imaging.masks import blur, bounds, grow, pick, quantile, shrink
from helpers.imaging.outlines import perimeter, trace_outline
from helpers.imaging.reading import as_rgb
from helpers.imaging.segmenting import Segmentation, segment_close_up

_TABLE = Path(__file__).parents[1] / "data" / "features.csv"
FEATURES = pd.read_csv(_TABLE, index_col="feature")[["group", "meaning"]]
TYPICAL_SIZE = 2.0  # red cells' widths, taken for a white cell that has none beside it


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
        counts.append(int(np.count_nonzero(np.bincount(pieces[depth > level + 1]))))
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


def _interiors(masks: Segmentation) -> list[np.ndarray]:
    """Nucleus and cytoplasm, within the cell's bounds, without their blurred edges."""
    box = bounds(masks.cell)
    nucleus = masks.nucleus[box]
    cytoplasm = masks.cytoplasm[box] if masks.cytoplasm.any() else nucleus & ~shrink(nucleus, 1)
    parts = [(mask, shrink(mask, 2)) for mask in (nucleus, cytoplasm)]
    return [inner if inner.sum() > 0.1 * mask.sum() else mask for mask, inner in parts]


def _appearance(colour: np.ndarray, masks: Segmentation) -> dict[str, float]:
    """Colour and texture of a background-corrected close-up."""
    box, (nucleus, cytoplasm) = bounds(masks.cell), _interiors(masks)
    red, green, blue = colour[box].transpose(2, 0, 1)
    darkness, blueness, purpleness = 1 - green, blue - red, (red + blue) / 2 - green
    smooth = blur(green, 1)
    speckle = np.abs(green - smooth)
    least_pink, pinkness, pinkest = (quantile((red - green)[cytoplasm], q) for q in (0.1, 0.5, 0.9))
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


def _relative(view: CloseUp, masks: Segmentation) -> dict[str, float]:
    """Sizes against the red cells, and the cytoplasm's stain against the nucleus's."""
    radius = np.sqrt(masks.cell.sum() / np.pi)
    size = radius * view.pixel_size.mean() / (view.red_cell_radius or np.inf)
    size = size if 0.8 < size < 3.5 else TYPICAL_SIZE  # otherwise those were no red cells
    # Optical density grows in step with the stain, so its ratios outlast a paler slide.
    box = bounds(masks.cell)
    beside = pick(view.colour, grow(masks.cell, 10))  # the nearest glass, as the light may vary
    glass = quantile(pick(beside, beside[:, 1] >= quantile(beside[:, 1], 0.9)), 0.5).clip(0.05)
    density = -np.log((view.colour[box] / glass).clip(0.05, 0.98))
    inner, outer = (pick(density, part).mean(axis=0) for part in _interiors(masks))
    inner_hue, outer_hue = ((part[0] - part[2]) / part.sum() for part in (inner, outer))
    # Going round the cell, and not outwards, crosses granules but few edges.
    down, across = np.gradient(blur(density[..., 1], 1.4))
    body = shrink(masks.cell[box], 2)
    points = np.argwhere(body)
    y, x = (points - points.mean(axis=0)).T
    distance = np.hypot(y, x)
    speckle = np.abs(down[body] * x - across[body] * y) / distance.clip(1)
    rim = distance >= quantile(distance, 0.4)
    return {
        "relative_cell_size": size,
        "relative_nucleus_size": size * np.sqrt(masks.nucleus.sum() / masks.cell.sum()),
        "relative_density": outer[1] / inner[1],
        "relative_hue": outer_hue - inner_hue,
        "relative_granularity": quantile(speckle[rim], 0.5) / inner[1],
    }


def measure_cell(rgb: ArrayLike) -> CellMeasurement:
    """Segment and measure the most prominent white cell of a photograph.

    Sizes are in pixels, so they compare only between photographs of one magnification; the
    "relative" features do not have that limit. Raises ValueError if no white cell is found.

    Examples
    --------
    >>> smear = np.full((100, 100, 3), 240, dtype=np.uint8)
    >>> smear[30:70, 30:70] = (90, 40, 150)
    >>> measure_cell(smear).features[["lobes", "nucleus_elongation"]].round(1).tolist()
    [1.0, 1.0]
    """
    if (found := segment_close_up(as_rgb(rgb))) is None:
        raise ValueError("no white cell was found")
    view, masks = found
    if view.seen.mean() < 0.75 or not view.seen[grow(masks.cell, 3)].all():
        raise ValueError("the eyepiece's circle hides too much around the cell")
    outline, cell_outline = trace_outline(masks.nucleus), trace_outline(masks.cell)
    pixel = np.sqrt(view.pixel_size.prod())
    values = _form(masks, outline=outline, cell_outline=cell_outline, pixel=pixel)
    values |= _appearance(view.colour, masks) | _relative(view, masks)
    placed = (np.stack([outline, cell_outline]) + 0.5) * view.pixel_size + view.box[:2] - 0.5
    features = pd.Series([float(values[name]) for name in FEATURES.index.tolist()], FEATURES.index)
    return CellMeasurement(features=features, outline=placed[0], cell_outline=placed[1])
