"""A student's marks. An answer earns its point exactly when practice would call it right."""

from dataclasses import dataclass

from tools.homework.keys import Key, Problem
from tools.judge import judge


@dataclass
class Mark:
    """One answer. The verdict is right, close, wrong, unread or blank."""

    problem: Problem
    typed: str
    working: str
    verdict: str
    reply: str  # what went wrong, if that is known


@dataclass
class Result:
    """A student's marks, which are none if nothing was handed in."""

    key: Key
    marks: list[Mark]
    status: str = "marked"

    @property
    def points(self) -> int:
        return sum(mark.verdict == "right" for mark in self.marks)


def score(key: Key, entries: list[tuple[str, str]]) -> Result:
    """Mark a student's answers, each with its working."""
    marks = []
    for problem, (typed, working) in zip(key.problems, entries, strict=True):
        verdict, reply = judge(typed, problem.key) if typed.strip() else ("blank", "")
        # Practice invites another try. Homework keeps only the diagnosis.
        diagnosis = reply.removeprefix("✗ Not yet. ").removesuffix("Try again, or open the hint.")
        marks.append(Mark(problem, typed, working, verdict, diagnosis * (verdict == "wrong")))
    return Result(key, marks)
