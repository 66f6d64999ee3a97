"""The STOP questions of chapter 8."""

import numpy as np

from helpers import datasets
from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.model import Blank, Exercise, from_rounded
from helpers.scoring.confusion import ConfusionMatrix


@exercise
def other_features() -> Exercise:
    return Exercise(
        question="""So far the classifier has seen only the outline of the nucleus, with its size
        removed. What else could we measure in the photographs?""",
        hint="What would you point at, if you were teaching someone at the microscope?",
        solution="""Size, first: of the nucleus, of the cell, and of one relative to the other. Then
        the number of lobes. Then the colour of the nucleus and of the cytoplasm, and their texture:
        granulocytes are named after the granules in their cytoplasm, which an outline ignores.""",
        points=["size matters?", "the cytoplasm carries clues?", "colour or texture would help?"],
    )


@exercise
def drop_tiny_nuclei() -> Exercise:
    return Exercise(
        question="""A very small nucleus may be a fragment, left by a failed segmentation. Why not
        drop the smallest ones from the data, and report the score on the rest?""",
        hint="Are small nuclei spread evenly over the families? Will they stop turning up?",
        solution="""A nucleus may be small because of its family, so the rule can remove one class
        more than the others. And the score would describe only the cells we chose to keep, while
        the hard ones still turn up in use. If a system sets cells aside, report how many, and of
        which classes.""",
        points=["the rule may hit one family hardest?", "the score no longer covers all cells?"],
    )


@exercise
def label_ceiling() -> Exercise:
    sizes = datasets.load_cell_features().target.value_counts(sort=False)
    wrong = 3
    counts = np.diag(sizes)
    counts[1] += [0, -wrong, wrong]
    cm = ConfusionMatrix(counts, labels=list(sizes.index))
    return Exercise(
        question=f"""Suppose that {wrong} of the {sizes["monocyte"]} cells labelled monocyte are
        really lymphocytes, and all other labels are right. What balanced accuracy would a perfect
        classifier appear to have?""",
        blanks=[
            Blank(
                "Balanced accuracy",
                cm.balanced_accuracy,
                [
                    (cm.accuracy, "That is the accuracy. Average the three recalls."),
                    (cm.per_class()["recall"].min(), "That is the monocytes' recall alone."),
                    (1, "We mark against the labels, so its right answers are marked wrong."),
                ],
                worked=from_rounded(lambda *recalls: np.mean(recalls), *cm.per_class()["recall"]),
            )
        ],
        hint="It calls those cells lymphocytes, and we mark it against the labels.",
        solution=f"""It agrees with {counts[1, 1]} of the {sizes["monocyte"]} monocyte labels, and
        with all the others. {ask.average_working(cm, "recall", weighted=False)}""",
    )
