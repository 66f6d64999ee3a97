"""The STOP questions of lab 3."""

from helpers.exercises.bank import exercise
from helpers.exercises.model import Blank, Exercise
from helpers.web.markup import percent


@exercise
def same_curve() -> Exercise:
    return Exercise(
        question="""Suppose that two models have very different recalls, but nearly the same
        precision-recall curve. How can that be? Is one of them better?""",
        hint="A curve covers every threshold. A recall belongs to one.",
        solution="""They rank the regions about equally well, and differ in where they draw the
        line. Neither is better at telling the classes apart: moving the threshold of one gives much
        the same result as the other.""",
        points=["they are two points on one curve?", "a threshold turns one into the other?"],
    )


@exercise
def inflated_probability() -> Exercise:
    positives, negatives, copies = 1, 19, 40
    share = copies * positives / (copies * positives + negatives)
    return Exercise(
        question=f"""Among some hypothetical regions that look alike, {positives} is a calcification
        and {negatives} are not. We replicate until each calcification is present {copies} times.
        What probability will a well-fitted model now give such a region?""",
        blanks=[
            Blank(
                "Probability",
                share,
                [
                    (
                        positives / (positives + negatives),
                        "That is the truth. The model sees copies.",
                    ),
                    (1 - share, "That is the probability of no calcification."),
                ],
            )
        ],
        hint="The model believes its training set. Count the rows that it sees.",
        solution=f"""It sees {copies * positives} positive rows among
        {copies * positives + negatives} and says {percent(share)}. The truth is still
        {percent(positives / (positives + negatives), 0)}.""",
    )
