"""Turn image files and arrays of any usual kind into 8-bit RGB."""

from os import PathLike

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from PIL.TiffImagePlugin import BITSPERSAMPLE, PLANAR_CONFIGURATION
from skimage.util import img_as_ubyte

MAX_PIXELS = 25_000_000
_LIMIT = f"the limit of {MAX_PIXELS:,} pixels; crop it or scale it down"
_GREY = "the image is grey, and a nucleus is recognised by its colour; use the colour original"


def _check_size(*, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ValueError(f"the image is {width} x {height}, over {_LIMIT}")


def _is_grey(rgb: np.ndarray) -> bool:
    return bool((rgb == rgb[..., :1]).all())


def as_rgb(image: ArrayLike) -> np.ndarray:
    """Check a colour image and return it as 8-bit RGB, without any alpha channel.

    Parameters
    ----------
    image : array of shape (height, width, 3 or 4)
        8-bit, 16-bit, or floats from 0 to 1.

    Raises
    ------
    ValueError
        If the image is grey, has more than `MAX_PIXELS` pixels, or is not an image.

    Examples
    --------
    >>> as_rgb([[[1.0, 0.0, 0.2, 1.0]]]).tolist()
    [[[255, 0, 51]]]
    """
    if isinstance(image, str | PathLike):
        raise ValueError(f"expected pixels, not a file name; use read_image({str(image)!r})")
    pixels = np.asarray(image)
    if pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] in (1, 2)):
        raise ValueError(_GREY)
    if pixels.ndim != 3 or pixels.shape[2] > 4 or pixels.size == 0:
        raise ValueError(f"expected an array of shape (height, width, 3 or 4), not {pixels.shape}")
    _check_size(width=pixels.shape[1], height=pixels.shape[0])
    pixels = pixels[..., :3]
    if pixels.dtype.kind == "f" and not (pixels.min() >= 0 and pixels.max() <= 1):
        raise ValueError("a float image must hold values from 0 to 1; divide it by its white level")
    if pixels.dtype.kind != "f" and pixels.dtype.name not in ("uint8", "uint16"):
        raise ValueError(f"expected uint8, uint16 or float pixels, not {pixels.dtype}")
    rgb = img_as_ubyte(pixels)
    # Colour almost always shows in the middle row, which spares a look at the rest.
    # A blank white or black frame is a field without a cell, not a grey photograph.
    if _is_grey(rgb[len(rgb) // 2]) and _is_grey(rgb) and np.ptp(rgb) > 0:
        raise ValueError(_GREY)
    return rgb


def _has_deep_planes(image: Image.Image) -> bool:
    """Whether this is the kind of TIFF that Pillow decodes wrongly without complaint."""
    tags = getattr(image, "tag_v2", {})
    return tags.get(PLANAR_CONFIGURATION) == 2 and tags[BITSPERSAMPLE][0] > 8


def read_image(path: str | PathLike[str]) -> np.ndarray:
    """Read a colour photograph as an 8-bit array of shape (height, width, 3).

    Raises
    ------
    OSError
        If the file is missing, damaged or not an image.
    ValueError
        If the image is grey, or if its header declares more than `MAX_PIXELS` pixels.
    """
    try:
        with Image.open(path) as image:
            _check_size(width=image.width, height=image.height)
            if Image.getmodebase(image.mode) == "L":
                raise ValueError(_GREY)
            if _has_deep_planes(image):
                raise OSError("16-bit TIFF with separate colour planes; save it as PNG or RGB TIFF")
            return as_rgb(np.asarray(image if image.mode == "RGB" else image.convert("RGB")))
    except Image.DecompressionBombError as error:
        raise ValueError(f"the image is far over {_LIMIT}") from error
    except Image.UnidentifiedImageError as error:
        raise OSError("the file is not an image of 8 or 16 bits in a common format") from error
