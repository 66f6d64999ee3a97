"""The STOP questions of chapter 2."""

from helpers import datasets, hypothetical, tables
from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.model import Exercise
from helpers.scoring.confusion import ConfusionMatrix
from helpers.web.markup import percent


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
        sham test that tells the same people, every one, that they are healthy?""",
        table=tables.matrix(test),
        blanks=[
            ask.accuracy(
                test,
                "This test",
                (no.accuracy, "That is the sham's accuracy."),
                (test.per_class()["recall"].iloc[0], "That counts only the ill. Count everyone."),
            ),
            ask.accuracy(
                no,
                "The sham test",
                (test.accuracy, "That is the first test's accuracy."),
                (0, "It finds nobody, but it is right about the healthy."),
            ),
        ],
        hint="The sham is right about everyone in the second row, and nobody in the first.",
        solution=f"""This test is right about {test.counts.to_numpy().trace():,} of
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
