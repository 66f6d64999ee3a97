"""The STOP questions of lab 1."""

from helpers.exercises.bank import exercise
from helpers.exercises.model import Exercise


@exercise
def fixed_thresholds() -> Exercise:
    return Exercise(
        question="""A rule with fixed limits for red, green and blue finds the nuclei in these
        photographs. What could make it fail in another laboratory?""",
        hint="What decides the colour of a pixel, apart from the cell?",
        solution="""A different stain, a longer staining time, a warmer lamp, another camera or a
        new white balance all shift every colour. A sturdier rule compares each pixel with the rest
        of its own picture.""",
        points=[
            "stain, light and camera change the colours?",
            "limits should come from each picture?",
        ],
    )


@exercise
def read_the_mistakes() -> Exercise:
    return Exercise(
        question="""Look at the misclassified cells. For each, what are the possible culprits? And
        why must you not relabel the ones where you side with the classifier?""",
        hint="Three things had to go right: the outline, the classifier and the label.",
        solution="""The segmentation may be wrong, the cell may be unusual, or the label may be
        wrong. Correcting only the labels that the classifier disputes can only raise its score,
        because wrong labels that it agrees with are never examined. Have an expert review all the
        cells, without seeing the predictions.""",
        points=["the fault may lie in outline, classifier or label?", "a review must be blind?"],
    )
