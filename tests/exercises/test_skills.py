"""Every STOP and every generated problem: right work is right, and wrong work is named."""

import math
import re
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier

from helpers.exercises import BANK, stop
from helpers.exercises.practice import SKILLS, essence, pool
from helpers.exercises.skills.methods import FLAWS, PARAGRAPHS
from helpers.scoring.froc import froc_curve
from tools.judge import judge
from tools.notebooks import ROOT, read

POOL = pool()
NUMERIC = [name for name in SKILLS if POOL[name][0].blanks]
CHOICE = [name for name in SKILLS if POOL[name][0].choices]


@cache
def problems(name):
    """A skill's pool, and more problems such as homework would deal."""
    rng = np.random.default_rng(1)
    return POOL[name] + [SKILLS[name].deal(rng) for _ in range(12 if name in NUMERIC else 300)]


@cache
def stops():
    return [stop(name) for name in BANK]


def exercises(name):
    return stops() if name == "STOPs" else problems(name)


def by_hand(value, digits):
    """Round as people do, with a half going up."""
    return Decimal(f"{value:.10f}").quantize(Decimal(10) ** -digits, ROUND_HALF_UP)


def as_instructed(value, unit, sign=""):
    if math.isnan(value):
        return "undefined"
    if unit == "share":
        return f"{by_hand(100 * value, 1)}{sign}"
    return str(by_hand(value, 3 if unit == "number" else 0))


def numbers(problem):
    return np.array([[int(cell) for cell in row[1:]] for row in problem.table.rows[1:]])


def test_the_skills_cover_the_book():
    assert len(SKILLS) >= 20
    assert {SKILLS[name].chapter for name in NUMERIC} == set(range(1, 12))
    assert len(POOL["find_the_flaw"]) >= 24
    assert 4 <= sum(next(iter(replies)) == "none" for _, replies in PARAGRAPHS) <= 8


def test_no_criticism_is_right_whenever_it_is_offered():
    assert {next(iter(replies)) for _, replies in PARAGRAPHS} == set(FLAWS)
    assert {flaw for _, replies in PARAGRAPHS for flaw in list(replies)[1:]} == set(FLAWS)


@pytest.mark.parametrize("name", NUMERIC)
def test_the_problems_of_a_skill_are_equal_in_size(name):
    tables = [problem.table.rows for problem in problems(name) if problem.table]
    assert len({(len(rows), len(rows[0])) for rows in tables}) <= 1


def test_the_commonest_slips_with_three_classes_are_named():
    for problem in problems("weighted_average"):
        counts = numbers(problem)
        by_columns = np.average(counts.diagonal() / counts.sum(axis=0), weights=counts.sum(axis=0))
        assert "actual size" in judge(f"{by_columns:.3f}", problem.blanks[0].key())[1]
    for problem in problems("one_against_the_rest"):
        named = re.search("“(.+?)”", problem.question)[1]
        rest = [row[0] != f"actual {named}" for row in problem.table.rows[1:]]
        typed = f"{numbers(problem).diagonal()[rest].sum()}/{numbers(problem)[rest].sum()}"
        assert "only the diagonal" in judge(typed, problem.blanks[0].key())[1]


def test_the_pool_is_seeded_varied_and_hypothetical():
    for name, again in pool().items():
        assert list(map(repr, again)) == list(map(repr, POOL[name]))
        assert len(set(map(essence, again))) == len(again)
        assert all("hypothetical" in problem.question for problem in again)
    assert any(math.isnan(problem.blanks[0].answer) for problem in POOL["precision"])


@pytest.mark.parametrize("name", SKILLS)
def test_a_skill_links_to_a_section_of_its_chapter(name):
    page, section = SKILLS[name].link.split("#")
    cells = read(ROOT / "notebooks" / page).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    headings = re.findall(r"^##+ (.+)", text, re.MULTILINE)
    assert section in ["-".join(re.findall(r"[a-z0-9]+", each.lower())) for each in headings]


@pytest.mark.parametrize("name", ["STOPs", *NUMERIC])
def test_the_answer_is_right_and_its_neighbours_are_wrong(name):
    for blank in (blank for problem in exercises(name) for blank in problem.blanks):
        key, typed = blank.key(), as_instructed(blank.answer, blank.unit)
        forms = [typed, f"{typed}.", f"answer = {typed}"]
        if math.isfinite(blank.answer):
            forms += [f"{blank.answer:.6f}", typed.replace(".", ",")]
            gap = 1 if blank.unit == "count" else 0.002
            for value in (blank.low - gap, blank.high + gap):
                typed = as_instructed(value, blank.unit, "%")
                assert judge(typed, key)[0] == "wrong", (blank, typed)
            assert blank.high - blank.low < 0.012
        assert {judge(form, key)[0] for form in forms} == {"right"}, blank


@pytest.mark.parametrize("name", ["STOPs", *NUMERIC])
def test_a_mistake_is_wrong_and_gets_its_own_reply(name):
    for blank in (blank for problem in exercises(name) for blank in problem.blanks):
        assert name == "STOPs" or (blank.telling and len(blank.mistakes) >= 2)
        for value, why in blank.mistakes:
            typed = as_instructed(value, blank.unit, "%")
            verdict, reply = judge(typed, blank.key())
            assert verdict == "wrong", (blank, typed)
            assert why in reply or not blank.telling, (blank, typed)
            if name != "STOPs" and math.isfinite(blank.answer):  # as the class summary needs
                assert why.startswith(("That ", "Those ", "You ")), "name the mistake, then advise"


