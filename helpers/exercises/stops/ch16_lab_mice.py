"""The STOP questions of lab 4."""

from helpers.exercises.bank import exercise
from helpers.exercises.model import Blank, Exercise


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
def count_the_deals() -> Exercise:
    deals, as_good = 19, 2
    p = (as_good + 1) / (deals + 1)
    return Exercise(
        question=f"""Suppose that, of {deals} random deals, {as_good} score at least as well as the
        real classes. What is the p-value?""",
        blanks=[
            Blank(
                "p-value",
                p,
                [
                    (as_good / deals, "Count the real deal too, above and below the line."),
                    (as_good / (deals + 1), "The real deal scores as well as itself."),
                ],
                "number",
            )
        ],
        hint="If the classes mean nothing, the real deal is just one more deal.",
        solution=f"""With the real one there are {deals + 1} deals, and {as_good + 1} of them reach
        its score: {as_good + 1}/{deals + 1} = {p:g}. Luck could easily do that.""",
    )
