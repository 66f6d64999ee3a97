"""Draw a picture for every position of some sliders, and pack the drawings for the browser."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from html import escape
from itertools import product

from helpers.web import assets


@dataclass
class Slider:
    """A name, the text of each stop, and the position to start from."""

    name: str
    stops: Sequence[str]
    start: int = 0


@dataclass(repr=False)
class Explorer:
    """Sliders, the HTML that they drive, and buttons that each give every slider a position."""

    title: str
    sliders: Sequence[Slider]
    view: str
    presets: Mapping[str, Sequence[int]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Explorer: {self.title}"

    def _repr_html_(self) -> str:
        data = _pack(sliders=[*map(asdict, self.sliders)], presets=[*self.presets.items()])
        still = "; ".join(f"{s.name}: {s.stops[s.start]}" for s in self.sliders)
        return assets.assemble(
            f'<div class="jc-box jc-explorer" data-explorer={data}>'
            f"<p><strong>Explore: {escape(self.title)}</strong></p>"
            f'<div class="jc-controls"><p>{escape(still)}. The sliders need JavaScript; in a '
            f"notebook, run this cell.</p></div>"
            # A notebook that has not been run lacks explorer.css, and cannot draw the view.
            f'<div class="jc-view" style="display:none">{self.view}</div></div>',
            "explorer.js",
        )


def moving(draw: Callable[..., str], *sliders: Slider, tag: str = "g") -> str:
    """Return an element that holds what `draw` makes of these sliders' positions.

    `draw` must return the same tags every time, so that only what changes between them is stored.
    """
    drawings: dict[str, int] = {}
    order = [drawings.setdefault(draw(*at), len(drawings)) for at in _positions(sliders)]
    words: dict[str, int] = {}
    fixed, varying = [""], []
    for pieces in zip(*(re.split(r'([<>"])', drawing) for drawing in drawings), strict=True):
        if len(set(pieces)) == 1:
            fixed[-1] += pieces[0]
        else:
            fixed.append("")
            varying.append([words.setdefault(piece, len(words)) for piece in pieces])
    names = [slider.name for slider in sliders]
    data = _pack(by=names, order=order, fixed=fixed, varying=varying, words=[*words])
    return f"<{tag} data-moving={data}>{draw(*(slider.start for slider in sliders))}</{tag}>"


def pickable(place: Callable[..., Sequence[float]], *sliders: Slider) -> str:
    """Cover an SVG, so that a tap moves the sliders to the positions whose `place` is nearest."""
    spots = [[round(n) for n in place(*at)] for at in _positions(sliders)]
    data = _pack(by=[slider.name for slider in sliders], spots=spots)
    return f'<rect width="100%" height="100%" fill="transparent" data-pickable={data}/>'


def _positions(sliders: Sequence[Slider]) -> list[tuple[int, ...]]:
    return list(product(*(range(len(slider.stops)) for slider in sliders)))


def _pack(**data: object) -> str:
    """Write JSON as a quoted attribute, a key a line."""
    lines = [f'"{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in data.items()]
    return "'{" + escape(",\n".join(lines), quote=False).replace("'", "&#39;") + "}'"
