"""The skills of chapter 2."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.model import Exercise
from helpers.exercises.skills import matrices


@skill("Accuracy", "02_confusion_matrices.ipynb#accuracy-is-the-diagonal")
def accuracy(rng: Generator) -> Exercise:
    return matrices.deal(rng, "accuracy")


@skill("The clown's score", "02_confusion_matrices.ipynb#the-clown")
def baseline(rng: Generator) -> Exercise:
    return matrices.deal(rng, "baseline")
