"""Deal each student a sheet of fresh problems, and mark what they hand in."""

import argparse
import io
import sys
from pathlib import Path

from tools.homework.dealing import USUAL_LENGTH, deal
from tools.homework.marking import mark
from tools.problems import add_chapters_option


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.homework", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    dealing = commands.add_parser("deal", help="write a sheet and a key for each student")
    dealing.add_argument("roster", type=Path, help="a CSV class list with an id column")
    dealing.add_argument("--folder", type=Path, required=True, help="one for each homework")
    add_chapters_option(dealing)
    dealing.add_argument(
        "--problems", type=int, help=f"how many (default: one for each skill, up to {USUAL_LENGTH})"
    )
    dealing.add_argument("--title", help="the sheet's heading (default: Homework)")
    marking = commands.add_parser("mark", help="write a gradebook, feedback and a summary")
    marking.add_argument("folder", type=Path, help="the folder that was dealt into")
    marking.add_argument("handed_in", type=Path, nargs="+", help="folders, zips or single files")
    options = vars(parser.parse_args(words))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the console lacks
    try:
        print(deal(**options) if options.pop("command") == "deal" else mark(**options))
    except (OSError, ValueError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
