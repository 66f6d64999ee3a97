"""Drawn blood smears whose right answers are known."""

import numpy as np
from scipy import ndimage as ndi

STAINS = {  # glass, red cell, cytoplasm, nucleus
    "pale": ((200, 205, 200), (180, 150, 150), (185, 170, 205), (125, 85, 210)),
    "violet on yellow": ((250, 235, 160), (205, 185, 130), (200, 160, 165), (80, 30, 110)),
    "dark red on white": ((245, 245, 240), (220, 190, 175), (220, 175, 205), (120, 25, 60)),
}
ROUND = [(0, 0, 40)]
THREE_LOBES = [(-28, 14, 21), (28, 14, 21), (0, -30, 21)]
RED_CELLS = [(-150, -90, 42), (110, 20, 42), (-120, 90, 42), (40, -120, 42), (170, -80, 42)]


def discs(circles, zoom=1):
    """A 400 x 300 field; each circle is (x, y, radius), measured from its centre."""
    y, x = np.ogrid[-150 : 150 : 1 / zoom, -200 : 200 : 1 / zoom]
    mask = np.zeros((y.size, x.size), dtype=bool)
    for cx, cy, radius in circles:
        mask |= np.hypot(x - cx, y - cy) < radius
    return mask


def draw(nucleus=ROUND, *, cell=((0, 0, 70),), stain="pale", zoom=1, extra=()):
    """A noisy, slightly blurred field; `extra` holds (circles, colour) drawn under the nucleus."""
    glass, red, cytoplasm, dark = STAINS[stain]
    image = np.full((*discs([], zoom).shape, 3), glass, dtype=float)
    for circles, colour in [(RED_CELLS, red), (cell, cytoplasm), *extra, (nucleus, dark)]:
        image[discs(circles, zoom)] = colour
    image = ndi.gaussian_filter(image, zoom, axes=(0, 1))
    return np.random.default_rng(0).normal(image, 2).clip(0, 255).astype(np.uint8)
