"""List the sentences that no code bears out: python -m tools.prose [FILE ...]."""

import sys
from pathlib import Path

from tools.notebooks import NOTEBOOKS, PAGES
from tools.prose import report


def main() -> None:
    paths = [Path(name) for name in sys.argv[1:]] or NOTEBOOKS + PAGES
    if missing := [str(path) for path in paths if not path.is_file()]:
        sys.exit(f"There is no file {' or '.join(missing)}.")
    sys.exit(report(paths) or None)


if __name__ == "__main__":
    main()
