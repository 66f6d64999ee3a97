"""Hypothetical classifiers and their confusion matrices."""

import numpy as np

from helpers import tables
from helpers.exercises import metric_blanks as ask
from helpers.exercises.model import Blank, Exercise
from helpers.scoring.confusion import METRICS, ConfusionMatrix

SETTINGS = [
    ("reads blood films for malaria", ["infected", "clear"]),
    ("sorts skin moles", ["melanoma", "benign"]),
    ("predicts antibiotic resistance", ["resistant", "sensitive"]),
    ("names animals in camera-trap pictures", ["lynx", "fox", "deer"]),
    ("sorts white blood cells", ["monocyte", "lymphocyte", "granulocyte"]),
    ("names bird calls", ["wren", "robin", "thrush"]),
    ("grades seedlings", ["blighted", "wilted", "healthy"]),
]


def deal(rng: np.random.Generator, kind: str) -> Exercise:
    """Deal a matrix, and ask one kind of question about it."""
    task, labels = SETTINGS[rng.integers(len(SETTINGS))]
    sizes = np.sort(rng.integers(8, 60, len(labels))) * np.arange(1, len(labels) + 1)
    rows = zip(sizes, np.eye(len(labels)) * 9 + 1, strict=True)
    counts = [1 + rng.multinomial(n, rng.dirichlet(row)) for n, row in rows]
    return problem(ConfusionMatrix(counts, labels=labels), kind=kind, of=labels[0], task=task)


def problem(cm: ConfusionMatrix, *, kind: str, of: str, task: str) -> Exercise:
    """Ask one of the `KINDS` of question about a matrix."""
    if kind in METRICS:
        question = f"Taking “{of}” as the positive class, what is its {kind}?"
        blank, hint = ask.metric(cm, kind, of), ask.HINTS[kind]
        solution = ask.metric_working(cm, kind, of)
    elif kind == "accuracy":
        question, hint = "What is its accuracy?", "The right answers lie on the diagonal."
        blank, solution = ask.accuracy(cm), ask.accuracy_working(cm)
    elif kind == "baseline":
        question = "What accuracy would you get by always naming the commonest class?"
        hint = "Add up each row to find the commonest class."
        by_columns = ConfusionMatrix(cm.counts.T).baseline().accuracy
        mistakes = [
            (cm.accuracy, "That is the classifier's own accuracy."),
            (by_columns, "You added up a column. Rows are the actual classes."),
        ]
        blank = Blank("Baseline", cm.baseline().accuracy, mistakes)
        solution = f"Every case moves to that class's column. {ask.accuracy_working(cm.baseline())}"
    else:
        weighted = kind == "weighted precision"
        name = "precision" if weighted else "recall"
        question = f"What is its {'weighted average precision' if weighted else kind}?"
        hint = f"Find each class's {name} first. {ask.HINTS[name]}"
        blank = ask.average(cm, name, weighted=weighted)
        blank.label = kind.capitalize()
        steps = [ask.metric_working(cm, name, label) for label in cm.labels]
        solution = " ".join([*steps, ask.average_working(cm, name, weighted=weighted)])
    return Exercise(
        question=f"A hypothetical classifier {task}. {question}",
        table=tables.matrix(cm),
        blanks=[blank],
        hint=hint,
        solution=solution,
    )
