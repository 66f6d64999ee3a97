"""The skills of chapter 11."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.metric_blanks import shown
from helpers.exercises.model import Blank, Choice, Exercise
from helpers.exercises.skills.matrices import TWO_CLASSES, between, pick
from helpers.exercises.skills.methods import FLAWS, PARAGRAPHS

PAGE = "11_evaluate_your_classifier.ipynb"
CHECKLIST = f"{PAGE}#before-you-believe-it"
# The class to predict, and then three units, each of which lies inside the next.
DESIGNS = [
    ("diagnosis", ("image", "images"), ("patient", "patients"), ("hospital", "hospitals")),
    ("infection status", ("leaf", "leaves"), ("plant", "plants"), ("farm", "farms")),
    ("sex", ("call", "calls"), ("bird", "birds"), ("forest", "forests")),
    ("genotype", ("cell", "cells"), ("mouse", "mice"), ("laboratory", "laboratories")),
    ("state of health", ("photograph", "photographs"), ("coral", "corals"), ("reef", "reefs")),
]


@skill("Choosing the groups", f"{PAGE}#your-table")
def choose_the_groups(rng: Generator) -> Exercise:
    target, (row, rows), (unit, units), (site, sites) = pick(rng, DESIGNS)
    travels = rng.random() < 0.5
    if travels:
        aim = f"for a {site} that took no part in the study"
        by_unit = f"Each test {unit}'s own {site} would still be in training. In use it is not."
        by_site = f"Each round then tests on a {site} that the model has never met, as in use."
    else:
        aim = f"on new {units} from these same {sites}"
        by_unit = f"Each round then tests on new {units} from familiar {sites}, as in use."
        by_site = f"That measures travel to a new {site}: a harder task than the one you face."
    by_row = f"Then one {unit}'s {rows} land on both sides, and the model can recognise the {unit}."
    by_class = "That is the class. Holding out a whole class leaves none of it to learn from."
    return Exercise(
        question=f"""A hypothetical table has a row for each {row}: {between(rng, 5, 30)} {rows} for
        each {unit}, and {between(rng, 10, 40)} {units} from each of {between(rng, 5, 9)} {sites}.
        You predict the {unit}'s {target}, and want to know how well that will work {aim}. What
        should the groups be?""",
        choices=[
            Choice(f"One group for each {row}", by_row),
            Choice(f"One group for each {unit}", by_unit, not travels),
            Choice(f"One group for each {site}", by_site, travels),
            Choice(f"One group for each {target}", by_class),
        ],
        hint="What will be new to the model in use? That must be new in each test fold too.",
        solution=f"Group by {site}. {by_site}" if travels else f"Group by {unit}. {by_unit}",
    )


@skill("Looking behind a headline", CHECKLIST)
def behind_the_headline(rng: Generator) -> Exercise:
    task, cases, (yes, no) = pick(rng, TWO_CLASSES)
    rare, common = between(rng, 20, 80), between(rng, 300, 900)
    tp, fp = between(rng, 6, rare - 5), between(rng, 4, 40)
    n, tn = rare + common, common - fp
    mistakes = [
        (tp / rare, "That is the recall. Precision divides by all the alarms."),
        ((tp + tn) / n, "That is the accuracy, the paper's own headline."),
        (tn / common, "That is the specificity."),
        (tp / (tp + fp + rare - tp), "That counts the misses as false alarms."),
    ]
    return Exercise(
        question=f"""A hypothetical paper's classifier {task}. Of {n} {cases}, {rare} are {yes} and
        the rest are {no}. It is right about {tp + tn} in all, but the supplement shows that it
        finds just {tp} of the {yes} ones. What is its precision for “{yes}”?""",
        blanks=[Blank("Precision", tp / (tp + fp), mistakes)],
        hint="Rebuild the confusion matrix. How many of the right answers are true negatives?",
        solution=f"""There are {n} − {rare} = {common} {no} {cases}, and it is right about
        {tp + tn} − {tp} = {tn} of them. So its false alarms number {common} − {tn} = {fp}. The
        precision is {tp}/({tp} + {fp}), which is {shown(tp / (tp + fp))}.""",
    )


@skill("Finding the flaw in a methods paragraph", CHECKLIST, pool_size=len(PARAGRAPHS))
def find_the_flaw(rng: Generator) -> Exercise:
    text, replies = pick(rng, PARAGRAPHS)
    choices = [Choice(FLAWS[flaw], replies[flaw], n == 0) for n, flaw in enumerate(replies)]
    return Exercise(
        question=f"From a hypothetical paper:\n\n“{text}”\n\nWhich criticism is justified, if any?",
        choices=choices,
        hint="What exactly is claimed? Follow one test case through the study, and see.",
        solution=f"{choices[0].text}. {choices[0].reply}",
    )
