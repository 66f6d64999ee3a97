"""Find the hand-ins among whatever was uploaded. Files are known by their contents, not names."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from tools.homework.keys import Key

FORMAT, VERSION = "judging-classifiers-homework", 1  # as sheet.js writes them
_LARGEST = 5_000_000  # bytes of a file that are read, unless it is a zip
_DEEPEST = 3  # zips inside zips
_LITTER = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")


@dataclass
class HandIn:
    """A student's answers and working, and when they saved them."""

    path: str
    sheet: str
    saved: str
    entries: list[tuple[str, str]]


@dataclass
class Unmarked:
    """A file that is damaged, foreign or repeated, and why."""

    path: str
    kind: str
    reason: str
    student: str | None = None  # if the file bears the tag of their sheet


def collect(sources: list[Path], keys: list[Key]) -> Iterator[HandIn | Unmarked]:
    """Yield something for every file in these folders and zips."""
    by_sheet = {key.sheet: key for key in keys}
    for source in sources:
        if not source.exists():
            raise FileNotFoundError(f"There is no folder or file {source}.")
        for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
            if path.is_file():
                yield from _open(path.as_posix(), partial(io.FileIO, path), by_sheet)


def _open(
    path: str, opener: Callable[[], IO[bytes]], keys: dict[str, Key], depth: int = 0
) -> Iterator[HandIn | Unmarked]:
    if _LITTER.search(path):
        return
    try:
        with opener() as file:
            start = file.read(_LARGEST)
            if not start.startswith(b"PK") or depth > _DEEPEST:
                yield _attribute(_parse(path, start, keys), start, keys)
                return
            archive = zipfile.ZipFile(file)
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                yield Unmarked(path, "foreign", "a document, not the file that a sheet saves")
                return
            for member in archive.infolist():
                if not member.is_dir():
                    inner = f"{path}/{member.filename}"
                    yield from _open(inner, partial(archive.open, member), keys, depth + 1)
    except Exception as error:  # each way of compressing a file fails with its own error
        yield Unmarked(path, "damaged", f"it cannot be opened ({error})")


def _attribute(found: HandIn | Unmarked, raw: bytes, keys: dict[str, Key]) -> HandIn | Unmarked:
    """Say whose an unusable file is, so that they are not taken to have handed in nothing."""
    if isinstance(found, Unmarked):
        tags = (tag.decode() for tag in re.findall(rb"[0-9a-f]{24}", raw))
        found.student = next((keys[tag].student for tag in tags if tag in keys), None)
    return found


def _parse(path: str, raw: bytes, keys: dict[str, Key]) -> HandIn | Unmarked:
    if b'data-sheet="' in raw:
        return Unmarked(path, "foreign", "the sheet itself, not the file that it saves")
    try:
        fields = json.loads(raw)
    except (ValueError, RecursionError):
        if FORMAT.encode() in raw[:200] or not raw:
            return Unmarked(path, "damaged", "it is empty, cut short or altered")
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        return Unmarked(path, "foreign", "not a file that a sheet saves")
    if fields.get("version") != VERSION:
        return Unmarked(path, "foreign", "saved by another version of the sheet")
    sheet, saved, entries = (fields.get(name) for name in ("sheet", "saved", "entries"))
    if not isinstance(sheet, str) or sheet not in keys:
        return Unmarked(path, "foreign", "it answers a sheet that was not dealt into this folder")
    match entries:
        case list() if len(entries) == len(keys[sheet].problems) and isinstance(saved, str):
            pairs = [(e.get("answer"), e.get("working")) for e in entries if isinstance(e, dict)]
            texts = [(a, b) for a, b in pairs if isinstance(a, str) and isinstance(b, str)]
            if len(texts) == len(entries):
                return HandIn(path, sheet, saved, texts)
    return Unmarked(path, "damaged", "its answers have been altered")
