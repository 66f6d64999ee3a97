"""The practice pool: a seeded set of problems for each skill."""

import importlib
import pkgutil

import numpy as np

from helpers.exercises import skills
from helpers.exercises.bank import SKILLS, Skill
from helpers.exercises.model import Exercise

__all__ = ["SKILLS", "Skill", "pool"]

PER_SKILL = 12

for _chapter in pkgutil.iter_modules(skills.__path__):
    importlib.import_module(f"{skills.__name__}.{_chapter.name}")  # which registers its skills


def pool() -> dict[str, list[Exercise]]:
    """Return the practice problems of each skill. They are the same on every call."""
    problems = {}
    for name, skill in SKILLS.items():
        rng = np.random.default_rng(list(name.encode()))
        problems[name] = [skill.deal(rng) for _ in range(PER_SKILL)]
    return problems
