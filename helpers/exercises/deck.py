"""The practice page's deck of problems."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from helpers.exercises import boxes
from helpers.exercises.model import Exercise
from helpers.exercises.practice import pool
from helpers.web import assets


@dataclass(repr=False)
class Deck:
    """Problems shown one at a time, with a button that deals another."""

    problems: Sequence[Exercise]

    def __repr__(self) -> str:
        return f"A deck of {len(self.problems)} practice problems"

    def _repr_html_(self) -> str:
        cards = [boxes.html(card, f"Problem {n}") for n, card in enumerate(self.problems, 1)]
        deck = f'<div data-deck="{escape(json.dumps(cards))}">{cards[0]}</div>'
        return assets.assemble(deck, "judge.js", "exercise.js")


def practise() -> Deck:
    """Return the practice pool as a deck that deals its problems in random order."""
    return Deck(pool())
