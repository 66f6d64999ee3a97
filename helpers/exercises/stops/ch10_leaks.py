"""The STOP questions of chapter 10."""

from helpers.exercises.bank import exercise
from helpers.exercises.model import Blank, Exercise
from helpers.web.markup import percent


@exercise
def find_the_leak() -> Exercise:
    return Exercise(
        question="""A filing number cannot cause cancer. So how could the pattern in this plot have
        come about, and what does the ID tell a model?""",
        hint="Imagine collecting enough cancers for a study, from several hospitals' archives.",
        solution="""The IDs fall in runs, and the runs have very different cancer rates. That
        happens when data is merged from several sources, each with its own numbering: some supplied
        mostly cancers, and others mostly routine screenings. The ID tells the model which source a
        patient came from.""",
        points=[
            "the runs of IDs stand for sources of data?",
            "the cancer rate differs between sources?",
        ],
    )


@exercise
def why_the_split_failed() -> Exercise:
    return Exercise(
        question="""We split by patient, so the model never saw a test patient's ID in training. Why
        did that not stop the leak? What test would expose it?""",
        hint="The model learned ranges of IDs, not single ones.",
        solution="""Training and test patients came from the same merged archive, so the same ranges
        meant the same things on both sides. No split within the archive's sources removes a pattern
        that runs through all of it. We need patients whose IDs were given out in another way.""",
        points=[
            "the pattern is on both sides of the split?",
            "data from a new source would show it?",
        ],
    )


@exercise
def copies_on_both_sides() -> Exercise:
    copies = 5
    chance = 1 - 0.5 ** (copies - 1)
    return Exercise(
        question=f"""Suppose that each malignant row is present just {copies} times, and then a coin
        toss sends each row to training or to test. Pick a malignant test row. What is the chance
        that at least one copy of it is in the training set?""",
        blanks=[
            Blank(
                "Chance",
                chance,
                [
                    (1 - chance, "That is the chance that no copy is in the training set."),
                    (1 - 0.5**copies, "The row you picked is already in the test set."),
                    (0.5, "That is the chance for one copy. There are several."),
                ],
            )
        ],
        hint="First find the chance that all the other copies land in the test set too.",
        solution=f"""The other {copies - 1} copies all land in the test set one time in
        {2 ** (copies - 1)}. So {percent(chance, 2)} of the time, the model has trained on this very
        row. With more copies it is all but certain.""",
    )


@exercise
def genes_of_noise() -> Exercise:
    return Exercise(
        question="""A colleague keeps the genes that differ most between her two classes, and then
        cross validates a classifier on those genes alone. The classifier never trains on a held-out
        sample. Where is the leak?""",
        hint="List every step that looks at the classes. Which samples does each step see?",
        solution="""Choosing genes is learning too, and it saw every sample's class. Among
        thousands of genes, some match the classes by luck. They were kept because they match in
        all the samples, so they match in the held-out ones.""",
        points=[
            "the choice of genes used the held-out samples' classes?",
            "among so many genes, some match by luck?",
        ],
    )
