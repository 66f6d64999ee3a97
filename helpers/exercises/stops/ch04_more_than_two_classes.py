"""The STOP questions of chapter 4."""

from helpers import datasets, hypothetical, source_recipe, tables
from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.model import Exercise
from helpers.scoring.confusion import METRICS, ConfusionMatrix


def iris_matrix() -> ConfusionMatrix:
    cm: ConfusionMatrix = source_recipe.sweep(datasets.load_iris(), d=4, k=3)["confusion"][0]
    return cm


@exercise
def virginica_specificity() -> Exercise:
    cm = iris_matrix()
    slip = (
        cm.per_class().loc["versicolor", "recall"],
        "Biological Modeling prints that value too, but it is a slip. The setosas count as well: "
        "they are not virginica, and none was called virginica.",
    )
    return Exercise(
        question="Take virginica as the positive class. What is its specificity?",
        table=tables.matrix(cm),
        blanks=[ask.metric(cm, "specificity", "virginica", slip)],
        hint=ask.HINTS["specificity"],
        solution=ask.metric_working(cm, "specificity", "virginica"),
    )


@exercise
def other_species() -> Exercise:
    cm = iris_matrix()
    asked = [(species, name) for species in ("setosa", "versicolor") for name in METRICS]
    blanks = [ask.metric(cm, name, species) for species, name in asked]
    for blank, (species, name) in zip(blanks, asked, strict=True):
        blank.label = f"{species.capitalize()} {name}"
    return Exercise(
        question="""Now find the three metrics for setosa and for versicolor. Then average each
        metric over all three species.""",
        table=tables.matrix(cm),
        blanks=blanks + [ask.average(cm, name, weighted=False) for name in METRICS],
        hint=" ".join(ask.HINTS.values()),
        solution="\n\n".join(
            [ask.metric_working(cm, name, species) for species, name in asked]
            + [ask.average_working(cm, name, weighted=False) for name in METRICS]
        ),
    )


@exercise
def two_averages() -> Exercise:
    cm = hypothetical.cell_classifier()
    return Exercise(
        question="""What is the average precision of this hypothetical classifier? And its weighted
        average precision?""",
        table=tables.percentages(cm.per_class()),
        blanks=[ask.average(cm, "precision", weighted=weighted) for weighted in (False, True)],
        hint="To weight, multiply each precision by its count, add up, and divide by the total.",
        solution="\n\n".join(
            ask.average_working(cm, "precision", weighted=w) for w in (False, True)
        ),
    )
