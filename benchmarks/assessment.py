"""Deal and mark a large class, and export a quiz beside text2qti."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from benchmarks.timing import best_time
from helpers.exercises.practice import SKILLS
from tools.homework import handins
from tools.homework.dealing import deal
from tools.homework.keys import load_keys
from tools.homework.marking import mark
from tools.problems import secret_generator
from tools.quizzes import canvas
from tools.quizzes.questions import bank

STUDENTS, VARIANTS = 600, 500


def rows() -> Iterator[list[str]]:
    yield ["task", "seconds"]
    with TemporaryDirectory() as name:
        for task, seconds in [*_homework(Path(name)), *_quiz(Path(name))]:
            yield [task, f"{seconds:.2f}"]


def _homework(folder: Path) -> Iterator[tuple[str, float]]:
    roster, inbox = folder / "class.csv", folder / "handed in"
    roster.write_text("\n".join(["id", *map(str, range(STUDENTS))]), encoding="utf-8")
    seconds, _ = best_time(lambda: deal(roster, folder), repeats=1)
    keys = load_keys(folder / "keys")
    yield f"Deal {STUDENTS} sheets of {len(keys[0].problems)} problems", seconds
    inbox.mkdir()
    for key, other in zip(keys, [*keys[1:], keys[0]], strict=True):
        answered = [*key.problems[:-5], *other.problems[-5:]]  # the last five are copied, so wrong
        entries = [{"answer": problem.answer, "working": ""} for problem in answered]
        fields = {"format": handins.FORMAT, "version": handins.VERSION, "saved": ""}
        text = json.dumps({**fields, "sheet": key.sheet, "entries": entries})
        (inbox / key.file).write_text(text, encoding="utf-8")
    yield "Mark them", best_time(lambda: mark(folder, [inbox]), repeats=1)[0]


def _quiz(folder: Path) -> Iterator[tuple[str, float]]:
    skill = SKILLS["prevalence"]
    questions = bank(skill, VARIANTS, secret_generator())
    source = "".join(
        f"1. {each.text}\n... {each.solution}\n= {list(each.accepted[0])}\n\n" for each in questions
    )
    ours, _ = best_time(lambda: canvas.write({skill: questions}, folder / "ours.zip"))
    peer, _ = best_time(lambda: QTI(Quiz(source, config=Config())).save(folder / "peer.zip"))
    yield f"Write {VARIANTS} numeric questions for Canvas", ours
    yield "The same questions from text, by text2qti", peer
