"""The skills of chapter 2."""

from numpy.random import Generator

from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import skill
from helpers.exercises.model import Blank, Exercise
from helpers.exercises.skills.matrices import THREE_CLASSES, classifier, problem

PAGE = "02_confusion_matrices.ipynb"


@skill("Reading a confusion matrix", f"{PAGE}#count-every-kind-of-answer")
def read_a_matrix(rng: Generator) -> Exercise:
    setting, cm = classifier(rng, THREE_CLASSES)
    counts, own = cm.counts.to_numpy(), rng.integers(3)
    name, row, column = setting.labels[own], counts[own], counts[:, own]
    if rng.random() < 0.5:
        question = f"How many {setting.cases} does it wrongly call “{name}”?"
        line, other, where = column, row, f"the column “predicted {name}”"
    else:
        question = f"How many of the actual “{name}” {setting.cases} does it miss?"
        line, other, where = row, column, f"the row “actual {name}”"
    right = counts[own, own]
    mistakes = [
        (other.sum() - right, "You swapped rows and columns. Rows are the actual classes."),
        (line.sum(), "That includes the cell on the diagonal, where it is right."),
        (right, "That is the number that it gets right."),
    ]
    terms = " + ".join(str(count) for n, count in enumerate(line) if n != own)
    return problem(
        setting,
        cm,
        question,
        Blank("Mistakes", line.sum() - right, mistakes, "count"),
        hint="A row holds the cases of one class. A column holds the cases given one name.",
        solution=f"Add up {where}, leaving out the diagonal: {terms} = {line.sum() - right}.",
    )


@skill("Accuracy", f"{PAGE}#accuracy-is-the-diagonal")
def accuracy(rng: Generator) -> Exercise:
    setting, cm = classifier(rng, THREE_CLASSES)
    counts = cm.counts.to_numpy()
    one_cell = (counts[0, 0] / counts.sum(), "That counts one class. Add up the whole diagonal.")
    return problem(
        setting,
        cm,
        "What is its accuracy?",
        ask.accuracy(cm, "Accuracy", one_cell),
        hint="The right answers lie on the diagonal.",
        solution=ask.accuracy_working(cm),
    )


@skill("The clown’s score", f"{PAGE}#the-clown")
def baseline(rng: Generator) -> Exercise:
    setting, cm = classifier(rng, THREE_CLASSES)
    counts = cm.counts.to_numpy()
    sizes, n = counts.sum(axis=1), counts.sum()
    commonest = sizes.argmax()
    mistakes = [
        (cm.accuracy, "That is the classifier's own accuracy."),
        (counts[:, commonest].sum() / n, "You added up a column. Rows are the actual classes."),
        (counts[commonest, commonest] / n, "That is one cell. The clown gets the whole row."),
        (1 / len(sizes), "That takes the classes to be equally common. Count the cases."),
    ]
    return problem(
        setting,
        cm,
        "What accuracy would the clown get, by always naming the commonest class?",
        Blank("The clown", sizes.max() / n, mistakes),
        hint="Add up each row to find the commonest class.",
        solution=f"""The commonest class is “{setting.labels[commonest]}”, and the clown is right
        about all of it: {sizes.max()}/{n}, which is {ask.shown(sizes.max() / n)}.""",
    )
