"""Deal the sheets. Dealing again adds what is missing, and changes nothing that exists."""

import secrets
from itertools import cycle, islice, zip_longest
from pathlib import Path

from helpers.exercises.model import Exercise
from helpers.exercises.practice import SKILLS, Skill
from tools import problems as source
from tools.homework import pages
from tools.homework.keys import Key, Problem, load_keys
from tools.homework.roster import file_name, read_roster

USUAL_LENGTH = 12  # the most problems on a sheet, unless more are asked for


def deal(
    roster: Path,
    folder: Path,
    chapters: list[int] | None = None,
    problems: int | None = None,
    title: str | None = None,
) -> str:
    """Write each student's sheet and key, and say what was done."""
    names, keys, rng = read_roster(roster), load_keys(folder / "keys"), source.secret_generator()
    if keys:
        _require_same_homework(keys[0], folder, chapters, problems, title)
        skills, title = [SKILLS[problem.skill] for problem in keys[0].problems], keys[0].title
    else:
        skills = _choose_skills(chapters, problems)
    dealers = {skill.name: cycle(source.fresh(skill, rng)) for skill in skills}
    known, taken = {key.student for key in keys}, {key.file.lower() for key in keys}
    new: list[Key] = []
    for student in (student for student in names if student not in known):
        file = file_name(student, taken)
        taken.add(file.lower())
        if (sheet := folder / "sheets" / f"{file}.html").exists():
            raise ValueError(f"{sheet} has no key. Restore the key, or move the sheet away.")
        dealt = [_record(skill, next(dealers[skill.name])) for skill in skills]
        place, tag = len(keys) + len(new), secrets.token_hex(12)
        new.append(Key(student, names[student], place, file, tag, title or "Homework", dealt))

    sheets, answers = (source.private_folder(folder / name) for name in ("sheets", "keys"))
    for key in new:
        key.save(answers)
    for key in keys + new:
        for where, write in [(sheets, pages.sheet), (answers, pages.solutions)]:
            if not (path := where / f"{key.file}.html").exists():
                path.write_text(write(key), encoding="utf-8")
    lines = [f"Dealt {len(new)} new sheets of {len(skills)} problems into {sheets}:"]
    lines += [f"{n:4}. {s.title} (chapter {s.chapter})" for n, s in enumerate(skills, 1)]
    lines += [f"The {len(keys)} students dealt earlier keep their problems."] if keys else []
    lines += [f"{k.student} has {k.file}.html." for k in new if k.file != k.student]
    return "\n".join([*lines, f"Keep {answers} private, and keep a copy: it cannot be rebuilt."])


def _choose_skills(chapters: list[int] | None, number: int | None) -> list[Skill]:
    """Choose numeric skills from the chapters in turn. None repeats until all have been used."""
    skills = list(filter(source.is_numeric, source.skills_of(chapters)))
    if number is None:
        number = min(len(skills), USUAL_LENGTH)
    if not 1 <= number <= 100:
        raise ValueError(f"A sheet holds from 1 to 100 problems, not {number}.")
    by_chapter: dict[int, list[Skill]] = {}
    for skill in skills:  # a chapter's last skill draws on its others, and so goes first
        by_chapter.setdefault(skill.chapter, []).insert(0, skill)
    in_turn = [skill for turn in zip_longest(*by_chapter.values()) for skill in turn if skill]
    return sorted(islice(cycle(in_turn), number), key=skills.index)


def _require_same_homework(
    key: Key, folder: Path, chapters: list[int] | None, problems: int | None, title: str | None
) -> None:
    covered, number = sorted({problem.chapter for problem in key.problems}), len(key.problems)
    fewer_problems_than_chapters = number == len(covered) and set(covered) <= set(chapters or [])
    if (
        (chapters not in (None, covered) and not (fewer_problems_than_chapters and problems))
        or problems not in (None, number)
        or title not in (None, key.title)
        or any(problem.skill not in SKILLS for problem in key.problems)
    ):
        raise ValueError(
            f"{folder} already holds “{key.title}”, with {number} problems from chapters "
            f"{covered}. Give a different homework its own folder."
        )


def _record(skill: Skill, problem: Exercise) -> Problem:
    (blank,) = problem.blanks
    return Problem(
        skill=skill.name,
        title=skill.title,
        chapter=skill.chapter,
        question=source.question_html(problem),
        label=blank.label,
        instruction=blank.instruction,
        answer=source.written(blank.answer, blank.unit),
        solution=problem.solution,
        key=blank.key(),
    )
