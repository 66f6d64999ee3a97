"""The skills of chapter 6."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.model import Blank, Choice, Exercise
from helpers.exercises.skills.matrices import TWO_CLASSES, between, pick

PAGE = "06_effects_of_d_k_f.ipynb"


def _predict(question: str, hint: str, options: dict[str, str], right: int) -> Exercise:
    choices = [Choice(*option, n == right) for n, option in enumerate(options.items())]
    return Exercise(
        question=question,
        choices=choices,
        hint=hint,
        solution=f"{choices[right].text}. {choices[right].reply}",
    )


@skill("Predicting the effect of d", f"{PAGE}#dimensions-too-few-and-too-many")
def effect_of_d(rng: Generator) -> Exercise:
    useful, most = between(rng, 6, 12), 10 * between(rng, 15, 30)
    outcomes = [
        "It falls, because real differences are thrown away",
        "It falls, because noise now dominates the distances",
        "It rises, because the cases are described more fully",
        "It hardly moves, because little is added to the distances",
    ]
    changes = [
        (
            f"lower d to {between(rng, 1, 2)}",
            "The dropped axes held differences that k-NN needs.",
            "The noisy axes are the late ones, and none of them is kept.",
            "Fewer axes describe each case less fully.",
            "The dropped axes were not faint noise. They told the classes apart.",
        ),
        (
            f"raise d to {most}, and rescale every axis to the same range",
            "Nothing is thrown away: the useful axes are all still there.",
            "Rescaling gives each of the many noise axes as much say as a useful one.",
            "The extra detail is noise, which says nothing about the class.",
            "That holds without rescaling. Rescaled, each faint axis is as loud as the first.",
        ),
        (
            f"raise d from {between(rng, 1, 2)} to {useful}",
            "Raising d keeps more axes, not fewer.",
            "The noise begins after these axes.",
            "Each added axis holds differences between the classes.",
            "These axes are not faint noise. They tell the classes apart.",
        ),
        (
            f"raise d to {most}, and do not rescale",
            "Nothing is thrown away: the useful axes are all still there.",
            "That takes rescaling. Left as they are, the noise axes are too faint to dominate.",
            "The extra detail is noise, which says nothing about the class.",
            "Unless they are rescaled, the faint axes barely change who is nearest.",
        ),
    ]
    right = between(rng, 0, 3)
    change, *replies = changes[right]
    start = "" if "from" in change else f"We start from d = {useful}."
    return _predict(
        f"""In a hypothetical shape space, each of the first {useful} PCA axes helps to tell the
        classes apart. All later axes hold very faint noise. {start} What should happen to k-NN's
        balanced accuracy if we {change}?""",
        "Which axes are kept, and how much does each one add to a distance?",
        dict(zip(outcomes, replies, strict=True)),
        right,
    )


@skill("Predicting the effect of k", f"{PAGE}#more-neighbours")
def effect_of_k(rng: Generator) -> Exercise:
    _, cases, (yes, no) = pick(rng, TWO_CLASSES)
    rare, common = between(rng, 14, 24), 50 * between(rng, 8, 16)
    outcomes = [
        "It falls to almost nothing, but the accuracy stays high",
        "It falls to almost nothing, and accuracy collapses too",
        "It stays high, because that class still wins its own votes",
        "It rises, as a larger vote smooths out the noise",
    ]
    still_high = f"Calling everything {no} is right for nearly all the {cases}."
    unequal = f"{rare} {yes} and {common} {no} {cases}. The {yes} ones lie"
    huddled = f"{unequal} in one tight cluster, far from the rest, and k = 1 finds them all"
    scenes = [
        (
            f"{unequal} scattered in pairs among the rest, and k = 1 finds most of them",
            pick(rng, [7, 9, 11]),
            0,
            f"Each has one ally nearby, and is outvoted. {still_high}",
            f"The rare class is lost, but accuracy hardly notices. {still_high}",
            "Each has only one ally nearby. The other voters belong to the common class.",
            "A wider vote brings in more of the common class, and favours it.",
        ),
        (
            huddled,
            pick(rng, [5, 7, 9]),
            2,
            "Rare cases are outvoted when they lie among the others. These have only each other.",
            "The cluster supplies all the voters, so neither score suffers.",
            "The cluster is larger than k, so it supplies every voter.",
            "All are found already, so the recall cannot rise.",
        ),
        (
            huddled,
            2 * rare + pick(rng, [3, 5, 11]),
            0,
            f"All {rare} together are fewer than half of the voters. {still_high}",
            f"The rare class is lost, but accuracy hardly notices. {still_high}",
            f"Count the voters. Even all {rare} together are fewer than half of them.",
            "All are found already, and a wider vote brings in the common class.",
        ),
        (
            f"""{common} {yes} and {common} {no} {cases}, in two clouds. Strays of each class are
            sprinkled through the other's cloud, and k = 1 finds only two in three""",
            pick(rng, [9, 11, 15]),
            3,
            "That befalls a rare class. These classes are equal, and each has its own cloud.",
            "Each class holds the majority in its own cloud, so neither collapses.",
            "It was not high. With k = 1, every stray misleads the cases next to it.",
            "One stray can mislead a single neighbour, but it is outvoted in a larger vote.",
        ),
    ]
    right = pick(rng, [0, 2, 3])  # each as often as the others
    layout, k, _, *replies = pick(rng, [scene for scene in scenes if scene[2] == right])
    return _predict(
        f"""A hypothetical data set has {layout}. What happens to the recall for “{yes}” at
        k = {k}?""",
        f"Stand on one of the {yes} {cases}. Who are its {k} nearest neighbours?",
        dict(zip(outcomes, replies, strict=True)),
        right,
    )


