"""The skills of chapter 5."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.model import Blank, Choice, Exercise
from helpers.exercises.skills.matrices import TWO_CLASSES, between, pick
from helpers.scoring.confusion import wilson_interval

LINK = "05_shape_space.ipynb#going-further-the-luck-of-the-sample"
CONFIDENCE = 95


def _study(rng: Generator) -> tuple[str, str, int, int, int]:
    """Return a report, its rare cases, and its recall and interval as whole percentages."""
    task, cases, (yes, _) = pick(rng, TWO_CLASSES)
    n = between(rng, 15, 90)
    found = between(rng, n * 2 // 5, n * 5 // 6)
    low, high = (round(100 * end) for end in wilson_interval(successes=found, trials=n))
    report = f"""A hypothetical classifier {task}. In cross validation it finds {found} of {n}
    {yes} {cases}. The {CONFIDENCE}% interval for its recall runs from {low}% to {high}%."""
    return report, f"{yes} {cases}", round(100 * found / n), low, high


@skill("Reading an interval", LINK)
def read_an_interval(rng: Generator) -> Exercise:
    report, rare, recall, low, high = _study(rng)
    inside = pick(rng, [(low + recall) // 2, (high + recall) // 2])
    sound = [
        Choice(
            f"A true recall of {inside}% could have given this count",
            "It lies inside the interval, so this sample cannot rule it out.",
            True,
        ),
        Choice(
            f"A true recall of {low - between(rng, 5, 12)}% would seldom give a count this high",
            "It lies below the interval, so this sample speaks against it.",
            True,
        ),
        Choice(
            f"More {rare} would narrow it",
            "The width comes from how few of them were tested.",
            True,
        ),
    ]
    unsound = [
        Choice(
            "More shuffles of the folds would narrow it",
            "Every shuffle reuses the same cases. Only new cases narrow it.",
        ),
        Choice(
            f"A true recall of {inside}% is ruled out, since we saw {recall}%",
            "That value is inside the interval. A sample seldom shows the true recall exactly.",
        ),
        Choice(
            f"The true recall cannot be lower than {low}%",
            "One such interval in twenty misses the true value.",
        ),
        Choice(
            "The interval shows how much the recall varies between shuffles",
            "That would be the luck of the shuffle. The interval is about the luck of the sample.",
        ),
        Choice(
            "More cases of the other class would narrow it",
            f"Recall counts only the {rare}. The other class plays no part in it.",
        ),
    ]
    right = pick(rng, sound)
    return Exercise(
        question=f"{report} Which statement is sound?",
        choices=[right, *(unsound[n] for n in rng.permutation(len(unsound))[:3])],
        hint="The interval holds the true recalls that could plausibly have produced this count.",
        solution=f"{right.text}. {right.reply}",
    )


@skill("Planning for the worst case", LINK)
def worst_case(rng: Generator) -> Exercise:
    report, rare, recall, low, high = _study(rng)
    hundreds = between(rng, 2, 9)
    n, missed = 100 * hundreds, hundreds * (100 - low)
    mistakes = [
        (hundreds * low, "That is the number found. How many are missed?"),
        (hundreds * (100 - high), "That is the hopeful end. Low recall means many misses."),
        (hundreds * (100 - recall), "That uses the recall that we saw. The truth may be lower."),
        (hundreds * high, "That is the number found at the hopeful end of the interval."),
    ]
    return Exercise(
        question=f"""{report} Next year it will meet {n} {rare}. If the truth lies at the gloomy end
        of the interval, how many of them do you expect it to miss?""",
        blanks=[Blank("Missed", missed, mistakes, "count")],
        hint="Which end of the interval is bad news? What share is missed there?",
        solution=f"""We saw a recall of about {recall}%, but it could be as low as {low}%. It would
        then miss {n} × {100 - low}% = {missed}.""",
    )
