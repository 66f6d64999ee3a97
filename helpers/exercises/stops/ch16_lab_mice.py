"""The STOP questions of lab 4."""

from helpers.exercises.bank import exercise
from helpers.exercises.model import Blank, Exercise
from helpers.web.markup import percent


@exercise
def who_is_nearest() -> Exercise:
    return Exercise(
        question="""A row is held out, and k-NN looks for its nearest neighbours among the rest.
        Which rows will it probably find? What has the score measured?""",
        hint="Each mouse has fifteen rows, and they were dealt into the folds separately.",
        solution="""Most of the same mouse's other rows are in the training set, and they carry its
        class. So the score shows that k-NN can recognise a mouse that it has met. It says little
        about a new one.""",
        points=["the neighbours come from the same mouse?", "a new mouse has not been tested?"],
    )


@exercise
def guessing_among_eight() -> Exercise:
    classes = 8
    return Exercise(
        question=f"""Suppose that the proteins said nothing about the {classes} classes. What
        balanced accuracy would you expect on new mice?""",
        blanks=[Blank("Balanced accuracy", 1 / classes, [(0.5, "That holds for two classes.")])],
        hint="Work out the clown's recall for each class, and average them.",
        solution=f"""The clown finds all of one class and none of the others, so it scores
        1/{classes} = {percent(1 / classes)}. Any other way of guessing does the same on
        average.""",
    )
