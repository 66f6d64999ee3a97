"""Small operations on masks and pixels."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage as ndi


def blur(image: np.ndarray, sigma: float) -> np.ndarray:
    """Smooth a mask or an image over `sigma` pixels, each colour on its own."""
    return ndi.gaussian_filter(image, sigma, output=np.float32, truncate=2.5, axes=(0, 1))


def grow(mask: np.ndarray, pixels: float) -> np.ndarray:
    """Widen a mask on every side, by shifts that double in length."""
    wider = mask.copy()
    for _ in range(2):  # rows, then columns
        done = 0
        while step := min(done + 1, round(pixels) - done):
            wider[step:] |= wider[:-step]
            wider[:-step] |= wider[step:]
            done += step
        wider = wider.T.copy()
    return wider


def shrink(mask: np.ndarray, pixels: float) -> np.ndarray:
    """Wear a mask away on every side, the frame's included."""
    outside = np.ones(np.add(mask.shape, 2), dtype=bool)
    outside[1:-1, 1:-1] = ~mask
    return ~grow(outside, pixels)[1:-1, 1:-1]


def pick(colour: np.ndarray, mask: np.ndarray, *, step: int = 1) -> np.ndarray:
    """The colours under a mask: `colour[mask][::step]`, several times quicker."""
    return colour.reshape(-1, 3).take(np.flatnonzero(mask)[::step], axis=0)


def quantile(values: np.ndarray, share: float) -> np.ndarray:
    """The value that `share` of the rows lie below: NumPy's, without its overhead."""
    return np.sort(values, axis=0)[int(share * len(values))]


def bounds(mask: np.ndarray) -> tuple[slice, slice]:
    """The rows and columns that a non-empty mask occupies."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)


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
