"""The STOP questions of chapter 5."""

from helpers import datasets, source_recipe
from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.model import Exercise
from helpers.scoring.confusion import ConfusionMatrix
from helpers.web.markup import percent


def shape_matrix() -> ConfusionMatrix:
    cm: ConfusionMatrix = source_recipe.sweep(datasets.load_shape_space(), d=10, k=1)["confusion"][
        0
    ]
    return cm


@exercise
def monocyte_metrics() -> Exercise:
    cm, names = shape_matrix(), ["recall", "precision"]
    return Exercise(
        question="From the matrix above, what are the recall and the precision for monocytes?",
        blanks=[ask.metric(cm, name, "monocyte") for name in names],
        hint=" ".join(ask.HINTS[name] for name in names),
        solution="\n\n".join(ask.metric_working(cm, name, "monocyte") for name in names),
    )


@exercise
def tie_with_the_clown() -> Exercise:
    cm = shape_matrix()
    return Exercise(
        question=f"""Where have you seen an accuracy of {percent(cm.accuracy)} before? Has k-NN
        learned anything? Back your answer with a number.""",
        hint="Think back to the classifier that never looked at the photograph.",
        solution=f"""It is the clown's accuracy. Even so, k-NN has learned something: it finds cells
        of all three families, and the clown finds one. Their balanced accuracies are
        {percent(cm.balanced_accuracy)} and {percent(cm.baseline().balanced_accuracy)}.""",
        points=[
            "the clown has the same accuracy?",
            "the two make different mistakes?",
            "the recalls, or their plain average, tell them apart?",
        ],
    )


@exercise
def shuffle_or_sample() -> Exercise:
    return Exercise(
        question="""A colleague averages over a million shuffles, until the monocyte recall no
        longer changes in the third decimal place. Does she now know how the classifier will do on
        next week's patients?""",
        hint="How many different monocytes has she tested?",
        solution="""No. She knows the average over ways of dealing these cells, very exactly. But
        she has tested the same few monocytes a million times, and they may be easier or harder than
        monocytes in general.""",
        points=["every shuffle reuses the same cells?", "only new cells reduce that uncertainty?"],
    )
