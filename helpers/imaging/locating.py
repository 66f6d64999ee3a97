"""Find the white cell in a thumbnail, and cut out a close-up at a standard magnification."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from scipy import ndimage as ndi
from skimage.morphology import convex_hull_image

from helpers.imaging.masks import blur, bounds, grow, pick, quantile, shrink
from helpers.imaging.reading import as_rgb

THUMBNAIL_SIDE = 100  # pixels, for a square image
NUCLEUS_SIDE = 44  # a close-up is scaled until its nucleus has about this side's square as area
REACH = 1.8  # a close-up extends this many nucleus sides from the centre
RED_CELL_RADII = np.geomspace(3, 28, 20, dtype=np.float32)  # those tried, in the thumbnail
STANDS_OUT = 0.2  # a nucleus is at least this much bluer than the red cells


@dataclass(frozen=True)
class CloseUp:
    """The surroundings of a white cell, background-corrected, at a standard magnification."""

    colour: np.ndarray
    seen: np.ndarray  # False where an eyepiece's circle hides the slide
    seed: np.ndarray  # rough mask of the nucleus, from the thumbnail
    red_cell_radius: float | None  # in pixels of the photograph, if it shows red cells
    box: np.ndarray  # left, top, right, bottom in the photograph

    @property
    def pixel_size(self) -> np.ndarray:
        """Width and height of one pixel of the close-up, in pixels of the photograph."""
        return (self.box[2:] - self.box[:2]) / self.seed.shape[::-1]


def _thumbnail(image: Image.Image) -> Image.Image:
    return image.reduce(max(1, round(np.sqrt(image.width * image.height) / THUMBNAIL_SIDE)))


def _glass(pixels: np.ndarray) -> np.ndarray:
    """The colour of bare glass: the median of the pixels that let most green light through."""
    sample = pixels.reshape(-1, 3)[::3].astype(np.float32)
    return quantile(pick(sample, sample[:, 1] >= quantile(sample[:, 1], 0.9)), 0.5).clip(1)


def _without_surround(rgb: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
    """The picture inside any margin, the (x, y) at which it starts, and any eyepiece's circle."""
    brightest = rgb[::8, ::8].max()
    for edge in (rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]):
        black, white = edge[[0, -1]].max() < brightest / 6, edge[[0, -1]].min() >= 245
        if not (black or white or np.ptp(edge[::8], axis=0).max() <= 2):
            continue
        unlike = np.abs(rgb - edge[0].astype(np.int16)) > (brightest / 6 if black else 12)
        pieces, count = ndi.label(unlike[..., 0] | unlike[..., 1] | unlike[..., 2])
        if count == 0 or pieces[[0, -1]][:, [0, -1]].all():
            continue
        field = ndi.binary_fill_holes(pieces == np.bincount(pieces.ravel())[1:].argmax() + 1)
        rows, columns = bounds(field)
        field, inner = field[rows, columns], rgb[rows, columns]
        # Bare glass can be as even as a margin, but what it surrounds is ragged, or is a cell.
        lone_cell = quantile(stain_map(inner[field][::7] / edge[0].clip(1)), 0.75) > 0.3
        signs = [white, field.mean() > 0.95, not lone_cell and field.sum() > pieces.size / 3]
        if not (black or sum(signs) > 1) or field.sum() < 0.95 * convex_hull_image(field).sum():
            continue
        if field.all():  # a frame may lie inside a margin
            inner, start, circle = _without_surround(inner)
            return inner, np.add(start, (columns.start, rows.start)), circle
        circle = shrink(field, min(field.shape) / 40)  # clear of the surround's blurred lip
        painted = np.where(circle[..., None], inner, _glass(inner[field]).astype(np.uint8))
        return painted, np.array([columns.start, rows.start]), circle
    return rgb, np.zeros(2, dtype=int), None


def correct_background(rgb: ArrayLike) -> np.ndarray:
    """Divide a photograph by the colour of its background, so that bare glass is white.

    Each value of the result is the share of the light that a pixel lets through, from 0 to 1.
    """
    pixels = as_rgb(rgb)
    field, *_ = _without_surround(pixels)
    return np.minimum(pixels / _glass(np.asarray(_thumbnail(Image.fromarray(field)))), 1)


def stain_map(corrected: np.ndarray) -> np.ndarray:
    """How far green falls below blue, as a share of the blue.

    Nuclear stains absorb green and pass blue. Red cells absorb both; glass and grey dirt score 0.
    """
    green, blue = corrected[..., 1], corrected[..., 2]
    return np.maximum(blue - green, 0) / np.maximum(blue, 0.1)