PLAIN = str.maketrans({",": "", "%": "*0.01", "−": "-", "×": "*"})
TERM = r"\(?\d[\d.,]*?%?\)?"
SUM = rf"({TERM}(?: ?[+−×/] ?{TERM})+)(?: =|, which is) (−?[\d,]*\.?\d+)(%?)(?![\d/])"


@pytest.mark.parametrize("name", ["STOPs", *NUMERIC])
def test_printed_sums_add_up(name):
    found = 0
    for problem in exercises(name):
        for left, right, percent in re.findall(SUM, " ".join(problem.solution.split())):
            value = eval(left.translate(PLAIN)) * (100 if percent else 1)
            digits = len(right.partition(".")[2])
            assert by_hand(value, digits) == Decimal(right.translate(PLAIN)), problem.solution
            found += 1
    assert found or name == "accuracy"


@pytest.mark.parametrize("name", ["STOPs", "label_ceiling", "plain_average", "weighted_average"])
def test_a_printed_average_is_still_right_from_whole_percentages(name):
    averages = [
        (problem, average)
        for problem in exercises(name)
        for average in re.findall(r"\([^()]*%\) / [\d,]*\d", problem.solution)
    ]
    assert averages
    for problem, average in averages:
        whole = re.sub(r"([\d.]+)%", lambda term: str(by_hand(float(term[1]), 0)), average)
        typed = f"{by_hand(eval(whole.translate(PLAIN)), 1)}%"
        assert "right" in [judge(typed, blank.key())[0] for blank in problem.blanks], problem


def scikit_learn_scores(problem):
    counts = numbers(problem)
    actual, predicted = np.indices(counts.shape).reshape(2, -1).repeat(counts.ravel(), axis=1)
    labels = [row[0].removeprefix("actual ") for row in problem.table.rows[1:]]
    named = re.search("“(.+?)”", problem.question)
    own = labels.index(named[1]) if named else 0
    precision, recall, _, sizes = metrics.precision_recall_fscore_support(
        actual, predicted, zero_division=np.nan
    )
    specificity = np.mean(predicted[actual != own] != own)
    return {
        "accuracy": ([np.mean(actual == predicted)], None),
        "baseline": ([sizes.max() / sizes.sum()], None),
        "recall": ([recall[own]], None),
        "precision": ([precision[own]], None),
        "specificity": ([specificity], None),
        "one_against_the_rest": ([specificity], None),
        "plain_average": (precision, None),
        "weighted_average": (precision, sizes),
        "balanced_accuracy": (recall, None),
    }


@pytest.mark.parametrize("name", scikit_learn_scores(POOL["accuracy"][0]))
def test_matrix_problems_agree_with_scikit_learn_however_the_working_is_rounded(name):
    for problem in problems(name):
        (blank,), (shares, weights) = problem.blanks, scikit_learn_scores(problem)[name]
        assert blank.answer == pytest.approx(np.average(shares, weights=weights), nan_ok=True)
        if len(shares) > 1:
            for digits in product([2, 3], repeat=len(shares)):
                rounded = [float(by_hand(*pair)) for pair in zip(shares, digits, strict=True)]
                typed = as_instructed(np.average(rounded, weights=weights), "share")
                assert judge(typed, blank.key())[0] == "right", (problem, typed)


def test_the_froc_problems_agree_with_the_curve():
    for name, column in [
        ("patients_found", "sensitivity"),
        ("false_alarms", "false_alarms_per_image"),
    ]:
        for problem in problems(name):
            score, patient, truth = np.array(problem.table.rows[1:]).T
            curve = froc_curve(
                actual=truth == "malignant", score=score.astype(int), patient=patient
            )
            threshold = int(re.search(r"scores (\d+)", problem.question)[1])
            expected = curve.set_index("threshold").loc[threshold, column]
            assert problem.blanks[0].answer == pytest.approx(expected)


def test_the_picture_gives_the_vote_that_scikit_learn_does():
    for problem in problems("neighbours_vote")[:60]:
        points, shapes = [], []
        for mark in list(ElementTree.fromstring(problem.figure))[2:]:
            path = mark.get("d", "")
            points.append(re.findall(r"\d+", path)[:2] or [mark.get("cx"), mark.get("cy")])
            shapes.append("Square" if "v" in path else "Triangle" if path else "Circle")
        k = int(re.search(r"k = (\d+)", problem.question)[1])
        votes = [
            KNeighborsClassifier(n).fit(np.array(points, float), shapes).predict([[140, 140]])[0]
            for n in (k, 1, len(shapes))
        ]
        replies = {choice.text: choice for choice in problem.choices}
        assert replies[votes[0]].right
        assert "single nearest case" in replies[votes[1]].reply
        assert "commonest" in replies[votes[2]].reply


@pytest.mark.parametrize("name", CHOICE)
def test_the_right_choice_cannot_be_spotted(name):
    guesses = Counter()
    for problem in problems(name):
        choices = problem.choices
        assert sum(choice.right for choice in choices) == 1
        assert len({c.text for c in choices}) == len({c.reply for c in choices}) == len(choices)
        by_length = sorted(choices, key=lambda choice: len(choice.text))
        guesses.update(f"place {n}" for n, choice in enumerate(choices) if choice.right)
        guesses.update(f"length {n}" for n, choice in enumerate(by_length) if choice.right)
    chance = 1 / len(choices)
    assert max(guesses.values()) / len(problems(name)) < chance + 0.2, guesses
