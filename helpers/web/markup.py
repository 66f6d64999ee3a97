"""Numbers, text and tables as deterministic strings. All text is escaped."""

import math
import re
from collections.abc import Iterable, Sequence
from html import escape


def percent(share: float, digits: int = 1) -> str:
    """Write a fraction as a percentage, and 0/0 as "undefined".

    Examples
    --------
    >>> percent(291 / 345), percent(float("nan"))
    ('84.3%', 'undefined')
    """
    return "undefined" if math.isnan(share) else f"{share:z.{digits}%}"


def paragraphs(text: str) -> str:
    """Turn text into HTML paragraphs, split at blank lines."""
    return "".join(f"<p>{inline(part)}</p>" for part in text.split("\n\n"))


def inline(text: str) -> str:
    """Escape text, and set what stands between backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(" ".join(text.split())))


def table(rows: Iterable[Sequence[object]], caption: str = "") -> str:
    """Write an HTML table. The first row heads the columns, and the first column the rows."""
    header, *body = ([escape(str(cell)) for cell in row] for row in rows)
    head = "".join(f'<th scope="col">{cell}</th>' if cell else "<td></td>" for cell in header)
    lines = [
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in body
    ]
    title = f'<p class="jc-caption"><em>{escape(caption)}</em></p>' if caption else ""
    return (
        f'{title}<div class="jc-table" style="overflow-x:auto" tabindex="0"><table>'
        f"<thead><tr>{head}</tr></thead><tbody>{''.join(lines)}</tbody></table></div>"
    )


def plain_table(rows: Sequence[Sequence[object]], caption: str = "") -> str:
    """Write the same table as aligned text, with nothing cut short."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([str(name).ljust(widths[0]), *map(str.rjust, map(str, cells), widths[1:])])
        for name, *cells in rows
    ]
    return "\n".join([caption, *lines] if caption else lines)
