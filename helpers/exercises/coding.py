"""Exercises in which the reader writes a function, and `check` tries it on chosen cases."""

import copy
import inspect
import math
import sys
from collections.abc import Callable, Iterator
from typing import Any

# A case is the arguments of a call, and a function that says what is wrong with its result.
Case = tuple[dict[str, Any], Callable[[Any], str]]
Cases = Callable[[], Iterator[Case]]
CASES: dict[str, Cases] = {}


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
            _say(f"✗ {call} raised {type(error).__name__}: {error}")
            return
        if number == 0 and (result is None or result is ...):
            _say(f"Waiting for your answer: {name} returns nothing yet.")
            return
        try:
            fault = fault_in(result)
        except (TypeError, ValueError):
            fault = "That is not the kind of result the exercise asks for."
        if fault:
            _say(f"✗ {call} returned {result!r}.\n{fault}")
            return
    _say(f"✓ Right: {name} passes all {len(cases)} cases.")


def number_fault(result: float, expected: float, otherwise: str) -> str:
    """Say what is wrong with a number: nothing, its rounding, its scale, or else `otherwise`."""
    if math.isclose(result, expected, abs_tol=1e-9) or all(map(math.isnan, (result, expected))):
        return ""
    if any(result == round(expected, digits) for digits in range(1, 10)):
        return f"That is {expected!r}, rounded. Return it unrounded, and round only to print."
    if expected and math.isclose(result, 100 * expected, rel_tol=0.01):
        return f"That is a percentage. Return the fraction, {expected:.4g}."
    return otherwise


def cases_for(solution: Callable[..., Any]) -> Callable[[Cases], Cases]:
    """Register the cases on which `check` tries a function of the same name as `solution`."""
    return lambda cases: CASES.setdefault(solution.__name__, cases)


def source(solution: Callable[..., Any]) -> str:
    """Return the code of a solution, to show to the reader."""
    return inspect.getsource(solution).strip()


def _say(text: str) -> None:
    """Print, even where the console has no tick or cross."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if not "✓".encode(encoding, "ignore"):
        text = text.replace("✓ ", "").replace("✗", "Not yet:")
    print(text.encode(encoding, "backslashreplace").decode(encoding))
