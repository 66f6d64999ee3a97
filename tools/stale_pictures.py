"""Compare a notebook's stored pictures with fresh ones, which nbval does not do."""

import base64
import io
from collections.abc import Iterable, Iterator

import numpy as np
from nbformat import NotebookNode
from PIL import Image
from scipy.ndimage import maximum_filter, minimum_filter

_SHADE = 12  # of 255: a smaller change of colour is taken for rounding


def differences(stored: Iterable[NotebookNode], fresh: Iterable[NotebookNode]) -> Iterator[str]:
    """Say how each picture among a cell's stored outputs differs from the one now drawn."""
    before, after = ([out for out in outputs if _is_picture(out)] for outputs in (stored, fresh))
    if len(before) != len(after):
        yield f"{len(before)} pictures are stored, but {len(after)} are drawn"
    for old, new in zip(before, after, strict=False):
        name = new.data.get("text/plain", "")
        if old.metadata != new.metadata:
            yield f"the title or other details have changed: {name}"
        elif "photographs" in new.metadata:
            continue  # they are never stored
        elif "image/png" not in old.data or not look_alike(
            old.data["image/png"], new.data["image/png"]
        ):
            yield f"the stored picture is not the one now drawn: {name}"


def look_alike(first: str, second: str) -> bool:
    """Whether two PNGs in base 64 show the same, give or take a pixel's shift of any mark.

    Compression and a renderer's rounding make no difference. One changed digit does.
    """
    one, other = _pixels(first), _pixels(second)
    if one.shape != other.shape:
        return False
    return np.array_equal(one, other) or (_within(one, other) and _within(other, one))


def _is_picture(output: NotebookNode) -> bool:
    return "image/png" in {**output.get("data", {}), **output.get("metadata", {})}


def _pixels(png: str) -> np.ndarray:
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), dtype=np.int16)


def _within(one: np.ndarray, other: np.ndarray) -> bool:
    """Whether each pixel of one picture lies between the colours around it in the other."""
    low, high = minimum_filter(other, (3, 3, 1)), maximum_filter(other, (3, 3, 1))
    return bool(np.all((low - _SHADE <= one) & (one <= high + _SHADE)))
