"""The STOP questions of chapter 3."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from helpers import hypothetical
from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.coding import Case, cases_for, number_fault, source
from helpers.exercises.model import Exercise
from helpers.scoring.confusion import METRICS, ConfusionMatrix


@exercise
def game_the_metrics() -> Exercise:
    return Exercise(
        question="""You sell a poor test, and may advertise one number. How would you push its
        recall to perfection? Its specificity? Its precision?""",
        hint="Each metric ignores some kind of mistake. Make only that kind.",
        solution="""For recall, call everyone ill: nobody is missed. For specificity, call everyone
        healthy: no false alarm is raised. For precision, flag only the one person you are surest
        of. Each trick ruins another metric, so no trick wins all three.""",
        points=[
            "always saying yes gives perfect recall?",
            "always saying no gives perfect specificity?",
            "flagging only the surest case gives high precision?",
        ],
    )


@exercise
def always_no_metrics() -> Exercise:
    no = hypothetical.medical_test().baseline()
    ill, healthy = no.per_class()["count"]
    return Exercise(
        question=f"""The sham test tells all {ill + healthy:,} people that they are healthy, though
        {ill:,} are ill. What are its recall, specificity and precision? If a ratio has no value,
        type “undefined”.""",
        blanks=[ask.metric(no, name, "ill") for name in METRICS],
        hint="The sham has no positives at all, true or false. Write out each fraction.",
        solution="\n\n".join(ask.metric_working(no, name, "ill") for name in METRICS),
    )


def specificity(tp: int, fn: int, fp: int, tn: int) -> float:
    negatives = tn + fp
    return tn / negatives if negatives else float("nan")


@exercise
def write_specificity() -> Exercise:
    return Exercise(
        question="""In the notebook, finish `specificity(tp, fn, fp, tn)` below. Return a fraction,
        or `float("nan")`, Python's “not a number”, when the specificity is undefined.""",
        hint="Two of the four counts are the healthy people. What if both are zero?",
        solution="Specificity looks only at the actual negatives, so `tp` and `fn` go unused.",
        code=source(specificity),
    )


@cases_for(specificity)
def _specificity_cases() -> Iterator[Case]:
    def fault(values: Any, result: Any) -> str:
        right = float(values["specificity"])
        named = [f"That is the {name}. " for name in METRICS if math.isclose(result, values[name])]
        return number_fault(result, right, f"{''.join(named[:1])}Expected {right:.4g}.")

    for tp, fn, fp, tn in [(46, 4, 3, 97), (1, 2, 4, 3), (0, 5, 0, 20), (3, 0, 7, 0), (4, 1, 0, 0)]:
        values = ConfusionMatrix([[tp, fn], [fp, tn]]).per_class().loc[0]
        yield {"tp": tp, "fn": fn, "fp": fp, "tn": tn}, partial(fault, values)
