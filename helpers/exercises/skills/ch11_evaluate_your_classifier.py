"""The skills of chapter 11."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.model import Choice, Exercise


@skill("Choosing the groups", "11_evaluate_your_classifier.ipynb#your-table")
def choose_the_groups(rng: Generator) -> Exercise:
    choices = [
        Choice("All the cells of one mouse", "The test is then always on a new mouse.", True),
        Choice("All the cells of one slide", "The same mouse's other slides stay in training."),
        Choice("All the cells of one treatment", "That is the class. Training needs both."),
    ]
    return Exercise(
        question=f"""In a hypothetical study you photograph cells on {rng.integers(2, 6)} slides
        from each of {rng.integers(8, 30)} mice, to recognise treatment in a new mouse. What must
        stay together in one fold?""",
        choices=[choices[n] for n in rng.permutation(len(choices))],
        solution="The classifier will meet new mice, so it must be tested on new mice.",
    )
