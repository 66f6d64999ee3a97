"""STOP exercises that answer back, in the book and in a notebook."""

from helpers.exercises import cells, coding, measuring, screening
from helpers.exercises.bank import BANK
from helpers.exercises.coding import check
from helpers.exercises.kinds import Exercise
from helpers.exercises.practice import practise

__all__ = ["BANK", "cells", "check", "coding", "measuring", "practise", "screening", "stop"]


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
