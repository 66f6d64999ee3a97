"""The STOP questions of chapter 1."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any

from helpers import datasets
from helpers.exercises.bank import exercise
from helpers.exercises.coding import Case, cases_for, source
from helpers.exercises.model import Blank, Exercise


@exercise
def single_split() -> Exercise:
    return Exercise(
        question="""We hid some flowers, trained on the rest, and got a score. What is wrong with
        stopping here, and reporting the score of this single validation set?""",
        hint="Who chose which flowers to hide? What would another choice have given?",
        solution="""The choice of hidden flowers was arbitrary. A few hard ones more or less would
        move the score, and with so small a set each flower counts for a lot. Most flowers were
        never tested at all. Hiding more would steady the score, but leave less to learn from.""",
        points=[
            "another split could give another score?",
            "a small validation set makes the score noisy?",
            "most of the flowers are never tested?",
        ],
    )


@exercise
def fold_sizes() -> Exercise:
    n, f = len(datasets.load_iris().target), 10
    held = n // f
    return Exercise(
        question=f"""We cross validate on {n} flowers with f = {f} folds. How many flowers does the
        classifier learn from in each round? After all the rounds, how many predictions have we
        collected?""",
        blanks=[
            Blank(
                "Training flowers",
                n - held,
                [
                    (held, "That is the fold we hold out. The classifier learns from the others."),
                    (n, "One fold must stay hidden in each round."),
                ],
                "count",
            ),
            Blank(
                "Predictions",
                n,
                [
                    (held, "That is one round's worth. There is a round for each fold."),
                    (n * f, "A round predicts only the fold that it holds out."),
                    (f, "That is the number of rounds. Each predicts a whole fold."),
                ],
                "count",
            ),
        ],
        hint="First work out the size of one fold.",
        solution=f"""A fold holds {n}/{f} = {held} flowers, so each round learns from the other
        {n - held}. Every flower is held out exactly once, which gives {n} predictions.""",
    )


def deal_folds(n: int, f: int) -> list[list[int]]:
    return [list(range(start, n, f)) for start in range(f)]


@exercise
def write_folds() -> Exercise:
    return Exercise(
        question="""In the notebook, finish `deal_folds(n, f)` below. It shares out the row numbers
        from 0 to n − 1 among f folds, as evenly as it can, and returns a list of f lists.""",
        hint="Deal them like cards. `range(start, n, f)` takes every f-th row from `start` on.",
        solution="""Dealing like cards also spreads sorted species evenly over the folds. Real
        splitters can shuffle first, in case the order of the rows hides a pattern.""",
        code=source(deal_folds),
    )


@cases_for(deal_folds)
def _fold_cases() -> Iterator[Case]:
    def fault(n: int, f: int, folds: Any) -> str:
        sizes = [len(fold) for fold in folds]
        dealt = Counter(row for fold in folds for row in fold)
        if len(sizes) != f:
            return f"Expected {f} folds, not {len(sizes)}."
        for row in [*range(n), *dealt]:
            if row not in range(n):
                return f"There is no row {row}."
            if dealt[row] != 1:
                return f"Row {row} is dealt {dealt[row]} times. Each row belongs in one fold."
        return "Fold sizes should differ by one at most." if max(sizes) - min(sizes) > 1 else ""

    for n, f in [(6, 3), (7, 3), (11, 4), (5, 5)]:
        yield {"n": n, "f": f}, partial(fault, n, f)
