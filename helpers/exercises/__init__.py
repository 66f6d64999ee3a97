"""STOP exercises that answer back, in the book and in a notebook."""

import importlib
import pkgutil

from helpers.exercises import stops
from helpers.exercises.bank import BANK
from helpers.exercises.coding import check
from helpers.exercises.deck import practise
from helpers.exercises.model import Exercise

__all__ = ["BANK", "check", "practise", "stop"]

for _chapter in pkgutil.iter_modules(stops.__path__):
    importlib.import_module(f"{stops.__name__}.{_chapter.name}")  # which registers its questions


def stop(name: str) -> Exercise:
    """Return the exercise of this name. A notebook shows it, ready to be answered.

    Examples
    --------
    >>> round(stop("clown_accuracy").blanks[0].answer, 3)
    0.843
    """
    if name not in BANK:
        raise ValueError(f"There is no exercise {name!r}. There are: {', '.join(sorted(BANK))}.")
    return BANK[name]()
