"""The skills of chapter 10."""

from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.metric_blanks import shown
from helpers.exercises.model import Blank, Choice, Exercise
from helpers.exercises.skills.matrices import pick
from helpers.tables import Table

PAGE = "10_leaks.ipynb"
# Each study's first feature leaks. The others are strong, noisy or odd, but fair.
STUDIES = {
    "predicts, on the day of admission, which patients will develop sepsis": {
        "Days spent on antibiotics": "That is counted afterwards, and follows from the diagnosis.",
        "Lactate in the first blood test": "It predicts well, but it is known in time.",
        "Admissions in the past year": "The patient's history is known on the day.",
        "Age, which is often missing": "Gaps are a nuisance, but the age is known in time.",
    },
    "finds pneumonia in X-rays. The ill were imaged in one hospital, and the healthy in another": {
        "The make of the scanner": "It names the hospital, and so the class, in this data only.",
        "Cloudiness of the lower lung": "That is the disease itself, which is what we want to use.",
        "The width of the heart": "It may be useless, but a useless feature is not a leak.",
        "Texture along the ribs": "It is measured from the patient, as it would be in use.",
    },
    "predicts, from a seed, whether it will germinate": {
        "Length of its root": "Only a seed that has germinated has a root.",
        "Its mass before sowing": "It may predict well, but it is known in time.",
        "The months that it was stored": "That is known before sowing, and means the same in use.",
        "The colour of its coat": "It may be useless, but a useless feature is not a leak.",
    },
    "tells tumours from healthy tissue. All the tumours were sequenced in March, the rest in May": {
        "The date on the sequencing file": "It gives away the class here, but not in use.",
        "The number of mutations found": "That is real biology, and will be there in use.",
        "The age of the tissue's donor": "It is linked to cancer in use as well as in this data.",
        "Activity of a cell-division gene": "A strong feature is not a leak, if it holds in use.",
    },
    "predicts, before a biopsy, whether a lump is malignant": {
        "The dose of chemotherapy": "That follows from the result of the biopsy.",
        "The radiologist's score for the scan": "It is an opinion, but is given in time.",
        "Cancers among close relatives": "The family history is known beforehand.",
        "The size of the lump": "A strong feature is not a leak, if it is known in time.",
    },
    "names bat species from calls. Each species' recordings came from a different archive": {
        "The format in which the sound was saved": "It names the archive, in this data only.",
        "The highest pitch of the call": "That belongs to the bat, and will be there in use.",
        "The time from one call to the next": "It varies a lot, but a noisy feature is not a leak.",
        "The length of each call": "It may overlap with other features, but that is no leak.",
    },
}


@skill("Spotting a feature that leaks", f"{PAGE}#a-new-hospital", pool_size=len(STUDIES))
def spot_the_leak(rng: Generator) -> Exercise:
    study = pick(rng, list(STUDIES))
    choices = [Choice(*option, n == 0) for n, option in enumerate(STUDIES[study].items())]
    return Exercise(
        question=f"A hypothetical classifier {study}. Which feature is most plainly a leak?",
        choices=choices,
        hint="Would the feature be known, and mean the same, when the model is used?",
        solution=f"{choices[0].text}. {choices[0].reply}",
    )


@skill("Patients on both sides of a split", f"{PAGE}#splitting-candidates-instead-of-patients")
def shared_patients(rng: Generator) -> Exercise | None:
    train, test = rng.integers(1, 10, (2, 7)) * (rng.random((2, 7)) < 0.7)
    shared = (train > 0) & (test > 0)
    if not (train + test).all() or not 2 <= shared.sum() < (test > 0).sum():
        return None
    seen, n = test[shared].sum(), test.sum()
    mistakes = [
        (1 - seen / n, "That is the share from new patients, the honest part of the test."),
        (shared[test > 0].mean(), "That counts patients. Count the test rows."),
        (seen / (n + train.sum()), "That divides by all the rows. Divide by the test rows."),
        (train[shared].sum() / train.sum(), "That is the share of the training rows."),
    ]
    rows = [[name, str(a), str(b)] for name, a, b in zip("ABCDEFG", train, test, strict=True)]
    return Exercise(
        question="""The rows of a hypothetical table were split with no regard for patients. What
        share of the test rows come from a patient whom the model has met in training?""",
        table=Table([["patient", "training rows", "test rows"], *rows]),
        blanks=[Blank("Share of test rows", seen / n, mistakes)],
        hint="Find the patients with rows on both sides, and add up their test rows.",
        solution=f"""The patients on both sides supply {" + ".join(map(str, test[shared]))} = {seen}
        test rows. That is {seen}/{n}, which is {shown(seen / n)}. It should be none.""",
    )
