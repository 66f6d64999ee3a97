"""The skills of chapter 3."""

from numpy.random import Generator

from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import skill
from helpers.exercises.model import Blank, Choice, Exercise
from helpers.exercises.skills.matrices import TWO_CLASSES, between, classifier, metric_problem, pick

PAGE = "03_recall_specificity_precision.ipynb"
MEANINGS = {
    "Recall": "starts from the cases that really are {yes}, and asks how many are found",
    "Specificity": "starts from the cases that really are {no}, and asks how many are cleared",
    "Precision": "starts from the cases that are called {yes}, and asks how many really are",
    "Accuracy": "starts from all the cases, and asks how many get the right name",
}
WORRIES = [
    ("Recall", "Of the {cases} that are {yes}, how many will it catch?"),
    ("Recall", "If this one is {yes}, how likely is it to slip through?"),
    ("Specificity", "Of the {cases} that are {no}, how many will it leave alone?"),
    ("Specificity", "If this one is {no}, how likely is a false alarm?"),
    ("Precision", "It calls this one {yes}. Should I believe it?"),
    ("Precision", "We follow up every alarm. How much of that work will be wasted?"),
    ("Accuracy", "If I pick one of the {cases} at random, will its answer be right?"),
]


@skill("Recall", f"{PAGE}#three-questions")
def recall(rng: Generator) -> Exercise | None:
    return _two_classes(rng, "recall")


@skill("Specificity", f"{PAGE}#three-questions")
def specificity(rng: Generator) -> Exercise | None:
    return _two_classes(rng, "specificity")


@skill("Precision", f"{PAGE}#three-questions")
def precision(rng: Generator) -> Exercise | None:
    return _two_classes(rng, "precision")


def _two_classes(rng: Generator, name: str) -> Exercise | None:
    setting, cm = classifier(rng, TWO_CLASSES)
    if name == "precision" and rng.random() < 0.06:
        cm = cm.baseline()  # which never says yes, so that its precision is undefined
    return metric_problem(setting, cm, name, setting.labels[0])


@skill("Which metric answers the question?", f"{PAGE}#three-questions")
def which_metric(rng: Generator) -> Exercise:
    (task, cases, (yes, no)), (right, worry) = pick(rng, TWO_CLASSES), pick(rng, WORRIES)
    told = {name: f"{name} {text.format(yes=yes, no=no)}." for name, text in MEANINGS.items()}
    return Exercise(
        question=f"""A hypothetical classifier {task}, and “{yes}” is the positive class. A
        colleague asks, “{worry.format(cases=cases, yes=yes, no=no)}” Which metric tells her?""",
        choices=[Choice(name, reply, name == right) for name, reply in told.items()],
        hint="Which cases does her question start from?",
        solution=told[right],
    )


@skill("Precision at a new prevalence", f"{PAGE}#precision-depends-on-who-is-tested")
def prevalence(rng: Generator) -> Exercise:
    people, common = 10_000 * between(rng, 1, 5), between(rng, 1, 12)
    finds, clears = between(rng, 60, 98), between(rng, 80, 99)
    ill = people * common // 100
    healthy = people - ill
    tp, fp = ill * finds // 100, healthy * (100 - clears) // 100
    mistakes = [
        (finds / 100, "That is the recall. Precision starts from those who test positive."),
        (clears / 100, "That is the specificity. Precision starts from those who test positive."),
        (fp / (tp + fp), "That is the share of the alarms that are false."),
        (tp / people, "That divides by everyone. Divide by those who test positive."),
    ]
    return Exercise(
        question=f"""A hypothetical test has a recall of {finds}% and a specificity of {clears}%. It
        screens {people:,} people, of whom {common}% are ill. What precision do you expect?""",
        blanks=[Blank("Precision", tp / (tp + fp), mistakes)],
        hint="Count the ill and the healthy. How many of each test positive?",
        solution=f"""The true positives are {ill:,} × {finds}% = {tp:,}. The false positives are
        {healthy:,} × {100 - clears}% = {fp:,}. The precision is {tp:,}/({tp:,} + {fp:,}), which is
        {ask.shown(tp / (tp + fp))}.""",
    )
