"""Separate a white cell's nucleus and cytoplasm from everything around them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from scipy import ndimage as ndi

from helpers.imaging.locating import NUCLEUS_SIDE, CloseUp, find_cell, stain_map
from helpers.imaging.reading import as_rgb


@dataclass(frozen=True)
class Segmentation:
    """Two boolean masks that do not overlap; both are empty if there is no white cell."""

    nucleus: np.ndarray
    cytoplasm: np.ndarray

    @property
    def cell(self) -> np.ndarray:
        """The whole cell: nucleus and cytoplasm together."""
        return self.nucleus | self.cytoplasm


def blur(image: np.ndarray, sigma: float) -> np.ndarray:
    """Smooth a mask or an image over `sigma` pixels, each colour on its own."""
    return ndi.gaussian_filter(image, sigma, output=np.float32, truncate=2.5, axes=(0, 1))


def bounds(mask: np.ndarray) -> tuple[slice, slice]:
    """The rows and columns that a non-empty mask occupies."""
    return ndi.find_objects(mask.view(np.uint8))[0]


def _fill_holes(mask: np.ndarray, *, below: float) -> np.ndarray:
    gaps, _ = ndi.label(~mask)
    return mask | (np.bincount(gaps.ravel()) < below)[gaps]


def _own_lobes(mask: np.ndarray, *, seed: np.ndarray, deep: np.ndarray) -> np.ndarray:
    """Keep the main piece, and those too large and `deep` in colour to be granules or platelets."""
    pieces, count = ndi.label(mask)
    if count < 2:
        return mask
    area, in_seed, in_deep = (
        np.bincount(pieces[mask & part], minlength=count + 1) for part in (mask, seed, deep)
    )
    main = in_seed.argmax()
    near = (
        np.bincount(
            pieces[ndi.maximum_filter(pieces == main, NUCLEUS_SIDE * 2 // 3)], minlength=count + 1
        )
        > 0
    )
    keep = (area > 0.08 * area[main]) & (in_deep > 0.4 * area) & (near | (in_seed > 0))
    keep[main] = True
    return mask & keep[pieces]


def _nucleus(view: CloseUp) -> np.ndarray:
    """Cut halfway between the stain of the nucleus and that of its immediate surroundings."""
    colour = blur(view.colour, 0.6)
    red, green, blue = colour.transpose(2, 0, 1)
    stain = (stain_map(colour) + 1 - green) / 2
    # An eosinophil's granules can be as dark as its nucleus, but they are redder.
    blueness = blur((blue - red) / np.maximum(np.maximum(blue, red), 0.1), 1.5)
    tolerance = 0.05 + 0.25 * np.median(stain[view.seed])
    core_blueness = np.percentile(blueness[view.seed], 75)
    blue_enough = blueness > core_blueness - tolerance
    nucleus = view.seed
    for _ in range(2):
        rim = ndi.maximum_filter(nucleus, 9) & ~ndi.maximum_filter(nucleus, 3)
        if not rim.any():
            return rim
        inside, outside = np.median(stain[nucleus]), np.percentile(stain[rim], 60)
        cut = (inside + outside) / 2
        nucleus = blur((stain > cut) & blue_enough, 1) > 0.5
        deep = (stain > (cut + inside) / 2) | (blueness > core_blueness - tolerance / 3)
        nucleus = _own_lobes(nucleus, seed=view.seed, deep=deep)
    return _fill_holes(nucleus, below=0.03 * NUCLEUS_SIDE**2)


def _cell(view: CloseUp, nucleus: np.ndarray) -> np.ndarray:
    """Whatever adjoins the nucleus and is neither glass nor the colour of a red cell."""
    # The cell's edge is soft, so half the resolution is enough.
    colour, core, side = blur(view.colour[::2, ::2], 0.6), nucleus[::2, ::2], NUCLEUS_SIDE / 2
    darkness, tint = 1 - colour[..., 1], colour[..., 2] - colour[..., 1]
    distance = ndi.distance_transform_edt(~core)
    cell = (darkness + tint > 0.07 + 0.1 * np.median(darkness[core])) & (distance < 1.2 * side)
    if view.red_cell is not None:
        red_darkness, red_tint = 1 - view.red_cell[1], view.red_cell[2] - view.red_cell[1]
        bluer = tint - darkness * red_tint / red_darkness  # than a red cell as dark would be
        red = (bluer < 0.025) & (darkness > 0.6 * red_darkness)
        # Where the cytoplasm is clearly bluer, the pale parts of red cells can be told from it too.
        ring = bluer[cell & (distance > 1) & (distance < 4)]
        if ring.size and (margin := np.percentile(ring, 30) / 2) > 0.02:
            red |= bluer < min(margin, 0.045)
        cell &= blur(red, 1) < 0.45
    cell = _fill_holes(cell | core, below=0.4 * side**2)
    # Shrinking and regrowing parts the cell from platelets and from the rims of red cells.
    pieces, _ = ndi.label((blur(cell, 2.2) > 0.8) | core)
    cell &= ndi.maximum_filter(np.isin(pieces, pieces[core]), 5)
    return _resize(blur(cell, 1.5), nucleus.shape[::-1]) | nucleus


def _resize(mask: np.ndarray, size: tuple[int, ...]) -> np.ndarray:
    image = Image.fromarray(mask.astype(np.float32))
    return np.asarray(image.resize((size[0], size[1]), Image.Resampling.BILINEAR)) > 0.5


def segment_close_up(rgb: np.ndarray) -> tuple[CloseUp, Segmentation] | None:
    """Find the white cell of an 8-bit image, and segment it in its close-up."""
    view = find_cell(rgb)
    if view is None or not (nucleus := _nucleus(view)).any():
        return None
    return view, Segmentation(nucleus=nucleus, cytoplasm=_cell(view, nucleus) & ~nucleus)


def segment_cell(rgb: ArrayLike) -> Segmentation:
    """Segment the most prominent white cell of a photograph.

    Parameters
    ----------
    rgb : array of shape (height, width, 3 or 4)
        A whole field or a tight crop of a stained smear: 8-bit, 16-bit, or floats from 0 to 1.
        It must show some bare glass. White cells that touch may be taken for one, and a
        nucleus narrower than about a fifteenth of the image may be missed: crop such fields.

    Returns
    -------
    Segmentation
        Masks of the image's size, empty if no white cell is found.

    Raises
    ------
    ValueError
        If the image is grey or has more than `MAX_PIXELS` pixels.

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
        nucleus[top:bottom, left:right] = _resize(masks.nucleus, (right - left, bottom - top))
        cell[top:bottom, left:right] = _resize(masks.cell, (right - left, bottom - top))
    return Segmentation(nucleus=nucleus, cytoplasm=cell & ~nucleus)


def segment_nucleus(rgb: ArrayLike) -> np.ndarray:
    """Return the nucleus mask of `segment_cell`: boolean, and of the image's size."""
    return segment_cell(rgb).nucleus


def dice(a: ArrayLike, b: ArrayLike, /) -> float:
    """Overlap of two boolean masks: 1 if equal, 0 if disjoint, NaN if both are empty.

    Examples
    --------
    >>> dice([True, True, False], [False, True, True])
    0.5
    """
    first, second = np.asarray(a), np.asarray(b)
    if first.shape != second.shape:
        raise ValueError(f"the masks differ in shape: {first.shape} and {second.shape}")
    if first.dtype != bool or second.dtype != bool:
        raise ValueError("masks must be boolean; pick one region first, as in `mask == 255`")
    total = first.sum() + second.sum()
    return float(2 * (first & second).sum() / total) if total else float("nan")
