"""The exercises on white blood cells."""

import numpy as np

from helpers import datasets, published
from helpers.confusion import ConfusionMatrix
from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.kinds import Blank, Exercise
from helpers.imaging import dice
from helpers.markup import percent


def shape_matrix() -> ConfusionMatrix:
    cm: ConfusionMatrix = published.sweep(datasets.load_shape_space(), d=10, k=1)["confusion"][0]
    return cm


@exercise
def monocyte_metrics() -> Exercise:
    cm, names = shape_matrix(), ["recall", "precision"]
    return Exercise(
        question="From the matrix above, what are the recall and the precision for monocytes?",
        blanks=[ask.metric(cm, name, "monocyte") for name in names],
        hint=" ".join(ask.HINTS[name] for name in names),
        solution="\n\n".join(ask.metric_working(cm, name, "monocyte") for name in names),
    )


@exercise
def tie_with_the_clown() -> Exercise:
    cm = shape_matrix()
    return Exercise(
        question=f"""Where have you seen an accuracy of {percent(cm.accuracy)} before? Has k-NN
        learned anything? Back your answer with a number.""",
        hint="Think back to the classifier that never looked at the photograph.",
        solution=f"""It is the clown's accuracy. Even so, k-NN has learned something: it finds cells
        of all three families, and the clown finds one. Their balanced accuracies are
        {percent(cm.balanced_accuracy)} and {percent(cm.baseline().balanced_accuracy)}.""",
        points=[
            "the clown has the same accuracy?",
            "the two make different mistakes?",
            "the recalls, or their plain average, tell them apart?",
        ],
    )


@exercise
def shuffle_or_sample() -> Exercise:
    return Exercise(
        question="""A colleague averages over a million shuffles, until the monocyte recall no
        longer changes in the third decimal place. Does she now know how the classifier will do on
        next week's patients?""",
        hint="How many different monocytes has she tested?",
        solution="""No. She knows the average over ways of dealing these cells, very exactly. But
        she has tested the same few monocytes a million times, and they may be easier or harder than
        monocytes in general.""",
        points=["every shuffle reuses the same cells?", "only new cells reduce that uncertainty?"],
    )


@exercise
def larger_k() -> Exercise:
    return Exercise(
        question="""Five voters ought to be wiser than one. Before you read on, predict what k = 5
        will do to each family's recall, and to the accuracy.""",
        hint="Picture a monocyte in the shape space. Who lives around it?",
        solution="""Granulocytes are everywhere, so a wider vote favours them. Monocytes, few and
        scattered, will lose it. Lymphocytes huddle together and can defend each other. Accuracy
        will barely change, because the monocytes are so small a share of the cells.""",
        points=[
            "monocytes will be outvoted?",
            "a rare class survives if its members lie together?",
            "accuracy will hide the loss?",
        ],
    )


@exercise
def training_monocytes() -> Exercise:
    n = int(datasets.load_shape_space().target.eq("monocyte").sum())
    return Exercise(
        question=f"""There are {n} monocytes. With stratified folds, how many does the classifier
        learn from in each round when f = 3? And when f = 7?""",
        blanks=[
            Blank(
                f"With f = {f}",
                n - n // f,
                [
                    (n // f, "That is the number held out. The others are for training."),
                    (n, "One fold's monocytes are hidden in each round."),
                ],
                "count",
            )
            for f in (3, 7)
        ],
        hint="Stratified folds share out the monocytes equally.",
        solution=f"""Three folds hold {n // 3} each, which leaves {n - n // 3}. Seven folds hold
        {n // 7} each, which leaves {n - n // 7}. More folds can add only a few more, so we expect
        the gain to level off.""",
    )


@exercise
def best_of_many() -> Exercise:
    return Exercise(
        question="""Every score in this grid was cross validated. Why would it still mislead to
        pick the best one and publish its score?""",
        hint="Each score is part skill and part luck. What do you select by taking the highest?",
        solution="""The winner is likely to be both good and lucky on these cells, and its luck will
        not carry over to new ones. The held-out cells helped to choose it, so they are no longer
        unseen. An honest score needs cells that played no part in the choice.""",
        points=[
            "the highest of many noisy scores is probably too high?",
            "the validation cells were used to make the choice?",
        ],
    )


@exercise
def undersampled_size() -> Exercise:
    sizes = datasets.load_shape_space().target.value_counts()
    kept = len(sizes) * sizes.min()
    return Exercise(
        question=f"""Suppose we undersample all {sizes.sum()} cells until every family is as small
        as the smallest. How many cells are left?""",
        blanks=[
            Blank(
                "Cells left",
                kept,
                [
                    (sizes.min(), "That is one family. All three keep that many."),
                    (sizes.sum() - kept, "That is the number thrown away."),
                    (sizes.sum() - sizes.max() + sizes.min(), "The lymphocytes are cut down too."),
                ],
                "count",
            )
        ],
        hint=f"The smallest family has {sizes.min()} cells.",
        solution=f"""Three families of {sizes.min()} make {kept} cells. We have thrown away
        {percent(1 - kept / sizes.sum(), 0)} of the data.
        Undersampling suits those who have plenty.""",
    )


@exercise
def copies_under_one_neighbour() -> Exercise:
    return Exercise(
        question="""We copy each training monocyte many times, until monocytes are as common as
        granulocytes. What will that do to k-NN with k = 1? And with k = 15?""",
        hint="Where in the shape space does a copy lie?",
        solution="""With one neighbour, nothing at all. A copy lies exactly on its original, so the
        nearest point has the same class as before. With fifteen neighbours the copies matter: one
        nearby monocyte now brings enough copies of itself to win the vote.""",
        points=[
            "with k = 1 no prediction changes?",
            "with k = 15 more cells are called monocytes?",
        ],
    )


@exercise
def break_even() -> Exercise:
    miss, alarm = 4, 1
    point = alarm / (alarm + miss)
    return Exercise(
        question=f"""Suppose that missing a monocyte costs {miss} and a false monocyte costs
        {alarm}. A cell is either a monocyte or a granulocyte. Above what probability of being a
        monocyte is it cheaper, on average, to call it one?""",
        blanks=[
            Blank(
                "Probability",
                point,
                [
                    (0.5, "That is the answer when both mistakes cost the same."),
                    (1 - point, "The costs are the wrong way round. Dear misses lower the bar."),
                    (alarm / miss, "Those are the odds. Turn them into a probability."),
                ],
            )
        ],
        hint=f"""Call the probability p. Saying “granulocyte” costs {miss} × p on average.
        What does saying “monocyte” cost?""",
        solution=f"""Saying “monocyte” costs {alarm} × (1 − p) on average, and saying “granulocyte”
        costs {miss} × p. They are equal at p = {alarm}/{alarm + miss}, which is
        {percent(point, 0)}. A cost is a threshold in disguise.""",
    )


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
            )
        ],
        hint="It calls those cells lymphocytes, and we mark it against the labels.",
        solution=ask.average_working(cm, "recall", weighted=False),
    )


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
        question="""Our classifier did very well in cross validation on the first laboratory's
        cells. How will it do on these? Which features will travel worst?""",
        hint="Which features would change if the same cell were photographed elsewhere?",
        solution="""Expect a drop. Cross validation promises only how we do on more cells from the
        same source. Colours depend on the stain, textures on the focus, and sizes in pixels on the
        microscope. Even shapes depend on how the smear was made.""",
        points=[
            "cross validation says nothing about a new source?",
            "size, colour and texture depend on the equipment?",
        ],
    )
