"""Typed answers, as judge.js reads and marks them."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import ConfusionMatrix
from helpers.exercises import metric_blanks, stop
from helpers.exercises.model import Blank
from tools.judge import judge

# For a STOP's blank: each verdict, or words of the reply, and the answers that get it, split by |.
ANSWERS = {
    ("clown_accuracy", 0): {
        "right": """84.3|84.3%|84,3 %|0.843| ,843 |84.35|84.34|84|0.84|291/345|291 of 345|84.3.
            |291/345 = 84.3%|291/345=0.843=84.3%|84.3% (291/345)|291/345 (84.3%)|291 ÷ 345 ≈ 0.84
            |291/(291+21+33)|1 - 54/345|291/345 × 100|291/345 x 100% = 84.3%|about 84.3 per cent
            |The accuracy is 84.3%.|accuracy: 84.3|accuracy - 84.3%|TP/N = 84.3%|“84.3%”|**84.3**
            |84·3|\uff18\uff14.\uff13%|%84,3|84.3% of 345 cells|291 cells out of 345
            |8.43e-1|291/345, 84.3%|[84.3]|84.347...|~84.3!
            |0.843 or 84.3%|approx. 84.3|84.3 (to 1 d.p.)|\u200b84.3\u00a0%|291 divided by 345
            |84.3% to one decimal place|84.3 1dp|0.843 to 3 s.f.|np.float64(0.8434782608695652)
            |84.3% because 291 are granulocytes""",
        "wrong": "84.9|8.43|84.4|84.2|84.32|0.843%|-84.3|290/345|1|80.0%|undefined|290/345 = 84.1",
        "unread": """most|84.3.1|1/0|%|<b>&|84 3|not 84.3|less than 84.3|<84.3|80-90%)
            |84.3 ± 5|84.3k|84.3 or 50|50 or 84.3|50, 84.3|290/345 = 84.3%|291/345 = 48.3%
            |(291/345|constructor|eighty-four|isn't 84.3|84.3% (or 50%)|84.3% of 50%|double 84.3""",
        "close": "0.8",
        "Check your rounding": "84.4|85",
        "an equal say": "33.3|1/3|a third",
    },
    ("always_no_accuracy", 0): {
        "right": "98.76|98.8|199,000/201,500|199 000 / 201 500|199.000/201.500|199'000/201'500",
        "sham's accuracy": "99.26|99.3",
    },
    ("always_no_accuracy", 1): {"close": "99", "right": "99.26|about 99.3%"},
    ("always_no_metrics", 0): {"right": "0|0%|zero|0/1500|0/1,500 = 0", "wrong": "0.4|undefined"},
    ("always_no_metrics", 1): {"right": "1|100|1.0|100%.", "wrong": "1%|99.3"},
    ("always_no_metrics", 2): {
        "right": """undefined|Undefined.|“undefined”|"undefined"|'undefined'|NaN|0/0|0/(0+0)|n/a
            |0/0 = undefined|undefined (0/0)|0/0, so undefined|not defined|float("nan")
            |division by zero|It is undefined because there are no positives|undefinded
            |can't divide by zero|cannot be calculated|undefined as TP + FP = 0""",
        "What is 0/0": "0|100%",
        "unread": "0 or undefined|not undefined|0/0 = 0|0/1500 = undefined",
    },
    ("virginica_specificity", 0): {
        "a slip": "94%",
        "That is the recall": "92",
        "rows as columns": "97/101",
    },
    ("other_species", 4): {"leaves out “setosa”": "92|46/50", "That is the precision": "92.2"},
    ("other_species", 8): {
        "right": "95.3|95.37|95.4|95|(100 + 92.2 + 93.9) / 3|(100% + 92% + 94%)/3 = 95.3%|286/3",
        "wrong": "95.5|95.1|96",
    },
    ("two_averages", 0): {"right": "59.4|59.7", "That is the weighted average": "88.0"},
    ("monocyte_metrics", 0): {
        "right": "28.5|28.6|29|2/7|two sevenths",
        "close": "28|0.3",
        "That is the precision": "35.3|6/17",
    },
    ("fold_sizes", 0): {
        "right": """135|135.0|135 flowers.|150 - 15 = 135|9 × 15|135 of 150|135 (9 folds of 15)
            |150 × 90%|90% of 150|9/10 of 150|150 × 0.899 = 135""",
        "unread": "135%|13O|1OO|150 × 0.8 = 135",
        "wrong": "135.4|13.5|134",
        "hold out": "15|fifteen",
    },
    ("break_even", 0): {
        "right": """p > 0.2|p ≥ 20%|p>=.2|0.2 < p|1 in 5|one in five|a fifth|over 20%
            |20% or more|⅕|1-in-5|P(monocyte) > 0.2""",
        "unread": "p < 0.2|0.2 > p|below 20%|at most 20%|1:4|p <= 0.2|lower than 20%",
        "one cost by the other": "1 in 4",
    },
    ("five_patients_froc", 0): {
        "right": "2 of 3 patients|two of the three|2 patients out of 3|two-thirds|⅔|66⅔%|66.6|67%",
        "wrong": "2 of 5 patients",
        "close": "66|2/3 = 0.66",
    },
    ("five_patients_froc", 1): {
        "right": """0.1|2/20|0,10|0.1 false alarms per image|0.1 FP/image|1 per 10 images
            |2 false alarms in 20 images|2/(5*4)""",
        "wrong": "0|0.14",
        "per patient": "0.4",
    },
    ("copies_on_both_sides", 0): {"right": "1 - 0.5^4|1 − (1/2)⁴|1-0.5**4|15/16|93.7|93.8"},
}


