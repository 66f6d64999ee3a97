"""A student's key: all that is needed to write their sheet and to mark it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

VERSION = 1


@dataclass
class Problem:
    """One problem as it was dealt. `key` is what judge.js needs."""

    skill: str
    title: str
    chapter: int
    question: str  # HTML
    label: str
    instruction: str
    answer: str
    solution: str
    key: dict[str, Any]


@dataclass
class Key:
    """A student's problems. `sheet` is a random tag, which their hand-in carries back."""

    student: str
    name: str
    place: int  # in the class list
    file: str
    sheet: str
    title: str
    problems: list[Problem]

    @property
    def who(self) -> str:
        return f"{self.student} ({self.name})" if self.name else self.student

    def save(self, folder: Path) -> None:
        with (folder / f"{self.file}.json").open("x", encoding="utf-8") as file:
            file.write(json.dumps({"version": VERSION, **vars(self)}, default=vars))


def load_keys(folder: Path) -> list[Key]:
    """Return the keys in a folder, in the order of the class list."""
    keys = []
    for path in folder.glob("[!.]*.json"):
        try:
            fields = json.loads(path.read_bytes())
            if fields.pop("version") != VERSION:
                raise ValueError("another version of this tool wrote it")
            keys.append(Key(**fields | {"problems": [Problem(**p) for p in fields["problems"]]}))
        except (ValueError, TypeError, KeyError) as error:
            raise ValueError(f"The key {path} cannot be read: {error}.") from None
    return sorted(keys, key=lambda key: key.place)
