"""The practice pool: a seeded set of problems for each skill."""

import importlib
import pkgutil
import re

import numpy as np

from helpers.exercises import skills
from helpers.exercises.bank import SKILLS, Skill
from helpers.exercises.model import Exercise

__all__ = ["SKILLS", "Skill", "pool"]

for _chapter in pkgutil.iter_modules(skills.__path__):
    importlib.import_module(f"{skills.__name__}.{_chapter.name}")  # which registers its skills


def pool() -> dict[str, list[Exercise]]:
    """Return the practice problems of each skill. They are the same on every call."""
    problems = {}
    for name, skill in SKILLS.items():
        rng = np.random.default_rng(list(name.encode()))
        dealt: dict[str, Exercise] = {}
        while len(dealt) < skill.pool_size:
            problem = skill.deal(rng)
            dealt.setdefault(essence(problem), problem)
        problems[name] = list(dealt.values())
    return problems


def essence(problem: Exercise) -> str:
    """Return what tells a problem from the others of its skill. A new story does not."""
    shown = f"{problem.question} {problem.table.rows if problem.table else ''} {problem.figure}"
    return " ".join(re.findall(r"\d+", shown)) if problem.blanks else shown
