"""Separate a white cell's nucleus and cytoplasm from everything around them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw
from scipy import ndimage as ndi
from skimage.filters import threshold_otsu
from skimage.morphology import remove_small_holes

from helpers.imaging.locating import NUCLEUS_SIDE, CloseUp, find_cell, stain_map
from helpers.imaging.masks import blur, bounds, grow, pick, quantile, shrink
from helpers.imaging.reading import as_rgb

# The edge of a cell is sought along rays from its nucleus, in steps that lengthen with distance.
ANGLES = np.linspace(0, 2 * np.pi, 42, endpoint=False)
RAYS = np.column_stack([np.sin(ANGLES), np.cos(ANGLES)])
RADII = np.geomspace(0.25, 1.8, 48) * NUCLEUS_SIDE
# The cost of moving from one step to another between rays; a step of the right colour gains 1.
BENDING = 0.15 * np.subtract.outer(range(len(RADII)), range(len(RADII)), dtype=np.float32) ** 2
COLOUR_NOISE = 0.006  # no sample of colours is taken to be more even than this


@dataclass(frozen=True)
class Segmentation:
    """Two boolean masks that do not overlap; both are empty if there is no white cell."""

    nucleus: np.ndarray
    cytoplasm: np.ndarray

    @property
    def cell(self) -> np.ndarray:
        """The whole cell: nucleus and cytoplasm together."""
        return self.nucleus | self.cytoplasm


def _log_likelihood(colours: np.ndarray, *, sample: np.ndarray) -> np.ndarray:
    """How well each colour fits a bell curve around a sample of colours."""
    if len(sample) < 5:
        return np.full(colours.shape[:-1], -1e6)
    mean = np.full(len(sample), 1 / len(sample)) @ sample
    variances, axes = np.linalg.eigh((sample - mean).T @ (sample - mean) / len(sample))
    variances += COLOUR_NOISE**2
    distance = (1 / variances) @ (axes.T @ colours.reshape(-1, 3).T - (mean @ axes)[:, None]) ** 2
    return -(distance.reshape(colours.shape[:-1]) + np.log(variances).sum()) / 2


def _best_loop(gain: np.ndarray) -> np.ndarray:
    """Pick a step along each ray, for most gain and least bending (dynamic programming)."""
    steps, lead = np.arange(len(RADII)), len(ANGLES) // 6
    total, choices = np.zeros(len(RADII), np.float32), []
    for ray in range(-lead, len(ANGLES) + lead):  # more than a full turn, so that the ends meet
        options = total - BENDING
        choices.append(options.argmax(axis=1))
        total = options[steps, choices[-1]] + gain[ray % len(ANGLES)]
    path = [total.argmax()]
    for choice in choices[:0:-1]:
        path.append(choice[path[-1]])
    return RADII[path[::-1][lead:-lead]]


def _cell(view: CloseUp) -> np.ndarray:
    """The smooth loop that follows edges, and parts the cell's colours from those around it."""
    height, width = view.seed.shape
    centre = np.argwhere(view.seed).mean(axis=0)
    y, x = np.rint(centre[:, None, None] + RAYS.T[..., None] * RADII).astype(int)
    in_frame = (y >= 0) & (y < height) & (x >= 0) & (x < width)
    spots = y.clip(0, height - 1) * width + x.clip(0, width - 1)
    along = ndi.gaussian_filter1d(view.colour.reshape(-1, 3).take(spots, axis=0), 0.7, axis=1)
    core, nucleus = pick(view.colour, view.seed, step=3), grow(view.seed, 1)
    depth = max(float(quantile(stain_map(core), 0.5)), 0.1)
    slope = np.sqrt(np.gradient(along, axis=1) ** 2 @ np.ones(3, np.float32))
    edge = np.sqrt(np.minimum(4 * slope / depth, 1)) * ~nucleus.take(spots)
    as_nucleus = _log_likelihood(along, sample=core)

    # First guess: cytoplasm lies next to the nucleus, and glass and red cells far from it.
    cell, near = grow(view.seed, NUCLEUS_SIDE / 6), grow(view.seed, 0.9 * NUCLEUS_SIDE)
    if view.red_cell_radius and np.mean(~near & (view.colour[..., 1] < 0.85)) < 0.04:
        near = grow(view.seed, NUCLEUS_SIDE / 2)  # the only red cells are close by
    for _ in range(2):
        far = view.seen & ~(cell if near[view.seen].mean() > 0.95 else near)
        around = pick(view.colour, far, step=7)
        around = pick(around, stain_map(around) < depth / 2)
        green = np.append(around[:, 1], 1)
        light = around[:, 1] > (quantile(green, 0.1) + quantile(green, 0.9)) / 2
        as_glass = _log_likelihood(along, sample=pick(around, light))
        as_red_cell = _log_likelihood(along, sample=pick(around, ~light))
        as_cytoplasm = _log_likelihood(along, sample=pick(view.colour, cell & ~nucleus, step=2))
        as_red_cell += np.log(min(4 * (np.sum(~light) + 1) / len(green), 1))  # less, if scarce
        odds = np.maximum(as_nucleus, as_cytoplasm) - np.maximum(as_glass, as_red_cell)
        inside = np.where(in_frame, np.tanh(odds / 4), -1)
        radii = _best_loop((inside.cumsum(axis=1) - inside / 2 + 4 * edge).astype(np.float32))
        loop = centre + RAYS * (ndi.gaussian_filter1d(radii, 0.7, mode="wrap")[:, None] - 0.4)
        canvas = Image.new("L", (width, height))
        ImageDraw.Draw(canvas).polygon((loop[:, ::-1] + 0.5).ravel().tolist(), fill=1)
        cell = np.asarray(canvas) > 0
        near = grow(cell, 3)
    return cell


