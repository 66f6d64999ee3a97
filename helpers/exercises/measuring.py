"""The exercises of the first part, Measuring a classifier."""

from helpers import datasets, hypothetical, published, tables
from helpers.confusion import METRICS, ConfusionMatrix
from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.kinds import Blank, Exercise
from helpers.markup import percent


def iris_matrix() -> ConfusionMatrix:
    cm: ConfusionMatrix = published.sweep(datasets.load_iris(), d=4, k=3)["confusion"][0]
    return cm


@exercise
def single_split() -> Exercise:
    return Exercise(
        question="""We hid some flowers, trained on the rest, and got a score. What is wrong with
        stopping here, and reporting the score of this single validation set?""",
        hint="Who chose which flowers to hide? What would another choice have given?",
        solution="""The choice of hidden flowers was arbitrary. A few hard ones more or less would
        move the score, and with so small a set each flower counts for a lot. Most flowers were
        never tested at all. Hiding more would steady the score, but leave less to learn from.""",
        points=[
            "another split could give another score?",
            "a small validation set makes the score noisy?",
            "most of the flowers are never tested?",
        ],
    )


@exercise
def fold_sizes() -> Exercise:
    n, f = len(datasets.load_iris().target), 10
    held = n // f
    return Exercise(
        question=f"""We cross validate on {n} flowers with f = {f} folds. How many flowers does the
        classifier learn from in each round? After all the rounds, how many predictions have we
        collected?""",
        blanks=[
            Blank(
                "Training flowers",
                n - held,
                [
                    (held, "That is the fold we hold out. The classifier learns from the others."),
                    (n, "One fold must stay hidden in each round."),
                ],
                "count",
            ),
            Blank(
                "Predictions",
                n,
                [
                    (held, "That is one round's worth. There is a round for each fold."),
                    (n * f, "A round predicts only the fold that it holds out."),
                    (f, "That is the number of rounds. Each predicts a whole fold."),
                ],
                "count",
            ),
        ],
        hint="First work out the size of one fold.",
        solution=f"""A fold holds {n}/{f} = {held} flowers, so each round learns from the other
        {n - held}. Every flower is held out exactly once, which gives {n} predictions.""",
    )


@exercise
def clown_accuracy() -> Exercise:
    family = datasets.load_shape_space().target
    cm = ConfusionMatrix.from_predictions(actual=family, predicted=["granulocyte"] * len(family))
    granulocytes, monocytes, lymphocytes = cm.per_class()["count"]
    return Exercise(
        question=f"""There are {granulocytes} granulocytes, {monocytes} monocytes and {lymphocytes}
        lymphocytes. The clown calls every one of them a granulocyte. What is its accuracy?""",
        blanks=[ask.accuracy(cm)],
        hint="Which cells does the clown get right? How many cells are there in all?",
        solution=f"The clown is right about every granulocyte. {ask.accuracy_working(cm)}",
    )


@exercise
def always_no_accuracy() -> Exercise:
    test = hypothetical.medical_test()
    no = test.baseline()
    ill, healthy = test.per_class()["count"]
    return Exercise(
        question="""What is the accuracy of this hypothetical test? And what is the accuracy of a
        sham test that tells the same people, every one, that they are healthy? Give percentages,
        to two decimal places.""",
        table=tables.matrix(test),
        blanks=[
            ask.accuracy(
                test,
                "The real test",
                (no.accuracy, "That is the sham's accuracy."),
                (test.per_class()["recall"].iloc[0], "That counts only the ill. Count everyone."),
            ),
            ask.accuracy(
                no,
                "The sham test",
                (test.accuracy, "That is the real test's accuracy."),
                (0, "It finds nobody, but it is right about the healthy."),
            ),
        ],
        hint="The sham is right about everyone in the second row, and nobody in the first.",
        solution=f"""The real test is right about {test.counts.to_numpy().trace():,} of
        {ill + healthy:,} people: {percent(test.accuracy, 2)}. The sham is right about all
        {healthy:,} healthy people: {percent(no.accuracy, 2)}. The sham wins, without finding a
        single patient.""",
    )


@exercise
def other_metrics() -> Exercise:
    return Exercise(
        question="""Accuracy has failed us twice. Design a better measure: what would you compute
        from a confusion matrix to expose the clown and the sham test?""",
        hint="A row and a column each answer a question that a patient might ask.",
        solution="""Look at one class at a time. Along a row: of the people who are ill, what share
        does the test find? The sham finds none. Down a column: of the people it calls ill, what
        share are? You might also average over the rows, so that a rare class counts as much as a
        common one, or put a price on each kind of mistake. We will use all of these.""",
        points=[
            "each class should be scored separately?",
            "rows and columns answer different questions?",
            "some mistakes cost more than others?",
        ],
    )


@exercise
def game_the_metrics() -> Exercise:
    return Exercise(
        question="""You sell a poor test, and may advertise one number. How would you push its
        recall to perfection? Its specificity? Its precision?""",
        hint="Each metric ignores some kind of mistake. Make only that kind.",
        solution="""For recall, call everyone ill: nobody is missed. For specificity, call everyone
        healthy: no false alarm is raised. For precision, flag only the one person you are surest
        of. Each trick ruins another metric, so no trick wins all three.""",
        points=[
            "always saying yes gives perfect recall?",
            "always saying no gives perfect specificity?",
            "flagging only the surest case gives high precision?",
        ],
    )


@exercise
def always_no_metrics() -> Exercise:
    no = hypothetical.medical_test().baseline()
    ill, healthy = no.per_class()["count"]
    return Exercise(
        question=f"""The sham test tells all {ill + healthy:,} people that they are healthy, though
        {ill:,} are ill. What are its recall, specificity and precision? If a ratio has no value,
        type “undefined”.""",
        blanks=[ask.metric(no, name, "ill") for name in METRICS],
        hint="The sham has no positives at all, true or false. Write out each fraction.",
        solution="\n\n".join(ask.metric_working(no, name, "ill") for name in METRICS),
    )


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
