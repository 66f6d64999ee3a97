"""Small SVG charts on the unit square, in the page's own text colour."""

from collections.abc import Iterable
from html import escape

import numpy as np
from numpy.typing import ArrayLike


def chart(*marks: str, title: str, x: str, y: str, ends: Iterable[str] = ("0%", "100%")) -> str:
    """Frame some marks with labelled axes. `ends` labels the two ends of the x axis."""
    low, high = map(escape, ends)
    return (
        f'<svg viewBox="0 0 210 215" role="img" aria-label="{escape(f"{title}: {y} against {x}")}">'
        f'<text x="120" y="14" text-anchor="middle" font-weight="bold">{escape(title)}</text>'
        '<rect x="40" y="22" width="160" height="160" fill="none" stroke="#888"/>'
        f'<text x="40" y="196">{low}</text><text x="200" y="196" text-anchor="end">{high}</text>'
        '<text x="36" y="182" text-anchor="end">0%</text>'
        '<text x="36" y="32" text-anchor="end">100%</text>'
        f'<text x="120" y="210" text-anchor="middle">{escape(x)}</text>'
        f'<text transform="translate(26 106) rotate(-90)" text-anchor="middle">{escape(y)}</text>'
        f"{''.join(marks)}</svg>"
    )


def line(x: ArrayLike, y: ArrayLike, colour: str = "#3d93c9", *, dashed: bool = False) -> str:
    """Join points with straight lines."""
    pairs = zip(np.asarray(x).tolist(), np.asarray(y).tolist(), strict=True)
    points = " ".join(dict.fromkeys("{:.0f},{:.0f}".format(*_place(*pair)) for pair in pairs))
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    return f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"{dashes}/>'


def dot(x: float, y: float) -> str:
    """Mark the current point."""
    return '<circle cx="{:.0f}" cy="{:.0f}" r="5"/>'.format(*_place(x, y))


def _place(x: float, y: float) -> tuple[float, float]:
    return 40 + 160 * x, 182 - 160 * y
