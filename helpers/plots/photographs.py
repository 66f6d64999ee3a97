"""Galleries of photographs, whose metadata keeps them out of stored notebooks."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from helpers import datasets
from helpers.imaging import read_image
from helpers.plots.outlines import EXAMPLES, examples
from helpers.plots.picture import Picture, canvas, styled

_LINES = [("#ffe600", "solid"), ("black", "dashed")]
_CROP = 280  # pixels, which holds any BCCD white cell


class Gallery(Picture):
    """A picture of photographs, which are drawn only if they are on this computer."""

    def __init__(self, figure: Any, alt: str, source: str | None) -> None:
        super().__init__(figure, alt)
        self.source = source

    def __repr__(self) -> str:
        return f"Photographs (shown when the data is on this computer): {self.alt}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_()
        return data if self.figure.axes else {}, metadata | {"photographs": {"source": self.source}}


@styled
def gallery(
    panels: Iterable[tuple[str, np.ndarray, Sequence[np.ndarray]]],
    *,
    title: str,
    alt: str,
    columns: int = 3,
    source: str | None = None,
) -> Gallery:
    """Show (caption, image, masks) panels. One mask is outlined in yellow, a second in dashes.

    `source` names the downloaded set that the images come from. No gallery is stored in a
    refreshed notebook, and the book shows only those whose source is "bccd".
    """
    panels = list(panels)
    if not panels:
        return Gallery(canvas(title), alt, source)
    rows = math.ceil(len(panels) / columns)
    height, width = panels[0][1].shape[:2]
    captions = 0.2 * max(len(caption.splitlines()) for caption, *_ in panels)
    figure = canvas(title, height=0.6 + rows * (6.1 / columns * height / width + captions + 0.1))
    for number, (caption, image, masks) in enumerate(panels, 1):
        ax = figure.add_subplot(rows, columns, number, xticks=[], yticks=[], frame_on=False)
        ax.imshow(image, cmap="gray")
        ax.set_title(caption, size=10)
        for mask, (colour, dashes) in zip(masks, _LINES, strict=False):
            if mask.any():
                ax.contour(mask, [0.5], colors=colour, linestyles=dashes, linewidths=1.2)
    return Gallery(figure, alt, source)


def crop(image: np.ndarray, outline: np.ndarray) -> Any:
    """Return the square of a BCCD photograph, or of its mask, around an outline."""
    centre = (outline.min(axis=0) + outline.max(axis=0))[::-1] / 2
    top, left = np.clip(centre - _CROP / 2, 0, np.subtract(image.shape[:2], _CROP)).astype(int)
    return image[top : top + _CROP, left : left + _CROP]


def family_photographs(cells: Bunch) -> Gallery:
    """Show the photographs of the cells that `families` draws. This never downloads them."""
    title = "The same cells under the microscope (BCCD)"
    alt = """The same cells in the BCCD photographs: a row each of granulocytes, monocytes and
    lymphocytes, with their nuclei stained purple."""
    try:
        images = datasets.fetch_bccd(download=False).images[cells.target.index]
    except datasets.DataUnavailable:
        return gallery([], title=title, alt=alt, source="bccd")
    panels = [
        (name, crop(read_image(images.iloc[row]), cells.cell_outlines[row]), ())
        for name, rows in examples(cells).items()
        for row in rows
    ]
    return gallery(panels, title=title, alt=alt, columns=EXAMPLES, source="bccd")
