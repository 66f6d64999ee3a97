"""Find the cells that were photographed more than once."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from PIL import Image
from scipy import fft
from scipy.sparse.csgraph import connected_components
from tqdm import tqdm

from helpers.imaging.folders import Images, list_images
from helpers.imaging.masks import blur
from helpers.imaging.reading import read_image

SKETCH = np.array([64, 48])  # width and height at which fields are compared
SLACK = 6  # sketch pixels by which a nucleus cut by the frame may seem to have moved
MAX_MATCHED = 2_000
SAME_CELL = 15  # in BCCD, repeats score from 15.7 to 45 and different cells under 14


def _sketch(rgb: np.ndarray) -> np.ndarray:
    """The pattern of cells in a field, without its lighting and contrast."""
    green = np.asarray(Image.fromarray(rgb[..., 1]).resize(SKETCH.tolist(), Image.Resampling.BOX))
    pattern = blur(green, 0.6) - blur(green, 2)
    return pattern / np.sqrt(blur(pattern**2, 4) + 1)


def match_scores(images: Images, *, outlines: ArrayLike, progress: bool = True) -> pd.DataFrame:
    """Score every two photographs on how well they agree with one nucleus laid on the other.

    The red cells around a white cell are its fingerprint. The score is the correlation of the
    two fields, times the square root of their overlap, at the best of a few small shifts.
    Twice the photographs take four times as long, so the limit is 2,000: a few minutes' work.

    The photographs must share a size, magnification and orientation; `outlines` are their nuclei,
    from `measure_folder`. The result is a symmetric table, by file name, with 0 on the diagonal.
    """
    paths, centres = list_images(images), np.mean(np.asarray(outlines), axis=1)
    if len(paths) != len(centres):
        raise ValueError(f"there are {len(paths)} images but {len(centres)} outlines")
    if len(paths) > MAX_MATCHED:
        raise ValueError(f"the limit is {MAX_MATCHED:,} photographs; match one slide's at a time")
    padded = 2 * (SKETCH[::-1] + SLACK)
    spectra = []
    for path, centre in zip(paths, centres, strict=True):
        rgb = read_image(path)
        centre *= SKETCH / rgb.shape[1::-1]
        spectra.append(fft.rfft2(_sketch(rgb), padded))
    conjugates = np.conj(spectra)
    nearby = np.mgrid[-SLACK : SLACK + 1, -SLACK : SLACK + 1].reshape(2, -1).T
    scores = np.zeros((len(paths), len(paths)))
    for i in tqdm(range(len(paths)), desc="Matching") if progress else range(len(paths)):
        agreement = fft.irfft2(spectra[i] * conjugates[:i], padded)
        shifts = np.round(centres[i] - centres[:i]).astype(int)[:, None] + nearby
        overlap = np.maximum(SKETCH - np.abs(shifts), 1).prod(axis=2)
        tried = agreement[np.arange(i)[:, None], shifts[..., 1], shifts[..., 0]]
        scores[i, :i] = (tried / np.sqrt(overlap)).max(axis=1)
    names = pd.Index([path.name for path in paths], name="image")
    return pd.DataFrame(scores + scores.T, names, names)


def group_repeats(scores: pd.DataFrame, *, threshold: float = SAME_CELL) -> pd.Series:
    """Number the cells from 0, giving one number to photographs whose `match_scores` are high."""
    _, groups = connected_components(scores.to_numpy() > threshold, directed=False)
    return pd.Series(groups, scores.index, name="group")
