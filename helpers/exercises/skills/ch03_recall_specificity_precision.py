"""The skills of chapter 3."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.model import Exercise
from helpers.exercises.skills import matrices


@skill("Recall", "03_recall_specificity_precision.ipynb#three-questions")
def recall(rng: Generator) -> Exercise:
    return matrices.deal(rng, "recall")


@skill("Specificity", "03_recall_specificity_precision.ipynb#three-questions")
def specificity(rng: Generator) -> Exercise:
    return matrices.deal(rng, "specificity")


@skill("Precision", "03_recall_specificity_precision.ipynb#three-questions")
def precision(rng: Generator) -> Exercise:
    return matrices.deal(rng, "precision")
