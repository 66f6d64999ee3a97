"""The skills of chapter 4."""

from numpy.random import Generator

from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import skill
from helpers.exercises.model import Exercise
from helpers.exercises.skills.matrices import (
    THREE_CLASSES,
    classifier,
    metric_problem,
    pick,
    problem,
)

PAGE = "04_more_than_two_classes.ipynb"


@skill("Specificity, one against the rest", f"{PAGE}#one-against-the-rest")
def one_against_the_rest(rng: Generator) -> Exercise | None:
    setting, cm = classifier(rng, THREE_CLASSES)
    return metric_problem(setting, cm, "specificity", pick(rng, setting.labels))


@skill("The plain average", f"{PAGE}#every-class-takes-a-turn")
def plain_average(rng: Generator) -> Exercise | None:
    return _average(rng, "plain average precision", "precision", weighted=False)


@skill("The weighted average", f"{PAGE}#when-the-averages-part")
def weighted_average(rng: Generator) -> Exercise | None:
    return _average(rng, "weighted average precision", "precision", weighted=True)


@skill("Balanced accuracy", f"{PAGE}#balanced-accuracy")
def balanced_accuracy(rng: Generator) -> Exercise | None:
    return _average(rng, "balanced accuracy", "recall", weighted=False)


def _average(rng: Generator, asked: str, name: str, *, weighted: bool) -> Exercise | None:
    setting, cm = classifier(rng, THREE_CLASSES)
    blank = ask.average(cm, name, weighted=weighted, label=asked.capitalize())
    if not blank.telling:
        return None
    steps = [ask.metric_working(cm, name, label) for label in cm.labels]
    if weighted:
        steps.append("Each class is weighted by its actual size, the total of its row.")
    return problem(
        setting,
        cm,
        f"What is its {asked}?",
        blank,
        hint=f"Find each class's {name} first. {ask.HINTS[name]}",
        solution=f"{' '.join(steps)}\n\n{ask.average_working(cm, name, weighted=weighted)}",
    )