def _nucleus(colour: np.ndarray, *, cell: np.ndarray) -> np.ndarray:
    """Whatever in the cell is more stained than an even mixture of nucleus and cytoplasm."""
    stain, interior = stain_map(colour), shrink(cell, 2)
    core = interior & (stain >= threshold_otsu(stain[interior], 64))
    rest = interior & ~grow(core, 1)
    if rest.sum() < 0.1 * core.sum():  # hardly any cytoplasm: take whatever lies around it
        rest = ~grow(core, 1) & grow(core, 3)
    inside, outside = (quantile(pick(colour, part), 0.5) for part in (core, rest))
    pieces, _ = ndi.label((blur(stain > stain_map((inside + outside) / 2), 1) > 0.5) & cell)
    # Granules and platelets are smaller and paler than lobes.
    deep = (pieces > 0) & (stain > stain_map(0.8 * inside + 0.2 * outside))
    weight = np.bincount(pieces.ravel(), deep.ravel())
    return remove_small_holes((weight > 0.1 * weight.max())[pieces], max_size=NUCLEUS_SIDE**2 // 30)


def segment_close_up(rgb: np.ndarray) -> tuple[CloseUp, Segmentation] | None:
    """Find the white cell of an 8-bit image, and segment it in its close-up."""
    view = find_cell(rgb)
    if view is None or not shrink(cell := _cell(view), 2).any():
        return None
    box, nucleus = bounds(grow(cell, 3)), np.zeros_like(cell)
    nucleus[box] = _nucleus(blur(view.colour[box], 0.6), cell=cell[box])
    return (view, Segmentation(nucleus, cell & ~nucleus)) if nucleus.any() else None


def segment_cell(rgb: ArrayLike) -> Segmentation:
    """Segment the most prominent white cell of a photograph.

    `rgb` is a whole field or a tight crop of a stained smear, in colour: 8-bit, 16-bit, or floats
    from 0 to 1. It must show some bare glass; a margin or an eyepiece's circle is ignored. White
    cells that touch may be taken for one, and a nucleus narrower than about a fifteenth of the
    image may be missed: crop such fields. The masks have the image's size.

    Examples
    --------
    >>> smear = np.full((100, 100, 3), 240, dtype=np.uint8)
    >>> smear[20:80, 20:80] = (200, 190, 230)
    >>> smear[30:70, 30:70] = (90, 40, 150)
    >>> masks = segment_cell(smear)
    >>> masks.nucleus[50, [10, 25, 50]].tolist(), masks.cytoplasm[50, [10, 25, 50]].tolist()
    ([False, False, True], [False, True, False])
    """
    pixels = as_rgb(rgb)
    nucleus, cell = np.zeros((2, *pixels.shape[:2]), dtype=bool)
    if found := segment_close_up(pixels):
        view, masks = found
        left, top, right, bottom = view.box
        for whole, mask in [(nucleus, masks.nucleus), (cell, masks.cell)]:
            soft = Image.fromarray(blur(mask, 0.6)).resize((right - left, bottom - top))
            whole[top:bottom, left:right] = np.asarray(soft) > 0.5
    return Segmentation(nucleus=nucleus, cytoplasm=cell & ~nucleus)


def segment_nucleus(rgb: ArrayLike) -> np.ndarray:
    """Return the nucleus mask of `segment_cell`: boolean, and of the image's size."""
    return segment_cell(rgb).nucleus
