"""The register of exercises. Each is a function, so its answers are computed when it is shown."""

from collections.abc import Callable

from helpers.exercises.model import Exercise

BANK: dict[str, Callable[[], Exercise]] = {}


def exercise(build: Callable[[], Exercise]) -> Callable[[], Exercise]:
    """Register an exercise under its function's name."""
    BANK[build.__name__] = build
    return build
