"""Draw an explorer as it first appears, for a slide."""

import re
from html import unescape
from importlib.resources import files

import resvg_py
from matplotlib.font_manager import FontProperties, findfont

from helpers.explorers.sliders import Explorer

_PAGE = "svg { font-family: DejaVu Sans; font-size: 10.5px; }"


def still(explorer: Explorer, chosen: list[int], *, width: int, height: int) -> tuple[bytes, str]:
    """Return a PNG of some of an explorer's pictures (from 1) side by side, and their alt text."""
    view = re.sub(r"data-\w+='[^']*'", "", explorer.view)
    # The renderer knows SVG's way to move a thing, but not that of CSS.
    view = re.sub(r'style="translate:(\S+)px (\S+)px"', r'transform="translate(\1 \2)"', view)
    found = re.findall(r'<svg (viewBox="[^"]*") role="img" aria-label="([^"]+)">(.*?)</svg>', view)
    found = [found[number - 1] for number in chosen]
    each = width / len(found)
    panels = [
        f'<svg {box} x="{number * each}" width="{each - 8}" height="{height}">{body}</svg>'
        for number, (box, _, body) in enumerate(found)
    ]
    style = (files("helpers.web") / "explorer.css").read_text(encoding="utf-8")
    style = "".join(re.findall(r"(?m)^\.jc-explorer \.[\w-]+ \{.*", style))
    png = resvg_py.svg_to_bytes(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="jc-explorer" width="{width}" '
        f'height="{height}">{"".join(panels)}</svg>',
        style_sheet=_PAGE + style.replace("var(--jc-paper)", "white"),
        font_files=[findfont(FontProperties("DejaVu Sans", weight=w)) for w in ("normal", "bold")],
        skip_system_fonts=True,
        zoom=2,
    )
    return bytes(png), " ".join(unescape(alt) for _, alt, _ in found)
