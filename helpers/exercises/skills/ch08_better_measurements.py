"""The skills of chapter 8."""

import numpy as np
from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.metric_blanks import average_working
from helpers.exercises.model import Blank, Exercise, from_rounded
from helpers.exercises.skills.matrices import THREE_CLASSES, between, pick
from helpers.scoring.confusion import ConfusionMatrix
from helpers.tables import Table

PAGE = "08_better_measurements.ipynb"


@skill("Standardising inside the folds", f"{PAGE}#a-ladder-of-ideas")
def standardise(rng: Generator) -> Exercise | None:
    mean, spread = between(rng, 60, 120), pick(rng, range(9, 26, 2))
    all_mean, all_spread = mean + pick(rng, [-3, -2, 2, 3]), spread + pick(rng, [-2, -1, 1, 2])
    area = mean + pick(rng, [-1, 1]) * between(rng, 4, 2 * spread)
    score = (area - mean) / spread
    mistakes = [
        ((area - all_mean) / all_spread, "Those figures include the held-out cells: a small leak."),
        (area - mean, "That is the gap from the mean. Now divide by the standard deviation."),
        (-score, "That has the wrong sign. Subtract the mean from the value."),
        (area / spread, "That only divides. Subtract the mean first."),
    ]
    rows = [["training cells", mean, spread], ["all cells", all_mean, all_spread]]
    return Exercise(
        question=f"""The table describes the areas of some hypothetical nuclei, in one round of
        cross validation. A held-out nucleus has an area of {area}. What is its standardised area,
        if nothing is to leak?""",
        table=Table([["", "mean", "standard deviation"], *([*map(str, row)] for row in rows)]),
        blanks=[Blank("Standardised area", score, mistakes, "number")],
        hint="Subtract the mean, and divide by the standard deviation. But whose?",
        solution=f"""Only the training cells may set the scale: ({area} − {mean})/{spread} =
        {score:.3f}.""".replace("-", "−"),
    )


@skill("The ceiling set by wrong labels", f"{PAGE}#the-labels-are-a-ceiling")
def label_ceiling(rng: Generator) -> Exercise:
    _, cases, labels = pick(rng, THREE_CLASSES)
    sizes = [between(rng, 15, 40), between(rng, 45, 120), between(rng, 150, 400)]
    wrong = between(rng, 2, sizes[0] // 3)
    counts = np.diag(sizes)
    counts[0] += [-wrong, wrong, 0]
    cm, recall = ConfusionMatrix(counts, labels=labels), 1 - wrong / sizes[0]
    mistakes = [
        (cm.accuracy, "That is the accuracy. Average the three recalls."),
        (recall, "That is the recall of one class alone. Average the three."),
        (1, "That is its true score. But we mark it against the labels, and some are wrong."),
    ]
    worked = from_rounded(lambda share: (share + 2) / 3, recall)
    return Exercise(
        question=f"""The table counts the labels of some hypothetical {cases}. Of those labelled
        “{labels[0]}”, {wrong} are really “{labels[1]}”. All other labels are right. What balanced
        accuracy would a perfect classifier appear to have?""",
        table=Table([["", *labels], [cases, *map(str, sizes)]]),
        blanks=[Blank("Balanced accuracy", cm.balanced_accuracy, mistakes, worked=worked)],
        hint="It gives every case its true name, and we mark it against the labels.",
        solution=f"""It agrees with {sizes[0] - wrong} of the {sizes[0]} “{labels[0]}” labels, and
        with all the others. {average_working(cm, "recall", weighted=False)}""",
    )
