"""The explorer of chapter 3."""

import numpy as np

from helpers.explorers import readouts as show
from helpers.explorers.sliders import Explorer, Slider, moving
from helpers.plots.picture import ORANGE, SKY
from helpers.scoring.confusion import METRICS, ConfusionMatrix
from helpers.web import svg
from helpers.web.markup import percent

PREVALENCES = [0.002, 0.004, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6]
POPULATION = 1_500
_ROW, _PITCH = 50, 6.3
# Each outcome's colour, cap and size. A person is a dash of no length, so only its cap is drawn.
_OUTCOMES = {
    "true positives": ("currentColor", "round", 5.6),
    "false positives": (ORANGE, "square", 5),
    "false negatives": (SKY, "round", 5.6),
    "true negatives": ("#888", "round", 2.2),
}


def prevalence(test: ConfusionMatrix, *, positive: object) -> Explorer:
    """Explore one test in hypothetical crowds, in which the `positive` class varies."""
    recall, specificity = test.one_vs_rest(positive).per_class()["recall"]
    if np.isnan([recall, specificity]).any():
        raise ValueError(
            f"The matrix must count some cases that are {positive} and some that are not."
        )
    crowds, scores = [], []
    for share in PREVALENCES:
        ill = round(share * POPULATION)
        tp, tn = round(ill * recall), round((POPULATION - ill) * specificity)
        fn, fp = ill - tp, POPULATION - ill - tn
        crowds.append((tp, fp, fn, tn))
        scores.append(ConfusionMatrix([[tp, fn], [fp, tn]]).per_class().iloc[0])
    slider = Slider("Prevalence", [f"{100 * share:g}%" for share in PREVALENCES], 2)

    def crowd(at: int) -> str:
        tp, fp, fn, tn = crowds[at]
        second = 40 + _PITCH * -(-(tp + fp) // _ROW)
        seats = [(0, tp, 21), (tp, fp, 21), (0, fn, second + 4), (fn, tn, second + 4)]
        return "".join(
            [
                svg.text(2, 12, f"{tp + fp:,} test positive", "start", style="jc-bold"),
                svg.text(2, second - 5, f"{fn + tn:,} test negative", "start", style="jc-bold"),
                *(_people(name, _rows(*seat)) for name, seat in zip(_OUTCOMES, seats, strict=True)),
            ]
        )

    def counted(at: int) -> str:
        return show.key(
            show.badge(f"{n:,} {name}", f'<g transform="scale(1.7)">{_people(name, "M0 0h1")}</g>')
            for name, n in zip(_OUTCOMES, crowds[at], strict=True)
        )

    def result(at: int) -> str:
        tp, fp, fn, _ = crowds[at]
        fills = {"recall": "#888", "specificity": "#888", "precision": show.ACCENT}
        return show.bars(
            show.bar(name, scores[at][name], percent(scores[at][name]), fills[name])
            for name in METRICS
        ) + show.says(
            f"{tp + fn:,} of {POPULATION:,} are {positive}. "
            f"Of the {tp + fp:,} who test positive, {tp:,} are {positive} and {fp:,} are not."
        )

    alt = "A crowd, sorted into those who test positive and those who test negative."
    left = [
        svg.picture(moving(crowd, slider), height=238, alt=alt),
        moving(counted, slider, tag="div"),
    ]
    small_print = show.note("A hypothetical crowd: a mark a person, rounded to whole people.")
    right = [moving(result, slider, tag="div"), small_print]
    return Explorer("one test, many populations", [slider], show.panels(left, right))


def _rows(first: int, count: int, top: float) -> str:
    """Return a path through `count` seats, from seat number `first` on."""
    rows, columns = np.divmod(np.arange(first, first + count), _ROW)
    return "".join(
        f"M{5 + _PITCH * columns[rows == row][0]:.1f} {top + _PITCH * row:.1f}"
        f"h{_PITCH * ((rows == row).sum() - 0.5):.0f}"
        for row in np.unique(rows)
    )


def _people(outcome: str, path: str) -> str:
    colour, cap, size = _OUTCOMES[outcome]
    dots = f'<path d="{path}" stroke-dasharray="0 {_PITCH}" stroke-linecap="{cap}"'
    holes = f'{dots} style="stroke:var(--jc-paper)" stroke-width="2.4"/>'
    return f'{dots} stroke="{colour}" stroke-width="{size}"/>{holes * (colour == SKY)}'
