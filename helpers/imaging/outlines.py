"""Trace outlines, and align them so that only their shape is left."""

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike
from scipy import ndimage as ndi
from skimage.draw import line

from helpers.imaging.masks import blur, bounds, grow

POINTS = 64


def perimeter(outline: np.ndarray) -> float:
    """Length of a closed outline."""
    return float(np.linalg.norm(outline - np.roll(outline, 1, axis=0), axis=1).sum())


def _join_pieces(mask: np.ndarray) -> np.ndarray:
    """Tie separate lobes together with threads, as the real nucleus does."""
    pieces, count = ndi.label(mask)
    if count == 1:
        return mask
    gap, nearest = ndi.distance_transform_edt(pieces != 1, return_indices=True)
    row, column = np.unravel_index(np.where(pieces > 1, gap, np.inf).argmin(), gap.shape)
    thread = np.zeros_like(mask)
    thread[line(row, column, *nearest[:, row, column])] = True
    return _join_pieces(mask | grow(thread, 1))


def trace_outline(mask: np.ndarray) -> np.ndarray:
    """Return `POINTS` evenly spaced (x, y) points around the outside of a non-empty mask."""
    rows, columns = bounds(mask)
    smooth = blur(np.pad(_join_pieces(mask[rows, columns]), 2), 0.7)
    loops = map(np.asarray, contour_generator(z=smooth, line_type="Separate").lines(0.5))
    contour = max(loops, key=len) + np.array([columns.start, rows.start]) - 2
    walked = np.append(0, np.linalg.norm(np.diff(contour, axis=0), axis=1).cumsum())
    stops = np.linspace(0, walked[-1], POINTS, endpoint=False)
    return np.column_stack([np.interp(stops, walked, axis) for axis in contour.T])


def align_outlines(outlines: ArrayLike) -> np.ndarray:
    """Remove position, size, rotation and starting point from closed outlines.

    Each outline is centred, scaled to a root-mean-square radius of 1, turned until its
    best-fitting ellipse lies along x with the outline's longer tail on the right, and walked
    anticlockwise from that end. No outline affects another, so nothing leaks between folds.

    `outlines` is n × evenly spaced points × (x, y). Each row of the result is x0, y0, x1, y1, ...,
    so that ``row.reshape(-1, 2)`` is an outline again.

    Examples
    --------
    >>> kite = np.array([[3, 0], [0, 1], [-1, 0], [0, -1]])
    >>> moved = 5 * np.roll(kite, 1, axis=0) @ [[0, 1], [-1, 0]] + 7
    >>> first, second = align_outlines([kite, moved])
    >>> np.allclose(first, second)
    True
    """
    xy = np.asarray(outlines, dtype=float)
    if xy.ndim != 3 or xy.shape[1] < 3 or xy.shape[2] != 2:
        raise ValueError(f"expected outlines of shape (n, 3 or more points, 2), not {xy.shape}")
    points = xy[..., 0] + 1j * xy[..., 1]
    points -= points.mean(axis=1, keepdims=True)
    radius = np.sqrt(np.mean(np.abs(points) ** 2, axis=1, keepdims=True))
    if not (radius > 0).all():
        raise ValueError(f"outline {np.argmin(radius > 0)} is a single point or has missing values")

    # Fourier terms 1 and -1 make up the ellipse: their phases give its tilt and its tip.
    terms = np.fft.fft(points / radius)
    order = np.fft.fftfreq(xy.shape[1], 1 / xy.shape[1]).round().astype(int)
    terms = np.where(np.abs(terms[:, [1]]) < np.abs(terms[:, [-1]]), terms[:, -order], terms)
    forward, backward = np.angle(terms[:, [1]]), np.angle(terms[:, [-1]])
    terms *= np.exp(0.5j * (order * (backward - forward) - (backward + forward)))
    tail_left = np.sum(np.fft.ifft(terms).real ** 3, axis=1, keepdims=True) < 0
    aligned = np.fft.ifft(np.where(tail_left & (order % 2 == 0), -terms, terms))
    return np.stack([aligned.real, aligned.imag], axis=2).reshape(len(xy), 2 * xy.shape[1])
