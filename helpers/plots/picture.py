"""The house style, and a figure that carries its alt text."""

import base64
import io
import textwrap
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

# The Okabe-Ito palette, which readers with colour blindness can tell apart.
BLUE, VERMILION, GREEN, PINK, ORANGE, SKY = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#e69f00",
    "#56b4e9",
)
GREY = "#555555"
_CLASSES = {
    "granulocyte": (BLUE, "o"),
    "monocyte": (VERMILION, "^"),
    "lymphocyte": (GREEN, "s"),
    "setosa": (ORANGE, "o"),
    "versicolor": (SKY, "s"),
    "virginica": (PINK, "^"),
}
_OTHERS = [("#222222", "o"), (ORANGE, "s"), (SKY, "^"), (PINK, "D"), (GREEN, "v"), (BLUE, "P")]
_OTHERS += [(VERMILION, "X"), (GREY, "*"), (SKY, "<"), (PINK, ">"), (ORANGE, "p"), (GREEN, "d")]
_DASHES = ["-", "--", "-.", ":"]
_DPI = 130

styled = mpl.rc_context(
    {
        "font.size": 11.5,
        "axes.titlesize": 11.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "figure.facecolor": "white",
        "legend.frameon": False,
        "text.parse_math": False,  # a label with dollar signs stays text
    }
)


def look(name: Any, number: int) -> tuple[str, str, str]:
    """Return a series' colour, marker and dashes. A class looks the same in every figure."""
    return *_CLASSES.get(name, _OTHERS[number % len(_OTHERS)]), _DASHES[number % len(_DASHES)]


def canvas(title: str, *, height: float = 3.9, width: float = 6.2) -> Figure:
    """Return an empty figure under a title. Sizes are in inches."""
    figure = Figure((width, height), dpi=_DPI, layout="constrained")
    figure.set_label(title)
    figure.suptitle(textwrap.fill(title, int(width * 8.6)), weight="bold", size=12)
    return figure


class Picture:
    """A finished figure with its title and alt text. Save it with `.figure.savefig(...)`."""

    def __init__(self, figure: Any, alt: str) -> None:
        self.figure, self.alt = figure, " ".join(alt.split())
        self.title = figure.get_label()

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"

    @styled
    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        image = io.BytesIO()
        self.figure.savefig(image, format="png")
        width = round(self.figure.get_figwidth() * 100)
        details = {"title": self.title, "alt": self.alt, "width": width}
        return {"image/png": base64.b64encode(image.getvalue()).decode()}, {"image/png": details}
