"""The STOP questions of chapter 7."""

from helpers import datasets
from helpers.exercises.bank import exercise
from helpers.exercises.model import Blank, Exercise
from helpers.web.markup import percent


@exercise
def undersampled_size() -> Exercise:
    sizes = datasets.load_shape_space().target.value_counts()
    kept = len(sizes) * sizes.min()
    return Exercise(
        question=f"""Suppose we undersample all {sizes.sum()} cells until every family is as small
        as the smallest. How many cells are left?""",
        blanks=[
            Blank(
                "Cells left",
                kept,
                [
                    (sizes.min(), "That is one family. All three keep that many."),
                    (sizes.sum() - kept, "That is the number thrown away."),
                    (sizes.sum() - sizes.max() + sizes.min(), "The lymphocytes are cut down too."),
                ],
                "count",
            )
        ],
        hint=f"The smallest family has {sizes.min()} cells.",
        solution=f"""Three families of {sizes.min()} make {kept} cells. We have thrown away
        {percent(1 - kept / sizes.sum(), 0)} of the data.
        Undersampling suits those who have plenty.""",
    )


@exercise
def copies_under_one_neighbour() -> Exercise:
    return Exercise(
        question="""We copy each training monocyte many times, until monocytes are as common as
        granulocytes. What will that do to k-NN with k = 1? And with k = 15?""",
        hint="Where in the shape space does a copy lie?",
        solution="""With one neighbour, nothing at all. A copy lies exactly on its original, so the
        nearest point has the same class as before. With fifteen neighbours the copies matter: one
        nearby monocyte now brings enough copies of itself to win the vote.""",
        points=[
            "with k = 1 no prediction changes?",
            "with k = 15 more cells are called monocytes?",
        ],
    )


@exercise
def break_even() -> Exercise:
    miss, alarm = 4, 1
    point = alarm / (alarm + miss)
    return Exercise(
        question=f"""Suppose that missing a monocyte costs {miss} and a false monocyte costs
        {alarm}. A cell is either a monocyte or a granulocyte. Above what probability of being a
        monocyte is it cheaper, on average, to call it one?""",
        blanks=[
            Blank(
                "Probability",
                point,
                [
                    (0.5, "That is the answer when both mistakes cost the same."),
                    (1 - point, "That swaps the costs. Costly misses lower the bar."),
                    (alarm / miss, "That divides one cost by the other. Divide by their sum."),
                ],
            )
        ],
        hint=f"""Call the probability p. Saying “granulocyte” costs {miss} × p on average.
        What does saying “monocyte” cost?""",
        solution=f"""Saying “monocyte” costs {alarm} × (1 − p) on average, and saying “granulocyte”
        costs {miss} × p. They are equal at p = {alarm}/{alarm + miss}, which is
        {percent(point, 0)}. A cost is a threshold in disguise.""",
    )
