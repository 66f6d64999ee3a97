"""Wrap HTML with its style and script, so that it works alone in the book and in a notebook."""

from pathlib import Path

_WEB = Path(__file__).parent


def assemble(html: str, *scripts: str) -> str:
    """Return the HTML followed by the shared style and the named scripts of helpers/web."""
    style = (_WEB / "widgets.css").read_text(encoding="utf-8")
    code = "".join((_WEB / name).read_text(encoding="utf-8") for name in ["keyboard.js", *scripts])
    return f"{html}<style>{style}</style><script>(() => {{\n{code}}})();</script>"
