"""The skills of chapter 7."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.metric_blanks import shown
from helpers.exercises.model import Blank, Exercise
from helpers.exercises.skills.matrices import (
    THREE_CLASSES,
    TWO_CLASSES,
    between,
    classifier,
    pick,
    problem,
)
from helpers.tables import Table

PAGE = "07_remedies_for_imbalance.ipynb"


@skill("Resampling a training set", f"{PAGE}#change-the-training-set")
def resampled_size(rng: Generator) -> Exercise:
    _, cases, labels = pick(rng, THREE_CLASSES)
    sizes = [between(rng, 12, 40), between(rng, 45, 120), between(rng, 150, 600)]
    under = rng.random() < 0.5
    kept, other = (sizes[0], sizes[2]) if under else (sizes[2], sizes[0])
    how, like = (
        ("undersample", "small as the smallest") if under else ("replicate", "big as the biggest")
    )
    mistakes = [
        (kept, "That is one class. All three end up with that many."),
        (3 * other, "That resamples the other way. Undersampling shrinks, and replication grows."),
        (abs(3 * kept - sum(sizes)), f"That is the number {'removed' if under else 'added'}."),
        (2 * kept + sizes[1], "That leaves the middle class as it was. It is resampled too."),
    ]
    return Exercise(
        question=f"""Here is a hypothetical training set of {cases}. We {how} until every class is
        as {like}. How many rows does the training set then have?""",
        table=Table([["", *labels], [cases, *map(str, sizes)]]),
        blanks=[Blank("Rows", 3 * kept, mistakes, "count")],
        hint="How big does each class end up?",
        solution=f"Each class ends up with {kept} rows, and 3 × {kept} = {3 * kept:,}.",
    )


@skill("From costs to a threshold", f"{PAGE}#change-the-decision")
def break_even(rng: Generator) -> Exercise:
    task, _, (yes, no) = pick(rng, TWO_CLASSES)
    alarm = between(rng, 2, 60)
    miss = between(rng, alarm + 1, 8 * alarm)
    point = alarm / (alarm + miss)
    mistakes = [
        (0.5, "That is the answer when both mistakes cost the same."),
        (1 - point, "That swaps the costs. Costly misses lower the bar."),
        (alarm / miss, "That divides one cost by the other. Divide by their sum."),
    ]
    return Exercise(
        question=f"""A hypothetical classifier {task}. Missing a case that is {yes} costs {miss},
        and a false alarm costs {alarm}. Above what probability of being {yes} is it cheaper, on
        average, to raise the alarm?""",
        blanks=[Blank("Probability", point, mistakes)],
        hint=f"Call it p. Saying “{no}” costs {miss} × p on average. What does an alarm cost?",
        solution=f"""An alarm costs {alarm} × (1 − p) on average, and silence costs {miss} × p. They
        are equal at p = {alarm}/({alarm} + {miss}), which is {shown(point)}.""",
    )


@skill("The total cost of the mistakes", f"{PAGE}#what-it-costs")
def total_cost(rng: Generator) -> Exercise:
    setting, cm = classifier(rng, TWO_CLASSES)
    (tp, fn), (fp, _) = cm.counts.to_numpy().tolist()
    miss, alarm = between(rng, 5, 25), between(rng, 2, 4)
    cost = fn * miss + fp * alarm
    mistakes = [
        (fp * miss + fn * alarm, "That swaps the prices. Misses lie in the positive class's row."),
        (fn + fp, "That counts the mistakes. Give each its price."),
        (fn * miss, "That is the cost of the misses. Add the false alarms."),
        (tp * miss + fp * alarm, "That charges for the cases found. Right answers are free."),
    ]
    return problem(
        setting,
        cm,
        f"""Missing a case that is {setting.labels[0]} costs {miss}, and a false alarm costs
        {alarm}. What is the total cost of its mistakes?""",
        Blank("Total cost", cost, mistakes, "count"),
        hint="The mistakes lie off the diagonal. Which cell holds the misses?",
        solution=f"The misses and the false alarms cost {fn} × {miss} + {fp} × {alarm} = {cost:,}.",
    )
