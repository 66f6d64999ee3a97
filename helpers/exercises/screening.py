"""The exercises on screening, leaks and judging a classifier of one's own."""

from helpers import hypothetical
from helpers.confusion import ConfusionMatrix
from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.kinds import Blank, Exercise
from helpers.froc import IMAGES_PER_PATIENT, froc_curve
from helpers.markup import percent


@exercise
def split_by_patient() -> Exercise:
    return Exercise(
        question="""Each row of the table is a candidate. Suppose we dealt the rows at random into a
        training set and a test set, as we did with flowers. Would the score be too high or too low,
        and why?""",
        hint="One mass can give rise to several candidates. Who will the finished system examine?",
        solution="""Too high. Candidates from one patient resemble each other, above all on one
        mass. Dealt at random, they land on both sides, and the model is tested on masses that it
        has already seen. In use, every patient is new. So whole patients must go to one side.""",
        points=[
            "one patient's rows are not independent?",
            "the test should hold only new patients?",
        ],
    )


@exercise
def five_patients_froc() -> Exercise:
    table, threshold = hypothetical.five_patients(), 70
    curve = froc_curve(actual=table["malignant"], score=table["score"], patient=table["patient"])
    alarms, found = curve.set_index("threshold").loc[threshold]
    cm = ConfusionMatrix.from_predictions(
        actual=table["malignant"], predicted=table["score"] >= threshold
    )
    patients, false = table["patient"].nunique(), cm.counts.iloc[0, 1]
    images = IMAGES_PER_PATIENT * patients
    ill = table.loc[table["malignant"], "patient"].nunique()
    rates = cm.per_class().iloc[1]
    return Exercise(
        question=f"""In the table above, flag every candidate that scores
        {threshold} or more. Each patient has {IMAGES_PER_PATIENT} images. What share of the cancer
        patients is found? How many false alarms are there per image?""",
        blanks=[
            Blank(
                "Patients found",
                found,
                [
                    (rates["recall"], "That counts candidates. Count patients, each one once."),
                    (found * ill / patients, "Divide by the patients who have cancer, not by all."),
                    (1, "A false alarm in a cancer patient does not find her cancer."),
                ],
            ),
            Blank(
                "False alarms per image",
                alarms,
                [
                    (false / IMAGES_PER_PATIENT, "Divide by all the patients' images, not one's."),
                    (false / patients, "That is per patient. Each patient has several images."),
                    (
                        1 - rates["specificity"],
                        "That is the false positive rate. Divide by images.",
                    ),
                    (false, "That is the number of false alarms. Divide by the number of images."),
                ],
                "number",
            ),
        ],
        hint="A patient is found if at least one of her malignant candidates is flagged.",
        solution=f"""Of the {ill} cancer patients, {found * ill:.0f} have a malignant candidate
        flagged: {percent(found)}. There are {false} false alarms in {images} images, which is
        {alarms:.2f} per image.""",
    )


@exercise
def find_the_leak() -> Exercise:
    return Exercise(
        question="""A filing number cannot cause cancer. So what do you see in this plot, and how
        could it have come about?""",
        hint="Imagine collecting enough cancers for a study, from several hospitals' archives.",
        solution="""The IDs fall in runs, and the runs have very different cancer rates. That
        happens when data is merged from several sources, each with its own numbering: some supplied
        mostly cancers, and others mostly routine screenings. The ID tells the model which source a
        patient came from.""",
        points=[
            "the cancer rate differs between runs of IDs?",
            "the runs stand for sources of data?",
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
def choose_groups() -> Exercise:
    return Exercise(
        question="""You photograph fifty cells from each of twelve mice, six treated and six not.
        You want to recognise treatment in a new mouse's cells. What are the groups? Roughly how
        many independent cases do you have?""",
        hint="What do cells from one mouse share, apart from the treatment?",
        solution="""The mouse is the group. Otherwise the model can score well by recognising each
        animal, or its slide. You have closer to twelve independent cases than to six hundred, so an
        interval that counts cells will be far too narrow.""",
        points=["all of a mouse's cells stay in one fold?", "the mice set the sample size?"],
    )


@exercise
def read_a_claim() -> Exercise:
    cm = ConfusionMatrix([[9, 21], [4, 466]], labels=["resistant", "sensitive"])
    resistant, sensitive = cm.per_class()["count"]
    return Exercise(
        question=f"""A hypothetical paper reports {percent(cm.accuracy, 0)} accuracy on {resistant}
        resistant and {sensitive} sensitive strains. Its supplement shows that
        {cm.counts.iloc[0, 0]} resistant strains were found. What does the clown score? What is the
        recall for resistance?""",
        blanks=[
            ask.accuracy(
                cm.baseline(), "The clown", (cm.accuracy, "That is the paper's own score.")
            ),
            ask.metric(cm, "recall", "resistant"),
        ],
        hint="The clown calls every strain sensitive.",
        solution=f"""For the clown: {ask.accuracy_working(cm.baseline())}

        {ask.metric_working(cm, "recall", "resistant")} The headline hid that most resistance is
        missed.""",
    )


@exercise
def inflated_probability() -> Exercise:
    positives, negatives, copies = 1, 19, 40
    share = copies * positives / (copies * positives + negatives)
    return Exercise(
        question=f"""Among some hypothetical regions that look alike, {positives} is a calcification
        and {negatives} are not. We replicate until each calcification is present {copies} times.
        What probability will a well-fitted model now give such a region?""",
        blanks=[
            Blank(
                "Probability",
                share,
                [
                    (
                        positives / (positives + negatives),
                        "That is the truth. The model sees copies.",
                    ),
                    (1 - share, "That is the probability of no calcification."),
                ],
            )
        ],
        hint="The model believes its training set. Count the rows that it sees.",
        solution=f"""It sees {copies * positives} positive rows among
        {copies * positives + negatives} and says {percent(share)}. The truth is still
        {percent(positives / (positives + negatives), 0)}.""",
    )


@exercise
def same_curve() -> Exercise:
    return Exercise(
        question="""Suppose that two models have very different recalls, but nearly the same
        precision-recall curve. How can that be? Is one of them better?""",
        hint="A curve covers every threshold. A recall belongs to one.",
        solution="""They rank the regions about equally well, and differ in where they draw the
        line. Neither is better at telling the classes apart: moving the threshold of one gives much
        the same result as the other.""",
        points=["they are two points on one curve?", "a threshold turns one into the other?"],
    )