def _heaviest_patch(stain: np.ndarray) -> np.ndarray:
    """The patch with most stain (the peak being 1), and any close to it that could be lobes."""
    patches, _ = ndi.label(stain > 0.6)
    weight = np.bincount(patches.ravel(), np.square(stain**2).ravel()).astype(float)
    weight[np.r_[patches[[0, -1]].ravel(), patches[:, [0, -1]].ravel()]] *= 0.3  # if cut off
    weight[0] = 0
    main = patches == weight.argmax()
    near = np.bincount(patches[grow(main, np.sqrt(main.sum()))], minlength=len(weight)) > 0
    return (near & (weight > 0.15 * weight.max()))[patches]


def _red_cell_radius(green: np.ndarray, *, where: np.ndarray) -> float | None:
    """The distance at which the edges of dark discs point at common centres (a Hough transform)."""
    down, across = np.gradient(blur(green, 0.8))
    slope = np.sqrt(down**2 + across**2)
    y, x = np.nonzero(where & (slope > max(quantile(slope.ravel(), 0.8), 0.01)))
    dy, dx = np.array([down[y, x], across[y, x]], dtype=float) / slope[y, x]
    radii, votes = RED_CELL_RADII[:, None], []
    centres = np.array([y + radii * (1 - dy), x + radii * (1 - dx)]) / np.maximum(radii / 4, 1)
    rows, columns = centres.astype(int)
    bins = rows * (columns.max(axis=1, keepdims=True, initial=0) + 1) + columns
    for radius, centre in zip(radii.flat, bins, strict=True):
        # Edges that face one way cancel out: they are a line, not a ring.
        count, sum_y, sum_x = (np.bincount(centre, weights) for weights in (None, dy, dx))
        votes.append((count @ count - sum_y @ sum_y - sum_x @ sum_x) / radius)
    best = int(np.argmax(votes))
    least = max(1.5 * np.pi * RED_CELL_RADII[best] ** 2, 0.04 * green.size)
    if votes[best] <= 0 or np.sum(where & (green < 0.85)) < least:  # too few red cells to trust
        return None
    peak = slice(max(best - 1, 0), best + 2)
    return float(np.average(RED_CELL_RADII[peak], weights=votes[peak]))


def _rough_nucleus(colour: np.ndarray) -> tuple[np.ndarray, float | None] | None:
    """A rough nucleus and the red cells' radius; None if it is only a red cell or a platelet."""
    red, green, blue = colour.transpose(2, 0, 1)
    stain = ndi.grey_opening(blur(stain_map(colour), 1), 3)  # thin rims and specks vanish
    peak, noise = stain.max(), quantile(np.abs(np.diff(green.ravel(), append=1)), 0.5)
    if peak < max(STANDS_OUT / 2, 4 * noise) or min(green.shape) < 8:
        return None
    seed = _heaviest_patch(stain / peak)
    side = np.sqrt(seed.sum())
    far = ~grow(seed, side / 3)
    radius = _red_cell_radius(green, where=far)
    blueness, red_cells = stain + blue - red, far & (green < 0.85)
    usual = quantile(blueness[red_cells], 0.5) if red_cells.any() else 0
    # The fainter a patch, the larger it must be; a platelet is smaller than a red cell's radius.
    lead = max(quantile(blueness[seed], 0.75) - usual, peak if peak > 0.5 else 0) / STANDS_OUT
    smallest = min(radius or np.inf, np.sqrt(seed.size) / (8 if radius else 16))
    return (seed, radius) if lead > 1 and side > smallest * (1 if lead > 2 else 1.35) else None


def find_cell(rgb: np.ndarray) -> CloseUp | None:
    """Return a close-up of the most prominent white cell of an 8-bit image, if it has one."""
    field, corner, circle = _without_surround(rgb)
    image = Image.fromarray(field)
    small = np.asarray(_thumbnail(image))
    if (found := _rough_nucleus(small / _glass(small))) is None:
        return None
    seed, radius = found
    step = np.divide(image.size, seed.shape[::-1])
    centre = (np.argwhere(seed).mean(axis=0)[::-1] + 0.5) * step
    side = np.sqrt(seed.sum() * step.prod())
    box = np.clip([centre - REACH * side, centre + REACH * side + 1], 0, image.size).astype(int)
    size = tuple(np.ceil((box[1] - box[0]) * NUCLEUS_SIDE / side).astype(int).tolist())
    colour = np.asarray(image.resize(size, Image.Resampling.BILINEAR, tuple(box.flat)))
    rough = Image.fromarray(seed).transform(size, Image.Transform.EXTENT, tuple((box / step).flat))
    seen = Image.new("1", image.size, 1) if circle is None else Image.fromarray(circle)
    return CloseUp(
        colour=colour / _glass(colour),
        seen=np.asarray(seen.resize(size, box=tuple(box.flat))) > 0,
        seed=np.asarray(rough) > 0,
        red_cell_radius=radius and radius * step.mean(),
        box=(box + corner).ravel(),
    )
