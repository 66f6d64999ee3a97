"""The STOP questions of lab 2."""

import numpy as np

from helpers.exercises.bank import exercise
from helpers.exercises.model import Blank, Exercise
from helpers.imaging import dice


@exercise
def dice_by_hand() -> Exercise:
    ours, theirs, shared = 900, 700, 600
    pixels = np.arange(ours + theirs - shared)
    overlap = dice(pixels[None] < ours, pixels[None] >= ours - shared)
    return Exercise(
        question=f"""In a hypothetical picture our mask covers {ours} pixels and the expert's covers
        {theirs}. They share {shared}. What is the Dice score?""",
        blanks=[
            Blank(
                "Dice score",
                overlap,
                [
                    (overlap / 2, "Count the shared pixels twice: they are in both masks."),
                    (shared / len(pixels), "That divides by the union. Dice adds the two areas."),
                    (shared / ours, "That is the precision of our mask."),
                    (shared / theirs, "That is the recall of our mask."),
                ],
            )
        ],
        hint="Twice the shared area, over the sum of the two areas.",
        solution=f"2 × {shared} / ({ours} + {theirs}) = {overlap:.2f}.",
    )


@exercise
def another_laboratory() -> Exercise:
    return Exercise(
        question="""Our classifier did well in cross validation on BCCD's cells. How will it do
        in the other laboratories? Which features will travel worst?""",
        hint="Which features would change if the same cell were photographed elsewhere?",
        solution="""Expect a drop. Cross validation promises only how we do on more cells from the
        same source. Colours depend on the stain, textures on the focus, and sizes in pixels on the
        microscope. Even shapes depend on how the smear was made.""",
        points=[
            "cross validation says nothing about a new source?",
            "size, colour and texture depend on the equipment?",
        ],
    )
