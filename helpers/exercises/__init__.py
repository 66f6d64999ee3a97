"""STOP exercises that answer back, in the book and in a notebook."""

import importlib
import pkgutil
from dataclasses import dataclass

from helpers.exercises import boxes, slips, stops
from helpers.exercises.bank import BANK
from helpers.exercises.coding import check
from helpers.exercises.deck import practise
from helpers.exercises.model import Exercise

__all__ = ["BANK", "check", "practise", "stop"]

for _chapter in pkgutil.iter_modules(stops.__path__):
    importlib.import_module(f"{stops.__name__}.{_chapter.name}")  # which registers its questions
slips.report_briefly()  # whoever loads the exercises is in a lesson


@dataclass(repr=False, kw_only=True)
class Stop(Exercise):
    """An exercise of a chapter, with the name that its answers are kept under."""

    name: str

    def _repr_html_(self) -> str:
        chapter = [name for name in BANK if BANK[name].__module__ == BANK[self.name].__module__]
        return boxes.widget(self, self.name, chapter)


def stop(name: str) -> Exercise:
    """Return the exercise of this name. A notebook shows it, ready to be answered.

    Examples
    --------
    >>> round(stop("clown_accuracy").blanks[0].answer, 3)
    0.843
    """
    if name not in BANK:
        raise ValueError(f"There is no exercise {name!r}. There are: {', '.join(sorted(BANK))}.")
    return Stop(name=name, **vars(BANK[name]()))
