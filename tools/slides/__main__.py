"""Write a PowerPoint deck for each chapter: python -m tools.slides [START OF A NAME ...]."""

import sys

from tools.notebooks import NOTEBOOKS
from tools.slides import FOLDER
from tools.slides.deck import is_edited, write
from tools.slides.lecture import OUTLINE, lecture


def main() -> None:
    starts = tuple(sys.argv[1:]) or ""
    chosen = [path for path in NOTEBOOKS if path.stem in OUTLINE and path.name.startswith(starts)]
    if not chosen:
        sys.exit(f"No chapter's name starts with {' or '.join(starts)}.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    for path in chosen:
        target = FOLDER / f"{path.stem}.pptx"
        if is_edited(target):
            print(f"Kept your edits in {target}. Move it to get a fresh deck.")
            continue
        slides = lecture(path)
        write(slides, target)
        print(f"Wrote {len(slides)} slides to {target}")


if __name__ == "__main__":
    main()
