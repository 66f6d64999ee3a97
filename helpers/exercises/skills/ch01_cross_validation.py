"""The skills of chapter 1."""

import math

import numpy as np
from numpy.random import Generator

from helpers.exercises.bank import skill
from helpers.exercises.model import Blank, Choice, Exercise
from helpers.exercises.skills.matrices import THREE_CLASSES, TWO_CLASSES, between, pick
from helpers.tables import Table

PAGE = "01_cross_validation.ipynb"
MARKS = {
    "circle": '<circle cx="{x}" cy="{y}" r="6" fill="#3d93c9"/>',
    "square": '<path d="M{x} {y}m-5.5-5.5h11v11h-11z" fill="#d55e00"/>',
    "triangle": '<path d="M{x} {y}m0-8 7 12h-14z" fill="#009e73"/>',
}


@skill("A vote of the neighbours", f"{PAGE}#let-the-neighbours-vote")
def neighbours_vote(rng: Generator) -> Exercise | None:
    k = pick(rng, [3, 5, 7])
    winner, nearest, commonest = (list(MARKS)[n] for n in rng.permutation(3))
    others = [winner] * (k // 2 + 1) + [pick(rng, [nearest, commonest]) for _ in range(k // 2 - 1)]
    voters = [nearest, *map(str, rng.permutation(others))]
    shapes = voters + list(map(str, rng.permutation([commonest] * 8 + [nearest] * 2 + [winner])))
    # Clear gaps follow the nearest case and the last voter, so that no ruler is needed.
    reach = np.r_[22, np.linspace(42, 66, k - 1), rng.uniform(94, 130, len(shapes) - k)]
    turns = np.r_[rng.permutation(k) / k, np.linspace(0, 1, len(shapes) - k, endpoint=False)]
    angle = 2 * np.pi * (turns + rng.random() + rng.uniform(0, 0.04, len(shapes)))
    points = (140 + reach * [np.cos(angle), np.sin(angle)]).round().astype(int).T.tolist()
    replies = {
        winner: f"It has {voters.count(winner)} of the {k} votes.",
        nearest: f"That is the class of the single nearest case. With k = {k}, others vote too.",
        commonest: "That is the commonest class in the picture. Only the nearest cases vote.",
    }
    if rng.random() < 0.3:  # or else the nearest case could always be ruled out
        replies[winner] = f"That wins among the {k} nearest. With k = 1 there is only one voter."
        replies[nearest] = "The single nearest case decides, whatever lies beyond it."
        k, winner = 1, nearest
    votes = ", ".join(f"{shape} {voters[:k].count(shape)}" for shape in MARKS)
    return Exercise(
        question=f"""Each shape is a hypothetical training case, and shows its class. Which class
        does k-NN with k = {k} give to the new case, marked by the cross?""",
        figure=_scatter(shapes, points),
        choices=[Choice(shape.capitalize(), replies[shape], shape == winner) for shape in MARKS],
        hint=f"Count outwards from the cross, and stop at {k}. The rings will help.",
        solution=f"With k = {k}, the votes are: {votes}. So the new case is called a {winner}.",
    )


def _scatter(shapes: list[str], points: list[list[int]]) -> str:
    placed = sorted(zip(points, shapes, strict=True))
    told = ", ".join(f"{shape} {math.dist(xy, (140, 140)) / 10:.1f}" for xy, shape in placed)
    rings = "".join(f'<circle cx="140" cy="140" r="{r}"/>' for r in (30, 55, 80, 105, 130))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 280 280" width="280" height="280" '
        f'role="img" aria-label="Cases and their distances from the cross: {told}">'
        f'<g fill="none" stroke="#888" stroke-opacity=".4">{rings}</g>'
        '<path d="M134 134l12 12m0-12-12 12" stroke="currentColor" stroke-width="3"/>'
        f"{''.join(MARKS[shape].format(x=x, y=y) for (x, y), shape in placed)}</svg>"
    )


@skill("The distance between two cases", f"{PAGE}#let-the-neighbours-vote")
def distance(rng: Generator) -> Exercise | None:
    first = rng.integers([60, 40, 20], [90, 50, 30])
    gaps = rng.integers(1, 10, 3) * rng.choice([-1, 1], 3)
    total = int(gaps @ gaps)
    mistakes = [
        (total, "That is the sum of the squares. Take its root."),
        (abs(gaps).sum(), "That adds the differences. Square them, add, and take the root."),
        (math.hypot(*gaps[:2]), "That leaves out the depth. Every feature counts."),
    ]
    rows = [["new tuber", *map(str, first)], ["known tuber", *map(str, first + gaps)]]
    return Exercise(
        question="""k-NN compares two hypothetical tubers by three features, all in millimetres.
        With no rescaling, what straight-line distance does it find between them?""",
        table=Table([["", "length", "width", "depth"], *rows]),
        blanks=[Blank("Distance", math.sqrt(total), mistakes, "number")],
        hint="Square the difference in each feature, add the squares, and take the root.",
        solution=f"""The squared differences add up to {" + ".join(map(str, gaps**2))} = {total},
        whose root is {math.sqrt(total):.3f}.""",
    )


@skill("Fold sizes", f"{PAGE}#give-every-flower-a-turn")
def fold_sizes(rng: Generator) -> Exercise:
    cases, f = pick(rng, TWO_CLASSES + THREE_CLASSES).cases, pick(rng, [3, 4, 5, 6, 8, 10])
    held = between(rng, 12, 400)
    n = held * f
    mistakes = [
        (held, "That is the fold held out. The classifier learns from all the others."),
        (n, "That is all of them. One fold must stay hidden in each round."),
        (n - f, "That holds out f cases. Each round holds out one of f equal folds."),
        (n * (f - 1), "That adds up all the rounds. Each round starts afresh."),
    ]
    return Exercise(
        question=f"""A hypothetical study cross validates a classifier on {n:,} {cases}, with
        f = {f} folds. How many {cases} does it learn from in each round?""",
        blanks=[Blank("Training cases", n - held, mistakes, "count")],
        hint="First work out the size of one fold.",
        solution=f"""One fold holds {n:,}/{f} = {held}. It is hidden, which leaves
        {n:,} − {held} = {n - held:,}.""",
    )
