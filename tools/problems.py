"""What homework and quizzes share: fresh problems, written as plain HTML into a private folder."""

import argparse
import math
import re
import secrets
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from helpers.exercises.metric_blanks import shown
from helpers.exercises.model import Exercise
from helpers.exercises.practice import SKILLS, Skill, essence, pool
from helpers.web import markup

CHAPTERS = sorted({skill.chapter for skill in SKILLS.values()})
_TRIES = 500  # at a problem not yet dealt, before a skill is taken to have no more


def add_chapters_option(parser: argparse.ArgumentParser) -> None:
    """Accept `--chapters 1-4 7` or `--chapters 1,2,3`, as a list of numbers."""

    class Chapters(argparse.Action):
        def __call__(self, _: Any, options: Any, words: Any, flag: Any = None) -> None:
            chosen: set[int] = set()
            for part in re.findall(r"[^,\s]+", " ".join(words)) or [""]:
                ends = [int(end) if end.isdecimal() else 0 for end in re.split("[-–]", part)]
                if len(ends) > 2 or not set(ends) <= set(CHAPTERS) or ends[0] > ends[-1]:
                    parser.error(f"Chapters run from 1 to {CHAPTERS[-1]}, not {part!r}.")
                chosen.update(range(ends[0], ends[-1] + 1))
            options.chapters = sorted(chosen)

    parser.add_argument(
        "--chapters", nargs="+", action=Chapters, help="such as 1-4 7 (default: all)"
    )


def skills_of(chapters: list[int] | None) -> list[Skill]:
    """Return the skills of some chapters, or of all."""
    return [skill for skill in SKILLS.values() if skill.chapter in (chapters or CHAPTERS)]


def is_numeric(skill: Skill) -> bool:
    """Whether a skill asks for a number, and not for a choice."""
    return bool(_pool()[skill.name][0].blanks)


def secret_generator() -> np.random.Generator:
    """Return random numbers whose seed is written nowhere."""
    return np.random.default_rng(secrets.randbits(128))


def fresh(skill: Skill, rng: np.random.Generator) -> Iterator[Exercise]:
    """Deal different problems until a skill has no more.

    A numeric problem is never one from the practice pool, and its answer is never undefined.
    """
    seen = set(map(essence, _pool()[skill.name])) if is_numeric(skill) else set()
    failures = 0
    while failures < _TRIES:
        problem = skill.deal(rng)
        numbers = essence(problem)
        if numbers in seen or any(math.isnan(blank.answer) for blank in problem.blanks):
            failures += 1
        else:
            failures = 0
            seen.add(numbers)
            yield problem


def question_html(problem: Exercise) -> str:
    """Write a problem's question and table, and nothing of its answer."""
    table = markup.table(problem.table.rows, problem.table.caption) if problem.table else ""
    return markup.paragraphs(problem.question) + table


def written(value: float, unit: str) -> str:
    """Write a blank's answer, or a mistake, as its instruction asks."""
    if unit == "share" or math.isnan(value):
        return shown(value)
    return f"{value:,.{3 if unit == 'number' else 0}f}"


def private_folder(path: Path) -> Path:
    """Make a folder that git ignores, whichever repository it lies in."""
    path.mkdir(parents=True, exist_ok=True)
    if not (path / ".gitignore").exists():
        (path / ".gitignore").write_text("*\n", encoding="utf-8")
    return path


def next_folder(parent: Path, name: str) -> Path:
    """Make the private folder name-1, or else name-2 and so on, so that nothing is overwritten."""
    used = [path.name.removeprefix(f"{name}-") for path in parent.glob(f"{name}-*")]
    number = max((int(each) for each in used if each.isdecimal()), default=0) + 1
    return private_folder(parent / f"{name}-{number}")


_pool = cache(pool)
