"""Export banks of variants, by skill, for Moodle and for Canvas."""

import argparse
from pathlib import Path

from tools.problems import add_chapters_option, next_folder, secret_generator, skills_of
from tools.quizzes import canvas, moodle
from tools.quizzes.questions import bank


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.quizzes", description=__doc__)
    add_chapters_option(parser)
    parser.add_argument("--variants", type=int, default=30, help="for each skill (default: 30)")
    parser.add_argument(
        "--folder", type=Path, default=Path("_build/quizzes"), help="default: _build/quizzes"
    )
    options = parser.parse_args(words)
    if options.variants < 1:
        parser.error(f"A bank needs at least one variant, not {options.variants}.")
    rng = secret_generator()
    banks = {skill: bank(skill, options.variants, rng) for skill in skills_of(options.chapters)}
    try:
        folder = next_folder(options.folder, "export")
        moodle.write(banks, folder / "moodle.xml")
        canvas.write(banks, folder / "canvas.zip")
    except OSError as error:
        parser.exit(1, f"{error}\n")
    total = sum(map(len, banks.values()))
    print(
        f"Wrote {total} questions on {len(banks)} skills to moodle.xml and canvas.zip in {folder}."
    )


if __name__ == "__main__":
    main()
