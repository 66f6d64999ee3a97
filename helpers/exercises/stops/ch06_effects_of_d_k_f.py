"""The STOP questions of chapter 6."""

from helpers import datasets
from helpers.exercises.bank import exercise
from helpers.exercises.model import Blank, Exercise


@exercise
def larger_k() -> Exercise:
    return Exercise(
        question="""Five voters ought to be wiser than one. Before you read on, predict what k = 5
        will do to each family's recall, and to the accuracy.""",
        hint="Picture a monocyte in the shape space. Who lives around it?",
        solution="""Granulocytes are everywhere, so a wider vote favours them. Monocytes, few and
        scattered, will be outvoted. Lymphocytes huddle together and can defend each other. Accuracy
        will barely change, because the monocytes are so small a share of the cells.""",
        points=[
            "monocytes will be outvoted?",
            "a rare class survives if its members lie together?",
            "accuracy will hide the loss?",
        ],
    )


@exercise
def training_monocytes() -> Exercise:
    n = int(datasets.load_shape_space().target.eq("monocyte").sum())
    return Exercise(
        question=f"""There are {n} monocytes. With stratified folds, how many does the classifier
        learn from in each round when f = 3? And when f = 7?""",
        blanks=[
            Blank(
                f"With f = {f}",
                n - n // f,
                [
                    (n // f, "That is the number held out. The others are for training."),
                    (n, "One fold's monocytes are hidden in each round."),
                ],
                "count",
            )
            for f in (3, 7)
        ],
        hint="Stratified folds share out the monocytes equally.",
        solution=f"""Three folds hold {n // 3} each, which leaves {n - n // 3}. Seven folds hold
        {n // 7} each, which leaves {n - n // 7}. More folds can add only a few more, so we expect
        the gain to level off.""",
    )


@exercise
def best_of_many() -> Exercise:
    return Exercise(
        question="""Every score in this grid was cross validated. Why would it still mislead to
        pick the best one and publish its score?""",
        hint="Each score is part skill and part luck. What do you select by taking the highest?",
        solution="""The winner is likely to be both good and lucky on these cells, and its luck will
        not carry over to new ones. The held-out cells helped to choose it, so they are no longer
        unseen. An honest score needs cells that played no part in the choice.""",
        points=[
            "the highest of many noisy scores is probably too high?",
            "the validation cells were used to make the choice?",
        ],
    )
