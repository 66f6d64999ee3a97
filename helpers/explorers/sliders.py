"""Write a view for every position of some sliders, and pack the views for the browser."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import product

from helpers.web import assets


@dataclass(repr=False)
class Explorer:
    """Sliders and the HTML `view` that they drive.

    `controls` gives each slider's name and stops. `view` takes one stop of each, and must return
    the same tags every time, so that only the text and attributes that change need storing.
    """

    title: str
    controls: Mapping[str, Sequence[str]]
    view: Callable[..., str]
    start: Sequence[str]
    presets: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"Explorer: {self.title}"

    def _repr_html_(self) -> str:
        views = [re.split(r'([<>"])', self.view(*at)) for at in product(*self.controls.values())]
        fixed, varying = [""], []
        for pieces in zip(*views, strict=True):
            if len(set(pieces)) == 1:
                fixed[-1] += pieces[0]
            else:
                fixed.append("")
                varying.append(pieces)
        data = {
            "controls": list(self.controls.items()),
            "presets": [(name, self._positions(at)) for name, at in self.presets.items()],
            "start": self._positions(self.start),
            "fixed": fixed,
            "frames": list(zip(*varying, strict=True)) or [()] * len(views),
        }
        packed = escape(json.dumps(data, separators=(",", ":")), quote=False).replace("'", "&#39;")
        still = "; ".join(map("{}: {}".format, self.controls, self.start))
        return assets.assemble(
            f"<div class=\"jc-box jc-explorer\" data-explorer='{packed}'>"
            f"<p><strong>Explore: {escape(self.title)}</strong></p>"
            f'<div class="jc-controls"><p>{escape(still)}. The sliders need JavaScript; in a '
            "notebook, run this cell.</p></div>"
            f'<div class="jc-view">{self.view(*self.start)}</div></div>',
            "explorer.js",
        )

    def _positions(self, stops: Sequence[str]) -> list[int]:
        return [v.index(stop) for v, stop in zip(self.controls.values(), stops, strict=True)]
