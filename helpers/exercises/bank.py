"""The registers of STOP exercises and of skills. Each entry is a function, run when it is shown."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpers.exercises.model import Exercise

Deal = Callable[[np.random.Generator], Exercise]


@dataclass(frozen=True)
class Skill:
    """One kind of problem, with the section that teaches it and a way to deal a new one."""

    name: str
    title: str
    chapter: int
    link: str
    deal: Deal


BANK: dict[str, Callable[[], Exercise]] = {}
SKILLS: dict[str, Skill] = {}


def exercise(build: Callable[[], Exercise]) -> Callable[[], Exercise]:
    """Register an exercise under its function's name."""
    BANK[build.__name__] = build
    return build


def skill(title: str, link: str) -> Callable[[Deal], Deal]:
    """Register a generator under its function's name. `link` is "NN_notebook.ipynb#section"."""

    def register(deal: Deal) -> Deal:
        SKILLS[deal.__name__] = Skill(deal.__name__, title, int(link[:2]), link, deal)
        return deal

    return register
