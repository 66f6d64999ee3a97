"""Turn image files and arrays of any usual kind into 8-bit RGB."""

from os import PathLike

import numpy as np
import tifffile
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


def as_rgb(image: ArrayLike) -> np.ndarray:
    """Check a colour image (8-bit, 16-bit, or floats from 0 to 1), and return it as 8-bit RGB."""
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
    if pixels.dtype.name == "uint16":  # cameras put 10, 12 or 14 bits in 16
        pixels = (pixels >> max(int(pixels.max()).bit_length() - 8, 0)).astype(np.uint8)
    rgb = img_as_ubyte(pixels)
    # Colour almost always shows in the middle row, which spares a look at the rest.
    # A blank white or black frame is a field without a cell, not a grey photograph.
    if all((part == part[..., :1]).all() for part in (rgb[len(rgb) // 2], rgb)) and np.ptp(rgb):
        raise ValueError(_GREY)
    return rgb


def _decode(path: str | PathLike[str]) -> np.ndarray:
    with Image.open(path) as image:
        _check_size(width=image.width, height=image.height)
        if image.format == "PNG":  # its checksums are read only on request
            with Image.open(path) as second:
                second.verify()
        if Image.getmodebase(image.mode) == "L":
            raise ValueError(_GREY)
        pages = getattr(image, "n_frames", 1)
        if pages > 1 and image.format != "MPO":  # a phone's JPEG also holds its own preview
            raise ValueError(f"the file holds {pages} pictures; save each in a file of its own")
        tags = getattr(image, "tag_v2", {})
        deep = ";16" in str(image.tile) or tags.get(BITSPERSAMPLE, [8])[0] > 8
        rgb = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    if image.format in ("BMP", "TIFF") and rgb[0].any() != rgb[-1].any():  # these have no checksum
        raise OSError("the file seems damaged, as it ends in zeros; if not, crop its black band")
    # Pillow keeps only the top 8 of 16 bits, and misreads separate colour planes.
    planes = tags.get(PLANAR_CONFIGURATION) == 2
    if not (deep and (planes or rgb.max() < 64)):
        return rgb
    if not tags:
        raise ValueError("the picture uses few of its 16 bits; save it as an uncompressed TIFF")
    return np.moveaxis(tifffile.imread(path), 0 if planes else -1, -1)


def read_image(path: str | PathLike[str]) -> np.ndarray:
    """Read a colour photograph as an 8-bit array of shape (height, width, 3).

    Raises OSError if the file is missing, damaged or not an image, and ValueError if it is grey,
    holds several pictures, or declares more than `MAX_PIXELS` pixels.
    """
    try:
        return as_rgb(_decode(path))
    except Image.DecompressionBombError as error:
        raise ValueError(f"the image is far over {_LIMIT}") from error
    except Image.UnidentifiedImageError as error:
        raise OSError("the file is not an image of 8 or 16 bits in a common format") from error
    except (OSError, ValueError):
        raise
    except Exception as error:  # each decoder has errors of its own
        raise OSError(f"the file is damaged ({error})") from error
