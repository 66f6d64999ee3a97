"""The STOP questions of chapter 11."""

from helpers.exercises import metric_blanks as ask
from helpers.exercises.bank import exercise
from helpers.exercises.model import Exercise
from helpers.scoring.confusion import ConfusionMatrix
from helpers.web.markup import percent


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
        solution=f"""The clown is right about all {sensitive} sensitive strains of the
        {resistant + sensitive}, which is {percent(cm.baseline().accuracy)}.

        {ask.metric_working(cm, "recall", "resistant")} The headline hid that most resistance is
        missed.""",
    )
