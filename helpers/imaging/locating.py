"""Find the white cell in a thumbnail, and cut out a close-up at a standard magnification."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from scipy import ndimage as ndi

from helpers.imaging.reading import as_rgb

THUMBNAIL_SIDE = 100  # pixels, for a square image
NUCLEUS_SIDE = 44  # a close-up is scaled until its nucleus has about this side's square as area
REACH = 1.7  # a close-up extends this many nucleus sides from the centre
FAINTEST_NUCLEUS = 0.33  # on the stain map; most red cells score under 0.3
DARKEST_RED_CELL = 0.5  # a patch between these two must stand out from the red cells


@dataclass(frozen=True)
class CloseUp:
    """The surroundings of a white cell, background-corrected, at a standard magnification."""

    colour: np.ndarray
    seed: np.ndarray  # rough mask of the nucleus, from the thumbnail
    red_cell: np.ndarray | None  # typical colour of the field's red cells, if it shows any
    box: tuple[int, int, int, int]  # left, top, right, bottom in the photograph

    @property
    def pixel_size(self) -> np.ndarray:
        """Width and height of one pixel of the close-up, in pixels of the photograph."""
        return np.subtract(self.box[2:], self.box[:2]) / self.seed.shape[::-1]


def thumbnail(image: Image.Image) -> Image.Image:
    """Shrink an image by a whole factor to about `THUMBNAIL_SIDE` pixels a side."""
    return image.reduce(max(1, round(np.sqrt(image.width * image.height) / THUMBNAIL_SIDE)))


def _background(small: Image.Image) -> np.ndarray:
    """The colour of bare glass: the median of the pixels that let most green light through."""
    pixels = np.asarray(small).reshape(-1, 3)
    glass = pixels[pixels[:, 1] >= np.percentile(pixels[:, 1], 90)]
    return np.maximum(np.median(glass, axis=0), 1).astype(np.float32)


def correct_background(rgb: ArrayLike) -> np.ndarray:
    """Divide a photograph by the colour of its background, so that bare glass is white.

    Returns
    -------
    array of shape (height, width, 3)
        The share of the light that each pixel lets through, from 0 to 1.

    Examples
    --------
    >>> yellow = np.full((4, 4, 3), (240, 220, 150), dtype=np.uint8)
    >>> correct_background(yellow)[0, 0].tolist()
    [1.0, 1.0, 1.0]
    """
    pixels = as_rgb(rgb)
    return np.minimum(pixels / _background(thumbnail(Image.fromarray(pixels))), 1)


def stain_map(corrected: np.ndarray) -> np.ndarray:
    """How far green falls below the stronger of red and blue, as a share of the latter.

    Nuclear stains absorb green whether they look red or violet. Glass and grey dirt score 0.

    Examples
    --------
    >>> stain_map(np.array([[1.0, 1.0, 1.0], [0.5, 0.2, 0.8]])).round(2).tolist()
    [0.0, 0.75]
    """
    stronger = np.maximum(np.maximum(corrected[..., 0], corrected[..., 2]), 0.1)
    return np.maximum(1 - corrected[..., 1] / stronger, 0)


def _heaviest_patch(stain: np.ndarray) -> np.ndarray:
    """The patch with most stain (the peak being 1), and any close to it that could be lobes."""
    strong = stain > 0.7
    patches, _ = ndi.label(ndi.maximum_filter(strong, 3) | (stain > 0.5))
    patches *= strong
    weight = np.bincount(patches[strong], stain[strong] ** 3)
    main = patches == weight.argmax()
    near = np.unique(patches[ndi.maximum_filter(main, 2 * round(0.6 * np.sqrt(main.sum())) + 1)])
    return np.isin(patches, near[weight[near] > 0.25 * weight.max()])


def _red_cells(dark: np.ndarray, *, seed: np.ndarray) -> np.ndarray:
    """What is dark and far from the nucleus, except a body around it that floats free."""
    distance = ndi.distance_transform_edt(~seed)
    far = distance > min(0.9 * np.sqrt(seed.sum()), 0.6 * distance.max())
    bodies, _ = ndi.label(dark)
    own = bodies == bodies[seed].max()
    floats_free = own[1:-1, 1:-1].sum() == own.sum()
    return dark & far & ~(own & floats_free)


def _rough_nucleus(colour: np.ndarray) -> tuple[np.ndarray, np.ndarray | None] | None:
    """A rough nucleus and the red cells' colour; None if it is only a red cell or a platelet."""
    stain = ndi.gaussian_filter(stain_map(colour), 1)
    peak = ndi.grey_erosion(stain, 3).max()
    noise = np.abs(colour[..., 1] - np.roll(colour[..., 1], 1)).mean()
    if peak < max(FAINTEST_NUCLEUS, 4 * noise):
        return None
    seed = _heaviest_patch(stain / peak)
    side = np.sqrt(seed.sum())

    dark = colour[..., 1] < 0.9
    red_cells = _red_cells(dark, seed=seed)
    if red_cells.mean() < 0.02:
        return None if side < 0.05 * np.sqrt(seed.size) else (seed, None)
    if peak < min(DARKEST_RED_CELL, 1.8 * np.percentile(stain[red_cells], 75)):
        return None
    if side < 0.1 * np.sqrt(seed.size):
        depth = ndi.distance_transform_edt(ndi.binary_fill_holes(dark))
        if side < np.percentile(depth[red_cells], 90):  # about a red cell's radius: a platelet
            return None
    return seed, np.median(colour[red_cells], axis=0)


def find_cell(rgb: np.ndarray) -> CloseUp | None:
    """Return a close-up of the most prominent white cell of an 8-bit image, if it has one."""
    image = Image.fromarray(rgb)
    small = thumbnail(image)
    background = _background(small)
    found = _rough_nucleus(np.asarray(small) / background)
    if found is None:
        return None
    seed, red_cell = found
    step = np.divide(image.size, small.size)
    points = (np.argwhere(seed)[:, ::-1] + 0.5) * step
    side = np.sqrt(len(points) * step.prod())
    centre = points.mean(axis=0)
    left, top = np.maximum(centre - REACH * side, 0).astype(int).tolist()
    right, bottom = np.minimum(centre + REACH * side + 1, image.size).astype(int).tolist()
    box = (left, top, right, bottom)
    zoom = NUCLEUS_SIDE / side
    size = (round((right - left) * zoom), round((bottom - top) * zoom))
    colour = np.asarray(image.resize(size, Image.Resampling.BILINEAR, box)) / background
    small_box = (left / step[0], top / step[1], right / step[0], bottom / step[1])
    seed_image = Image.fromarray(seed).transform(size, Image.Transform.EXTENT, small_box)
    return CloseUp(colour=colour, seed=np.asarray(seed_image), red_cell=red_cell, box=box)
