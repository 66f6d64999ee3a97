"""The practice page's deck of problems."""

import json

from helpers.exercises import boxes
from helpers.exercises.practice import pool
from helpers.web import assets


class Deck:
    """Problems shown one at a time, with a button that deals another."""

    def __repr__(self) -> str:
        return "A deck of practice problems"

    def _repr_html_(self) -> str:
        deck = '<div data-deck=""><p>Practice needs JavaScript. In a notebook, run this cell.</p></div>'
        return assets.assemble(deck, "judge.js", "exercise.js", data=pool_script())


def practise() -> Deck:
    """Return the practice pool as a deck that deals its problems in random order."""
    return Deck()


def pool_script() -> str:
    """Write the practice pool as JavaScript."""
    problems = pool()
    if isinstance(problems, dict):
        problems = [problem for dealt in problems.values() for problem in dealt]
    cards = json.dumps([boxes.html(card, f"Problem {n}") for n, card in enumerate(problems, 1)])
    return "window.jcPool = {};".format(cards.replace("</", "<\\/"))
