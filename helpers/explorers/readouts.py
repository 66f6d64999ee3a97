"""What the views share: a chart's axes, a key, bars, a matrix and a sentence. Text is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.plots.picture import look
from helpers.web import svg

ACCENT = "#3d93c9"
SHADE = "#9580d0"  # as in the still confusion matrices


@dataclass
class Axes:
    """A rectangle of a picture, and the values at its edges."""

    x: Sequence[float]
    y: Sequence[float]
    width: float
    height: float
    left: float = 50
    top: float = 8

    def __call__(self, x: ArrayLike, y: ArrayLike) -> tuple[Any, Any]:
        """Return where values lie in the picture."""
        across = np.subtract(x, self.x[0]) / (self.x[1] - self.x[0])
        down = np.subtract(self.y[1], y) / (self.y[1] - self.y[0])
        return self.left + self.width * across, self.top + self.height * down

    def frame(self, x: str, xs: Mapping[float, str], y: str, ys: Mapping[float, str]) -> str:
        """Draw the two axes, each with its name and its labelled ticks."""
        left, top, bottom = self.left, self.top, self.top + self.height
        turn = f"translate({left - 12 - 7 * max(map(len, ['', *ys.values()])):g} {top:g})"
        parts = [
            svg.line(
                [left, left, left + self.width], [top, bottom, bottom], "#888", style="jc-thin"
            ),
            svg.text(left + self.width / 2, bottom + (27 if xs else 14), x),
            f'<g transform="{turn} rotate(-90)">{svg.text(-self.height / 2, 0, y)}</g>',
        ]
        for value, words in xs.items():
            parts.append(svg.text(self(value, 0)[0], bottom + 13, words, style="jc-small"))
        for value, words in ys.items():
            parts.append(svg.text(left - 4, self(0, value)[1] + 4, words, "end", style="jc-small"))
        return "".join(parts)


def colour(name: str) -> str:
    """Return a class's usual colour."""
    return look(name, 0)[0]


def members(x: ArrayLike, y: ArrayLike, name: str, *, size: float = 3.5) -> str:
    """Mark points in a class's usual colour and shape."""
    return svg.marks(x, y, *look(name, 0)[:2], size=size)


def badge(name: str, mark: str = "") -> str:
    """Write a name after a mark drawn around (0, 0): its class's, unless given."""
    mark = mark or members([0], [0], name, size=4.5)
    return f'<span><svg viewBox="-6 -6 12 12" aria-hidden="true">{mark}</svg>{escape(name)}</span>'


def key(badges: Iterable[str]) -> str:
    """Set badges in a row."""
    return f'<p class="jc-key">{"".join(badges)}</p>'


def bar(label: str, share: float, words: str, fill: str, *, tick: float | None = None) -> str:
    """Draw a row of `bars`. `label` is HTML, and `tick` a share to compare with."""
    mark = "" if tick is None else f'<i style="left:{tick:.0%}"></i>'
    filled = f'<div style="width:{np.nan_to_num(share):.0%};background:{fill}"></div>'
    return f"<span>{label}</span><div>{filled}{mark}</div><b>{escape(words)}</b>"


def bars(rows: Iterable[str]) -> str:
    """Line up some bars."""
    return f'<div class="jc-bars">{"".join(rows)}</div>'


def matrix(counts: np.ndarray, labels: Sequence[str], sizes: np.ndarray) -> str:
    """Write a confusion matrix, shading each cell by its share of its class's size."""
    names = [escape(str(label)) for label in labels]
    head = "".join(f'<th scope="col">predicted {name}</th>' for name in names)
    body = ""
    for name, row, size in zip(names, counts, sizes, strict=True):
        shades = [f"{SHADE}{15 + round(115 * n / size):02x}" for n in row]
        cells = map('<td style="background:{}">{:,}</td>'.format, shades, row)
        body += f'<tr><th scope="row">actual {name}</th>{"".join(cells)}</tr>'
    return (
        f'<table class="jc-matrix"><thead><tr><td></td>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table>"
    )


def says(sentence: str, *, won: bool = False, lines: int = 2) -> str:
    """Put the result in words, which a screen reader speaks. Room is kept for so many `lines`."""
    looks = f'class="jc-says{" jc-won" * won}" style="min-height:{lines}lh"'
    return f'<p {looks} role="status">{escape(sentence)}</p>'


def note(words: str) -> str:
    """Write small print."""
    return f'<p class="jc-note">{escape(words)}</p>'


def panels(first: Iterable[str], second: Iterable[str]) -> str:
    """Set two panels side by side, or on a phone one above the other."""
    return f'<div class="jc-panels"><div>{"".join(first)}</div><div>{"".join(second)}</div></div>'