@cache
def key(name, number):
    return stop(name).blanks[number].key()


@pytest.mark.parametrize(("name", "number"), ANSWERS)
def test_typed_answers(name, number):
    surprises = {}
    for expected, texts in ANSWERS[name, number].items():
        for text in texts.split("|"):
            verdict, reply = judge(text.rstrip("\n ") or text, key(name, number))
            if expected != verdict and not (verdict == "wrong" and expected in reply):
                surprises[text] = (expected, verdict, reply)
    assert surprises == {}


@pytest.mark.parametrize(
    ("blank", "right", "wrong"),
    [
        (Blank("", 1500, unit="count"), "1,500|1.500|1 500|£1500|1,500.00", "150|1.5"),
        (
            Blank("", -4 / 3, unit="number"),
            "-1.333|−1,33|minus 1.333|(80-92)/9|-1.3333|\u20111.333",
            "1.333|-1",
        ),
        (Blank("", 50**0.5, unit="number"), "7.071|7.07 mm|√50|sqrt(9+16+25)", "7|7.08|50"),
        (Blank("", -19 / 17, unit="number"), "-1.118|-1.117", "-1.119|-1.116|1.117"),
        (Blank("", 3115 / 7300), "0.062/0.146 = 42.7%", "0.062/0.146 = 42.5%"),
        (Blank("", 0.008), "0.8|0.8%|0.008|8 in 1,000", "8|80%"),
    ],
)
def test_large_negative_and_small_numbers(blank, right, wrong):
    assert {judge(text, blank.key())[0] for text in right.split("|")} == {"right"}
    assert {judge(text, blank.key())[0] for text in wrong.split("|")} == {"wrong"}


def test_accuracy_given_for_balanced_accuracy_is_called_accuracy():
    blank = metric_blanks.average(ConfusionMatrix([[5, 5], [10, 80]]), "recall", weighted=False)
    assert "That is the accuracy." in judge("85", blank.key())[1]


@given(st.text("0123456789.,%/()^-+=e ofx√é\0\ud800😀", max_size=12) | st.just("(" * 5000))
def test_any_text_gets_a_verdict(text):
    assert judge(text, key("clown_accuracy", 0))[0] in {"right", "close", "wrong", "unread"}
