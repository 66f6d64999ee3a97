"""The STOP questions of chapter 9."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from helpers import hypothetical
from helpers.exercises.bank import exercise
from helpers.exercises.coding import Case, cases_for, number_fault, source
from helpers.exercises.model import Blank, Exercise
from helpers.scoring.confusion import ConfusionMatrix
from helpers.scoring.froc import IMAGES_PER_PATIENT, froc_curve
from helpers.web.markup import percent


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
                    (false / IMAGES_PER_PATIENT, "That divides by one patient's images only."),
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


def froc_point(candidates: list, threshold: float, n_images: int) -> tuple[float, float]:
    with_cancer, found, false_alarms = set(), set(), 0
    for patient, score, malignant in candidates:
        if malignant:
            with_cancer.add(patient)
        if score >= threshold and malignant:
            found.add(patient)
        if score >= threshold and not malignant:
            false_alarms += 1
    return false_alarms / n_images, len(found) / len(with_cancer)


@exercise
def write_froc_point() -> Exercise:
    return Exercise(
        question="""In the notebook, finish `froc_point` below. Each candidate is a triple
        `(patient, score, malignant)`, and is flagged if its score is at least the threshold. Return
        two numbers: false alarms per image, then the share of cancer patients found.""",
        hint="A `set` of patients holds each patient once, however often you add her.",
        solution="Call it once for each distinct score, and you have the points of the curve.",
        code=source(froc_point),
    )


@cases_for(froc_point)
def _froc_cases() -> Iterator[Case]:
    def fault(expected: tuple[float, float], result: Any) -> str:
        alarms, found = result
        first = f"Expected {expected[0]:.4g} false alarms per image, as the first number."
        second = f"Expected a share of {expected[1]:.4g}. Count cancer patients, not candidates."
        return number_fault(alarms, expected[0], first) or number_fault(found, expected[1], second)

    five = hypothetical.five_patients()
    for table, n_images in [(five, 20), (five[five["patient"] != "B"], 16)]:
        candidates = list(table.itertuples(index=False, name=None))
        curve = froc_curve(
            actual=table["malignant"],
            score=table["score"],
            patient=table["patient"],
            n_images=n_images,
        )
        for threshold, *point in np.array(curve)[1:].tolist():
            arguments = {"candidates": candidates, "threshold": threshold, "n_images": n_images}
            yield arguments, partial(fault, tuple(point))
