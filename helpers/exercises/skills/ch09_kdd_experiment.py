"""The skills of chapter 9."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.metric_blanks import shown
from helpers.exercises.model import Blank, Choice, Exercise
from helpers.exercises.skills.matrices import between, pick
from helpers.scoring.froc import IMAGES_PER_PATIENT
from helpers.tables import Table

PAGE = "09_kdd_experiment.ipynb"
FROC = f"{PAGE}#froc-what-the-radiologist-cares-about"
AHEAD = [
    "B looks better: the paired interval lies wholly above zero",
    "B looks better: the paired interval excludes zero",
    "B looks better: the paired interval is clear of zero",
]
OPEN = [
    "We cannot tell: the paired interval includes zero",
    "We cannot tell: the paired interval lies on both sides of zero",
    "We cannot tell: the true difference may have either sign",
]


class Screening(NamedTuple):
    """Scored candidates, best first, and a threshold that equals one of the scores."""

    patient: np.ndarray
    score: np.ndarray
    malignant: np.ndarray
    flagged: np.ndarray

    def problem(self, question: str, blank: Blank, *, hint: str, solution: str) -> Exercise:
        kinds = np.where(self.malignant, "malignant", "benign")
        rows = np.column_stack([self.score.astype(str), self.patient, kinds]).tolist()
        return Exercise(
            question=f"""A model has scored these hypothetical candidates. Flag every one that
            scores {self.score[self.flagged][-1]} or more. {question}""",
            table=Table([["score", "patient", "truth"], *rows]),
            blanks=[blank],
            hint=hint,
            solution=solution,
        )


def _screening(rng: Generator, n: int = 12) -> Screening:
    return Screening(
        patient=np.array(list("ABCDEFG"))[rng.integers(7, size=n)],
        score=np.sort(rng.permutation(90)[:n] + 10)[::-1],
        malignant=rng.random(n) < np.linspace(0.75, 0.3, n),
        flagged=np.arange(n) < between(rng, 4, n - 3),
    )


@skill("Applying a threshold", f"{PAGE}#scores-and-thresholds")
def roc_point(rng: Generator) -> Exercise | None:
    _, _, malignant, flagged = screening = _screening(rng)
    tp, fp, benign = (flagged & malignant).sum(), (flagged & ~malignant).sum(), (~malignant).sum()
    if not tp or not fp:
        return None
    mistakes = [
        (1 - fp / benign, "That is the specificity. The false positive rate is one minus that."),
        (fp / (tp + fp), "That divides by the flagged candidates. Divide by the benign ones."),
        (fp / len(flagged), "That divides by all the candidates. Divide by the benign ones."),
        (tp / malignant.sum(), "That is the recall, the other axis of the ROC curve."),
    ]
    if not malignant[flagged][-1]:
        mistakes.append(((fp - 1) / benign, "That skips the score on the threshold. Flag it too."))
    return screening.problem(
        "What is the false positive rate?",
        Blank("False positive rate", fp / benign, mistakes),
        hint="Look only at the benign candidates. What share of them is flagged?",
        solution=f"""Of the {benign} benign candidates, we flag {fp}. The rate is {fp}/{benign},
        which is {shown(fp / benign)}.""",
    )


@skill("FROC: patients found", FROC)
def patients_found(rng: Generator) -> Exercise | None:
    patient, _, malignant, flagged = screening = _screening(rng)
    ill, found = set(patient[malignant]), set(patient[malignant & flagged])
    if len(found) < 2:
        return None
    share, marked = len(found) / len(ill), ill & set(patient[flagged])
    mistakes = [
        (flagged[malignant].mean(), "That counts candidates. Count patients, each one once."),
        (len(found) / len(set(patient)), "That divides by all patients. Count those with cancer."),
        (len(marked) / len(ill), "That counts a false alarm, which does not find her cancer."),
    ]
    return screening.problem(
        "What share of the cancer patients is found?",
        Blank("Patients found", share, mistakes),
        hint="A patient is found if at least one of her malignant candidates is flagged.",
        solution=f"""The cancer patients are {", ".join(sorted(ill))}. Those with a malignant
        candidate flagged are {", ".join(sorted(found))}. That is {len(found)}/{len(ill)}, which is
        {shown(share)}.""",
    )


@skill("FROC: false alarms per image", FROC)
def false_alarms(rng: Generator) -> Exercise | None:
    patient, _, malignant, flagged = screening = _screening(rng)
    false, patients = (flagged & ~malignant).sum(), len(set(patient))
    images = IMAGES_PER_PATIENT * patients
    if false < 2 or patients < 5:
        return None
    mistakes = [
        (false, "That is the number of false alarms. Divide by the number of images."),
        (false / patients, "That is per patient. Each patient has several images."),
        (false / IMAGES_PER_PATIENT, "That divides by one patient's images. Count everyone's."),
        (flagged.sum() / images, "That counts every flag. Only the benign ones are false alarms."),
        (false / (~malignant).sum(), "That is the false positive rate. Divide by images."),
    ]
    return screening.problem(
        f"""Each of the {patients} patients has {IMAGES_PER_PATIENT} images. How many false alarms
        are there per image?""",
        Blank("False alarms per image", false / images, mistakes, "number"),
        hint="Count the benign candidates that are flagged. Then count all the images.",
        solution=f"""We flag {false} benign candidates in {patients} × {IMAGES_PER_PATIENT} =
        {images} images. That is {false}/{images} = {false / images:.3f} per image.""",
    )


@skill("Comparing two models", f"{PAGE}#is-the-difference-real")
def paired_difference(rng: Generator) -> Exercise:
    reach, area, clear = between(rng, 3, 6), between(rng, 55, 70), rng.random() < 0.5
    gain = reach + between(rng, 1, 4) if clear else between(rng, 1, reach - 1)
    lines = [
        ("model A", area, 12),
        ("model B", area + gain, 12),
        ("B minus A, paired", gain, reach),
    ]
    rows = [
        [name, *(f"{n / 1000:.3f}".replace("-", "−") for n in (mid, mid - half, mid + half))]
        for name, mid, half in lines
    ]
    if clear:
        options = {
            pick(rng, AHEAD): "On nearly every draw of the same patients, B beats A.",
            "We cannot tell: the two models' intervals overlap": "A hard patient is hard for "
            "both, so those intervals move together. Read the paired one.",
            "They are equally good: the gap is too tiny to be real": "All these areas are small: "
            "a perfect one is 0.1. The paired interval excludes zero.",
            "B is better for every patient: the interval is positive": "The interval is about "
            "the whole area. A may still find patients whom B misses.",
        }
    else:
        options = {
            pick(rng, OPEN): "Either could be the better model. More patients might settle it.",
            "B is the better model, since its area is the larger one": "A gap this small could be "
            "the luck of the test patients.",
            "They are equally good: the paired interval includes zero": "No evidence of a "
            "difference is not evidence of none. The interval allows a real gain too.",
            "More bootstrap draws would show which model is better": "More draws reuse the same "
            "patients, and do not narrow the interval.",
        }
    choices = [Choice(*option, n == 0) for n, option in enumerate(options.items())]
    return Exercise(
        question=f"""Two hypothetical models are scored on the same
        {pick(rng, range(400, 900, 20))} test patients. The table gives their FROC areas, with
        bootstrap intervals. What may we conclude?""",
        table=Table([["", "area", "low", "high"], *rows]),
        choices=choices,
        hint="Both models met the same patients. Which row makes use of that?",
        solution=f"{choices[0].text}. {choices[0].reply}",
    )
