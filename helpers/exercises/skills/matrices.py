"""Hypothetical classifiers and their confusion matrices, for the skills of several chapters."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

from helpers import tables
from helpers.exercises import metric_blanks as ask
from helpers.exercises.model import Blank, Exercise
from helpers.scoring.confusion import ConfusionMatrix

Item = TypeVar("Item")


class Setting(NamedTuple):
    """What a classifier does, what its cases are, and its classes from rarest to commonest."""

    task: str
    cases: str
    labels: list[str]


TWO_CLASSES = [
    Setting("reads blood films for malaria", "films", ["infected", "clear"]),
    Setting("sorts skin moles", "moles", ["malignant", "benign"]),
    Setting("predicts antibiotic resistance", "strains", ["resistant", "sensitive"]),
    Setting("screens compounds for liver damage", "compounds", ["toxic", "safe"]),
    Setting("checks potato plants for blight", "plants", ["blighted", "healthy"]),
]
THREE_CLASSES = [
    Setting("names animals in camera-trap pictures", "pictures", ["lynx", "fox", "deer"]),
    Setting("sorts white blood cells", "cells", ["monocyte", "lymphocyte", "granulocyte"]),
    Setting("names birds by their calls", "recordings", ["wren", "robin", "thrush"]),
    Setting("names pollen grains", "grains", ["hazel", "birch", "grass"]),
]


def pick(rng: Generator, items: Sequence[Item]) -> Item:
    """Choose one item."""
    return items[int(rng.integers(len(items)))]


def between(rng: Generator, low: int, high: int) -> int:
    """Choose a whole number, both ends included."""
    return int(rng.integers(low, high + 1))


def classifier(rng: Generator, settings: Sequence[Setting]) -> tuple[Setting, ConfusionMatrix]:
    """Invent a middling classifier of unequal classes."""
    setting = pick(rng, settings)
    n = len(setting.labels)
    sizes = np.sort(rng.integers(12, 60, n)) * np.arange(1, n + 1)
    chances = rng.gamma(np.eye(n) * 6 + 1.5)
    counts = 1 + rng.multinomial(sizes, chances / chances.sum(axis=1, keepdims=True))
    return setting, ConfusionMatrix(counts, labels=setting.labels)


def problem(
    setting: Setting, cm: ConfusionMatrix, question: str, blank: Blank, *, hint: str, solution: str
) -> Exercise:
    """Ask a question about a matrix."""
    return Exercise(
        question=f"A hypothetical classifier {setting.task}. {question}",
        table=tables.matrix(cm),
        blanks=[blank],
        hint=hint,
        solution=solution,
    )


def metric_problem(setting: Setting, cm: ConfusionMatrix, name: str, of: str) -> Exercise | None:
    """Ask for one class's recall, specificity or precision."""
    blank = ask.metric(cm, name, of)
    if not blank.telling:
        return None
    question = f"Taking “{of}” as the positive class, what is its {name}?"
    solution = ask.metric_working(cm, name, of)
    return problem(setting, cm, question, blank, hint=ask.HINTS[name], solution=solution)
