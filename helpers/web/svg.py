"""Pieces of SVG. What has no colour of its own takes the page's text colour."""

from html import escape

import numpy as np
from numpy.typing import ArrayLike

WIDTH = 320  # about a pixel a unit on a phone
_SHAPES = {
    "o": "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0",
    "s": "m-{s}-{s}h{side}v{side}h-{side}z",
    "^": "m0-{t}l{t} {d}h-{base}z",
}


def picture(*parts: str, height: int, alt: str, width: int = WIDTH) -> str:
    """Wrap some parts as one picture."""
    size = f'viewBox="0 0 {width} {height}"'
    return f'<svg {size} role="img" aria-label="{escape(alt)}">{"".join(parts)}</svg>'


def text(x: float, y: float, words: object, anchor: str = "middle", *, style: str = "") -> str:
    """Write words, which stay text. `style` names classes of explorer.css."""
    where = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {where} class="{style}">{escape(str(words))}</text>'


def route(x: ArrayLike, y: ArrayLike) -> str:
    """Join points as the outline of a path, leaving out undefined points and steps of nothing."""
    points = np.column_stack([x, y]).round()
    steps = np.diff(points[np.isfinite(points).all(axis=1)], axis=0, prepend=0).astype(int)
    moves = [f"{right} {down}" for n, (right, down) in enumerate(steps) if right or down or not n]
    return f"m{' '.join(moves)}".replace(" -", "-") if moves else ""


def line(x: ArrayLike, y: ArrayLike, colour: str = "currentColor", *, style: str = "") -> str:
    """Join points with straight lines."""
    return f'<path d="{route(x, y)}" stroke="{colour}" class="jc-line {style}"/>'


def marks(x: ArrayLike, y: ArrayLike, colour: str, marker: str = "o", *, size: float = 3.5) -> str:
    """Put a mark on each point. The markers are matplotlib's circle, square and triangle."""
    lengths = {"r": 1, "d": 2, "s": 0.9, "side": 1.8, "t": 1.2, "base": 2.4}
    shape = _SHAPES[marker].format(**{name: f"{size * n:.3g}" for name, n in lengths.items()})
    spots = dict.fromkeys(f"M{a:.0f} {b:.0f}{shape}" for a, b in np.column_stack([x, y]))
    return f'<path d="{"".join(spots)}" fill="{colour}" class="jc-marks"/>'


def at(x: float, y: float, *parts: str) -> str:
    """Carry parts to a point. When the point changes, they glide there."""
    return f'<g class="jc-glide" style="translate:{x:.0f}px {y:.0f}px">{"".join(parts)}</g>'
