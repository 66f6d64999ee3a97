"""Keep a student's folder of notebooks up to date, without ever losing their work.

Each copy records two fingerprints in its metadata: that of the chapter it was made from, and its
own at that moment. The first tells whether it is out of date, the second whether it was edited.
"""

import hashlib
import itertools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode, ValidationError
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_markdown_cell

from tools.notebooks import NOTEBOOKS, read, write
from tools.student_copy import student_copy

RECORD = "judging_classifiers"

# The fingerprints of release 1.0's chapters, whose copies carry no record.
RELEASE_1 = {
    "2e19e5b42d124580",
    "74b3e964c0d44716",
    "daf8f6dbb3265d6e",
    "b61a8270e22d613e",
    "e1b27472bb8bbe49",
    "64adacc794f9f045",
    "aeb727d7f67b34ad",
    "920beeaaadf642ee",
    "c5c9e8dab4df6e23",
    "9f0e772c06939ad5",
    "457a5d0515ba677d",
    "22ad0e38acc18e38",
    "bb46ef61687d9567",
    "b1edccaa33edda0e",
    "9d88f2bffa7def57",
}


def fingerprint(notebook: NotebookNode) -> str:
    """Digest what a person puts into a notebook. Opening, running and saving it change nothing."""
    written = [
        [
            cell.cell_type,
            cell.source.strip(),
            cell.get("attachments") or None,
            cell.metadata.get("tags") or None,
            cell.metadata.get("slideshow", {}).get("slide_type") or None,
        ]
        for cell in notebook.cells
        if cell.source.strip()  # running the last cell adds an empty one
    ]
    return hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:16]


def update_copies(folder: Path, chapters: Sequence[Path] = NOTEBOOKS) -> list[str]:
    """Give a folder a current copy of each chapter, and return what its owner should be told."""
    folder.mkdir(parents=True, exist_ok=True)
    return [news for chapter in chapters for news in _update(folder / chapter.name, chapter)]


def _update(own: Path, chapter: Path) -> Iterator[str]:
    fresh = student_copy(chapter)
    current = fingerprint(fresh)

    copies = {}
    for path in sorted([*own.parent.glob(own.name), *own.parent.glob(f"{own.stem}_new*.ipynb")]):
        if path.stem.removeprefix(own.stem).rstrip("0123456789") not in ("", "_new"):
            continue  # the student named this one
        try:
            copies[path] = read(path)
        except (ValueError, AttributeError, ValidationError):
            aside = path.rename(_unused(path.with_name(f"{path.stem}_damaged.txt")))
            yield f"{path.name} could not be read. What it held is now in {aside.name}."
    untouched = [path for path, copy in copies.items() if _is_untouched(copy)]
    up_to_date = [path for path, copy in copies.items() if _record(copy).get("chapter") == current]

    if own not in copies or own in untouched:
        newest = own
    else:
        newest = [*up_to_date, *untouched, _unused(own.with_stem(f"{own.stem}_new"))][0]

    if newest not in up_to_date:
        if newest != own:
            note = (
                f"> **This is the new version of the chapter.** You had changed"
                f" [your copy]({own.name}), so that one is kept as you left it."
            )
            fresh.cells.insert(0, new_markdown_cell(note, id="new-version"))
        fresh.metadata[RECORD] = {"version": 1, "chapter": current, "copy": fingerprint(fresh)}
        write(fresh, newest)
        with NotebookNotary() as notary:
            notary.sign(read(newest))
        if newest == own and own in copies:
            yield f"{own.name} is brought up to date."
    if newest != own and (newest in untouched or newest not in copies):
        yield f"{own.name} holds your changes, and is kept. The new version is {newest.name}."
    for path in set(untouched) - {newest}:
        path.unlink()


def _record(copy: NotebookNode) -> dict[str, str]:
    return copy.metadata.get(RECORD, {})


def _is_untouched(copy: NotebookNode) -> bool:
    return fingerprint(copy) in {_record(copy).get("copy"), *RELEASE_1}


def _unused(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not name.exists())
