"""Exercises in which the reader writes a function, and `check` tries it on chosen cases."""

import copy
import inspect
import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from helpers import hypothetical
from helpers.confusion import METRICS, ConfusionMatrix
from helpers.exercises.bank import exercise
from helpers.exercises.kinds import Exercise
from helpers.froc import froc_curve

# A case is the arguments of a call, and a function that says what is wrong with its result.
Case = tuple[dict[str, Any], Callable[[Any], str]]


def check(function: Callable[..., Any]) -> None:
    """Try a reader's `deal_folds`, `specificity` or `froc_point`, and name the first failing case.

    Examples
    --------
    >>> def specificity(tp, fn, fp, tn):
    ...     return tp / (tp + fn)
    >>> check(specificity)
    ✗ specificity(tp=46, fn=4, fp=3, tn=97) returned 0.92.
    That is the recall. Expected 0.97.
    """
    name = getattr(function, "__name__", repr(function))
    if name not in CASES:
        raise ValueError(f"There is no check for {name}. Name it one of: {', '.join(CASES)}.")
    cases = list(CASES[name]())
    for number, (arguments, fault_in) in enumerate(cases):
        call = f"{name}({', '.join(f'{key}={value}' for key, value in arguments.items())})"
        try:
            given = copy.deepcopy(arguments)
            same_names = inspect.signature(function).parameters.keys() == given.keys()
            result = function(**given) if same_names else function(*given.values())
        except Exception as error:
            print(f"✗ {call} raised {type(error).__name__}: {error}")
            return
        if number == 0 and (result is None or result is ...):
            print(f"Waiting for your answer: {name} returns nothing yet.")
            return
        try:
            fault = fault_in(result)
        except (TypeError, ValueError):
            fault = "That is not the kind of result the exercise asks for."
        if fault:
            print(f"✗ {call} returned {result!r}.\n{fault}")
            return
    print(f"✓ Right: {name} passes all {len(cases)} cases.")


def _solution(function: Callable[..., Any]) -> str:
    return inspect.getsource(function).strip()


def deal_folds(n: int, f: int) -> list[list[int]]:
    return [list(range(start, n, f)) for start in range(f)]


@exercise
def write_folds() -> Exercise:
    return Exercise(
        question="""In the notebook, finish `deal_folds(n, f)` below. It shares out the row numbers
        from 0 to n − 1 among f folds, as evenly as it can, and returns a list of f lists.""",
        hint="Deal them like cards. `range(start, n, f)` takes every f-th row from `start` on.",
        solution="""Dealing like cards also spreads sorted species evenly over the folds. Real
        splitters can shuffle first, in case the order of the rows hides a pattern.""",
        code=_solution(deal_folds),
    )


def _fold_cases() -> Iterator[Case]:
    def fault(n: int, f: int, folds: Any) -> str:
        sizes = [len(fold) for fold in folds]
        dealt = Counter(row for fold in folds for row in fold)
        if len(sizes) != f:
            return f"Expected {f} folds, not {len(sizes)}."
        for row in [*range(n), *dealt]:
            if row not in range(n):
                return f"There is no row {row}."
            if dealt[row] != 1:
                return f"Row {row} is dealt {dealt[row]} times. Each row belongs in one fold."
        return "Fold sizes should differ by one at most." if max(sizes) - min(sizes) > 1 else ""

    for n, f in [(6, 3), (7, 3), (11, 4), (5, 5)]:
        yield {"n": n, "f": f}, partial(fault, n, f)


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
        code=_solution(specificity),
    )


def _specificity_cases() -> Iterator[Case]:
    def fault(values: Any, result: Any) -> str:
        right = values["specificity"]
        if math.isclose(result, right, abs_tol=1e-4) or (math.isnan(result) and math.isnan(right)):
            return ""
        named = [f"That is the {name}. " for name in METRICS if math.isclose(result, values[name])]
        return f"{''.join(named[:1])}Expected {right:.4g}."

    for tp, fn, fp, tn in [(46, 4, 3, 97), (1, 2, 4, 3), (0, 5, 0, 20), (3, 0, 7, 0), (4, 1, 0, 0)]:
        values = ConfusionMatrix([[tp, fn], [fp, tn]]).per_class().loc[0]
        yield {"tp": tp, "fn": fn, "fp": fp, "tn": tn}, partial(fault, values)


def froc_point(candidates: list, threshold: float, n_images: int) -> tuple[float, float]:
    with_cancer, found, false_alarms = set(), set(), 0
    for patient, score, malignant in candidates:
        if malignant:
            with_cancer.add(patient)
        if score >= threshold and malignant:
            found.add(patient)
        if score >= threshold and not malignant:
            false_alarms += 1
    return false_alarms / n_images, len(found) / len(with_cancer)


@exercise
def write_froc_point() -> Exercise:
    return Exercise(
        question="""In the notebook, finish `froc_point` below. Each candidate is a triple
        `(patient, score, malignant)`, and is flagged if its score is at least the threshold. Return
        two numbers: false alarms per image, then the share of cancer patients found.""",
        hint="A `set` of patients holds each patient once, however often you add her.",
        solution="Call it once for each distinct score, and you have the points of the curve.",
        code=_solution(froc_point),
    )


def _froc_cases() -> Iterator[Case]:
    def fault(expected: tuple[float, float], result: Any) -> str:
        alarms, found = result
        if not math.isclose(alarms, expected[0]):
            return f"Expected {expected[0]:.4g} false alarms per image, as the first number."
        if not math.isclose(found, expected[1]):
            return f"Expected a share of {expected[1]:.4g}. Count cancer patients, not candidates."
        return ""

    five = hypothetical.five_patients()
    for table, n_images in [(five, 20), (five[five["patient"] != "B"], 16)]:
        candidates = list(table.itertuples(index=False, name=None))
        curve = froc_curve(
            actual=table["malignant"],
            score=table["score"],
            patient=table["patient"],
            n_images=n_images,
        )
        for threshold, *point in np.array(curve)[1:].tolist():
            arguments = {"candidates": candidates, "threshold": threshold, "n_images": n_images}
            yield arguments, partial(fault, tuple(point))


CASES = {"deal_folds": _fold_cases, "specificity": _specificity_cases, "froc_point": _froc_cases}
