"""The registers of STOPs and of skills. Each entry is a function, run when it is shown."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from helpers.exercises.model import Exercise

Deal = Callable[[np.random.Generator], Exercise]
Draft = Callable[[np.random.Generator], Exercise | None]


@dataclass(frozen=True)
class Skill:
    """One kind of problem, with the section that teaches it and a way to deal a new one."""

    name: str
    title: str
    chapter: int
    link: str
    deal: Deal
    pool_size: int = 12


BANK: dict[str, Callable[[], Exercise]] = {}
SKILLS: dict[str, Skill] = {}


def exercise(build: Callable[[], Exercise]) -> Callable[[], Exercise]:
    """Register an exercise under its function's name."""
    BANK[build.__name__] = build
    return build


def skill(title: str, link: str, pool_size: int = Skill.pool_size) -> Callable[[Draft], Deal]:
    """Register a generator under its function's name. `link` is "NN_notebook.ipynb#section".

    It is run again if it returns None, or a blank that is not telling. Its choices are shuffled.
    """

    def register(draft: Draft) -> Deal:
        def deal(rng: np.random.Generator) -> Exercise:
            for _ in range(10_000):
                problem = draft(rng)
                if problem and all(blank.telling for blank in problem.blanks):
                    problem.choices = sorted(problem.choices, key=lambda _: rng.random())
                    return problem
            raise RuntimeError(f"{draft.__name__} never tells its mistakes from its answer.")

        name = draft.__name__
        SKILLS[name] = Skill(name, title, int(link[:2]), link, deal, pool_size)
        return deal

    return register
