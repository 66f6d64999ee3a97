"""The skills of chapter 4."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.model import Exercise
from helpers.exercises.skills import matrices


@skill("Weighted averages", "04_more_than_two_classes.ipynb#when-the-averages-part")
def weighted_precision(rng: Generator) -> Exercise:
    return matrices.deal(rng, "weighted precision")


@skill("Balanced accuracy", "04_more_than_two_classes.ipynb#balanced-accuracy")
def balanced_accuracy(rng: Generator) -> Exercise:
    return matrices.deal(rng, "balanced accuracy")
