"""The explorer of chapter 3."""

import numpy as np

from helpers.explorers.outcome import outcome
from helpers.explorers.sliders import Explorer
from helpers.scoring.confusion import ConfusionMatrix
from helpers.web.svg import chart, dot, line

PREVALENCES = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5]
POPULATION = 300_000


def prevalence(test: ConfusionMatrix, *, positive: object) -> Explorer:
    """Explore one test in hypothetical populations, in which the `positive` class varies."""
    rates = test.one_vs_rest(positive).per_class()["recall"]
    others = [label for label in test.labels if label != positive]
    labels = [positive, *others] if len(others) == 1 else list(rates.index)
    matrices = {}
    for share in PREVALENCES:
        ill = round(share * POPULATION)
        tp, tn = round(ill * rates.iloc[0]), round((POPULATION - ill) * rates.iloc[1])
        counts = [[tp, ill - tp], [POPULATION - ill - tn, tn]]
        matrices[f"{100 * share:g}%"] = ConfusionMatrix(counts, labels=labels)
    stops = list(matrices)
    across = np.log(np.divide(PREVALENCES, PREVALENCES[0])) / np.log(
        PREVALENCES[-1] / PREVALENCES[0]
    )
    precision = [cm.per_class()["precision"].iloc[0] for cm in matrices.values()]

    def view(stop: str) -> str:
        at = stops.index(stop)
        curve = chart(
            line(across, precision),
            dot(across[at], precision[at]),
            title="Rarer means less precise",
            x="prevalence (log scale)",
            y="precision",
            ends=(stops[0], stops[-1]),
        )
        caption = f"A hypothetical population of {POPULATION:,}"
        return f'{outcome(matrices[stop], caption)}<div class="jc-charts">{curve}</div>'

    return Explorer("one test, many populations", {"Prevalence": stops}, view, ["1%"])
