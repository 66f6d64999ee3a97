"""Measure the prose check: python -m tools.prose.mutation [--missed].

Each digit of each checked figure in the notebooks is changed in turn to every other digit.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from tools.notebooks import NOTEBOOKS
from tools.prose import claims
from tools.prose.figures import figures


def mutants(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each single-digit change to a figure, and whether it moves the last digit by one."""
    places = [place for place, character in enumerate(text) if character.isdigit()]
    last = max(place for place in places if " of" not in text[:place])  # the 6 of "6 of 21"
    for place in places:
        for digit in set(range(10)) - {int(text[place])}:
            mutant = f"{text[:place]}{digit}{text[place + 1 :]}"
            if not re.search(r"(?<![\d.,])0[\d,]", mutant):  # nobody writes 05
                yield mutant, place == last and abs(digit - int(text[place])) == 1


def trial(paths: Iterable[Path]) -> pd.DataFrame:
    """Return a row for each change to a figure that holds, saying whether the check catches it."""
    rows = [
        {
            "file": path.name,
            "kind": claim.figure.kind,
            "figure": claim.figure.text,
            "mutant": text,
            "off by one": is_slip,
            "caught": not replace(claim, figure=figures(text)[0]).sources(),
            "sentence": claim.sentence,
        }
        for path in paths
        for claim in claims(path)
        if claim.sources()
        for text, is_slip in mutants(claim.figure.text)
    ]
    return pd.DataFrame(rows)


def main() -> None:
    changes = trial(NOTEBOOKS)
    if "--missed" in sys.argv[1:]:
        for change in changes[~changes["caught"]].itertuples():
            print(f"{change.file}: {change.figure} to {change.mutant}: {change.sentence}")
    print(f"{'':14}{'any one digit':>24}{'last digit off by one':>24}")
    for kind, group in [*changes.groupby("kind"), ("all", changes)]:
        columns = group["caught"], group["caught"][group["off by one"]]
        shares = (f"{c.sum():,} of {len(c):,}, {c.mean():.1%}" for c in columns)
        print(f"{kind:14}{''.join(share.rjust(24) for share in shares)}")


if __name__ == "__main__":
    main()
