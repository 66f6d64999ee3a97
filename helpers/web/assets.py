"""Give a widget its styles and scripts, so that it works alone in a running notebook.

Stored notebooks leave them out (see `bare`), and the book loads each of them once.
"""

import re
from pathlib import Path

ATTACHED = r"(?s)<!--attached-->.*?<!--/attached-->"
EXERCISE = ["elements.js", "work.js", "files.js", "judge.js", "fields.js", "exercise.js"]
PRACTICE = ["schedule.js", "skills.js", "deck.js"]
_WEB = Path(__file__).parent
_LINE_START = re.compile(r"(?<=>)(?=<(?:p|div|details|ul|li|tr|svg|text|rect|circle|poly\w+)[ >])")


def assemble(html: str, *scripts: str, data: str = "") -> str:
    """Return the HTML, an element a line, then the styles and the named scripts of helpers/web.

    `data` is JavaScript that runs before the scripts, and is no more stored than they are.
    """
    lines = _LINE_START.sub("\n", html)
    attached = f"<style>{style()}</style><script>{data}{script('keyboard.js', *scripts)}</script>"
    return f"{lines}<!--attached-->{attached}<!--/attached-->"


def bare(html: str) -> str:
    """Take away what `assemble` attached."""
    return re.sub(ATTACHED, "", html)


def style() -> str:
    """Return every style sheet of helpers/web."""
    return "".join(path.read_text(encoding="utf-8") for path in sorted(_WEB.glob("*.css")))


def script(*names: str) -> str:
    """Join scripts of helpers/web into one, in which they see each other's names."""
    code = "\n".join((_WEB / name).read_text(encoding="utf-8") for name in names)
    return f"(() => {{\n{code}}})();"