@skill("Predicting the effect of f", f"{PAGE}#folds-a-setting-of-the-ruler")
def effect_of_f(rng: Generator) -> Exercise:
    n, cases = 10 * between(rng, 8, 30), pick(rng, TWO_CLASSES).cases
    start = f"We cross validate k-NN on {n} hypothetical {cases}"
    scenes = [
        (
            f"{start}, and lower f from 10 to 2. What should we expect of the score?",
            {
                "A little lower, as each round has less to learn from": "Each round now trains "
                "on half of the cases, not on nine tenths.",
                "A little higher, as each round is tested on more cases": "A larger fold is no "
                "easier, and it leaves less to learn from.",
                "Much noisier, as fewer cases are tested in all": "Every case is tested exactly "
                "once, whatever f is.",
                "Identical, as f is not a setting of the classifier": "The final classifier is "
                "the same, but those that we measure learn from less.",
            },
        ),
        (
            f"{start}, and raise f from 10 to 20. What should we expect of the score?",
            {
                "Much the same, as training sets barely grow": "They grow from nine tenths "
                "of the cases to nineteen twentieths.",
                "Much higher, as the classifier is trained twice as often": "Each round starts "
                "afresh. Nothing builds up from one to the next.",
                "Much surer, as there are twice as many predictions": "Every case is tested "
                "exactly once, whatever f is.",
                "Much lower, as each fold is only half the size": "The small fold is the one "
                "that is tested. The training set grows.",
            },
        ),
        (
            f"""{start} with f = 5 and with f = 10, which scores a little higher. Then we train on
            all {n}, for use. How does the choice of f affect that final classifier?""",
            {
                "Not at all, since f belongs only to the measurement": "It learns from all the "
                "cases, whatever f was. Fix f beforehand, and never pick it for its score.",
                "It is better with 10, since that scored higher": "The two scores measure one "
                "method. A different ruler does not change it.",
                "It is better with 5, which overfits less": "The final classifier never sees the "
                "folds, so they cannot make it overfit.",
                "It is slower with 10, since ten models must vote": "The models of the rounds "
                "are thrown away once they are scored.",
            },
        ),
    ]
    question, options = pick(rng, scenes)
    return _predict(question, "What does each round learn from, and what is tested?", options, 0)


@skill("Rare cases in the training set", f"{PAGE}#folds-a-setting-of-the-ruler")
def rare_training_cases(rng: Generator) -> Exercise:
    _, cases, (yes, no) = pick(rng, TWO_CLASSES)
    f, held, others = pick(rng, [3, 4, 5, 6, 10]), between(rng, 2, 15), between(rng, 30, 120)
    rare = f * held
    mistakes = [
        (held, "That is the number held out. The others are for training."),
        (rare, "That is all of them. One fold's share is hidden in each round."),
        ((f - 1) * (held + others), f"That is the whole training set. Count only “{yes}”."),
    ]
    return Exercise(
        question=f"""A hypothetical data set has {rare} {yes} and {f * others:,} {no} {cases}. With
        f = {f} stratified folds, how many {yes} {cases} does each round learn from?""",
        blanks=[Blank("Rare training cases", rare - held, mistakes, "count")],
        hint="Stratified folds share out each class equally.",
        solution=f"Each fold holds {rare}/{f} = {held}, leaving {rare} − {held} = {rare - held}.",
    )
