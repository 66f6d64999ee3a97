"""The practice page's deck of problems."""

import json
from collections.abc import Callable

from helpers.exercises import boxes
from helpers.exercises.practice import SKILLS, pool
from helpers.web import assets


class Deck:
    """Problems shown one at a time, chosen by how each skill stands."""

    def __repr__(self) -> str:
        return "A deck of practice problems"

    def _repr_html_(self) -> str:
        still = "<p>Practice needs JavaScript. In a notebook, run this cell.</p>"
        scripts = [*assets.EXERCISE, "lab.js", *assets.PRACTICE]
        return assets.assemble(f'<div data-deck="">{still}</div>', *scripts, data=pool_script())


def practise() -> Deck:
    """Return the practice problems as a deck that remembers answers and brings misses back."""
    return Deck()


def pool_script(address: Callable[[str], str] = str) -> str:
    """Write the skills and their problems as JavaScript.

    `address` rewrites each skill's link. A skill that it gives no address is left out.
    """
    skills = [
        {
            "name": name,
            "title": SKILLS[name].title,
            "chapter": SKILLS[name].chapter,
            "link": link,
            "problems": {boxes.version(card): boxes.html(card) for card in problems},
        }
        for name, problems in sorted(pool().items(), key=lambda item: SKILLS[item[0]].chapter)
        if (link := address(SKILLS[name].link))
    ]
    return "window.jcSkills = {};".format(json.dumps(skills).replace("</", "<\\/"))
