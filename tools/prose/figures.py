"""Find the numbers in a text, and say whether one follows from another."""

import re
from dataclasses import dataclass
from decimal import Decimal

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_FIGURE = re.compile(
    rf"(?:(?<!\w)(?P<name>[a-z]) = |(?<![\w.]))(?P<value>(?:(?<![^\s(])[-−])?{_NUMBER})"
    r"(?:(?P<percent>\s?\\?%|\s+per\s?cent\b)"
    rf"|(?:\s+(?:out\s+)?of\s+(?:the\s+|all\s+)?|/)(?P<of>{_NUMBER}))?"
)


@dataclass(frozen=True)
class Figure:
    """A number as it is written: alone, with "%" or "of N" after it, or with "k =" before it."""

    value: Decimal
    unit: str
    name: str
    text: str

    @property
    def kind(self) -> str:
        if self.unit:
            return "percentage" if self.unit == "%" else "count"
        return "decimal" if "." in self.text else "setting" if self.name else "whole number"

    @property
    def is_whole(self) -> bool:
        return not self.unit and "." not in self.text

    def follows_from(self, source: "Figure") -> bool:
        """Whether this is the source, rounded if it is a percentage or has decimals."""
        if self.unit != source.unit or (self.name and source.name not in ("", self.name)):
            return False
        if self.unit != "%" and "." not in self.text:
            return self.value == source.value
        step, source_step = _last_digit(self.value), _last_digit(source.value)
        return source_step <= step and abs(source.value - self.value) < step / 2

    def parts(self) -> list["Figure"]:
        """Return the 6 and the 21 of "6 of 21"."""
        return figures(f"{self.value}; {self.unit[3:]}") if self.kind == "count" else []


def figures(text: str) -> list[Figure]:
    found = []
    for match in _FIGURE.finditer(text.replace("*", "")):
        value = Decimal(match["value"].replace(",", "").replace("−", "-"))
        unit = "%" if match["percent"] else f"of {match['of']}" if match["of"] else ""
        written = " ".join(match[0].split())
        found.append(Figure(value, unit.replace(",", ""), match["name"] or "", written))
    return found


def _last_digit(value: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(value.as_tuple().exponent))
