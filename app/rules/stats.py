"""Stat lines: which columns there are, which way is better, and the limits."""

import re
from collections.abc import Mapping
from typing import Literal

from app.rules.base import Entry, Part

_FIGURE = re.compile(r'([+-]?[0-9]{1,4})["+]?')
_USER_STRENGTH = re.compile(r"S([+-][0-9])?")


def figure(text: str) -> int | None:
    """The number in 5", 3+ or -1. A dash, 2D6 or E has none."""
    found = _FIGURE.fullmatch(text)
    return int(found[1]) if found else None


class Stat(Part):
    id: str  # the column's heading
    name: str
    better: Literal["high", "low"] = "high"
    suffix: Literal["", '"', "+"] = ""
    best: int | None = None
    worst: int | None = None
    max_gain: int | None = None  # by advancements, over the fighter's starting profile
    modifier: bool = False  # written with a sign, and a dash is zero: AP and accuracy

    def shown(self, text: str) -> str:
        number = figure(text)
        if number is None:
            return text
        return (f"{number:+}" if number else "-") if self.modifier else f"{number}{self.suffix}"

    def improved(self, text: str, steps: int) -> str:
        """Better by `steps`, or worse if negative. What passes a limit is dropped."""
        if found := _USER_STRENGTH.fullmatch(text):
            bonus = int(found[1] or 0) + steps
            return f"S{bonus:+}" if bonus else "S"
        number = 0 if self.modifier and text == "-" else figure(text)
        if number is None:
            return text
        up = 1 if self.better == "high" else -1
        merit = number * up + steps
        # A profile that starts beyond a limit stays there, and is not pulled back.
        if steps > 0 and self.best is not None:
            merit = min(merit, max(self.best * up, number * up))
        if steps < 0 and self.worst is not None:
            merit = max(merit, min(self.worst * up, number * up))
        return self.shown(str(merit * up))

    def gain(self, start: str, now: str) -> int:
        """How many steps better `now` is than `start`."""
        steps = (figure(now) or 0) - (figure(start) or 0)
        return steps if self.better == "high" else -steps


class StatLine(Entry):
    """`fighter` and `weapon` always exist; vehicle parts name their own."""

    columns: tuple[Stat, ...]

    def read(self, profile: str) -> dict[str, str]:
        """A profile as packs write it: one value for each column, split by spaces."""
        values = profile.split()
        if len(values) != len(self.columns):
            headings = " ".join(stat.id for stat in self.columns)
            raise ValueError(f"“{profile}” needs {len(self.columns)} values: {headings}")
        return {stat.id: stat.shown(text) for stat, text in zip(self.columns, values, strict=True)}

    def changed(self, values: Mapping[str, str], steps: Mapping[str, int]) -> dict[str, str]:
        return {
            stat.id: stat.improved(values[stat.id], steps[stat.id])
            if stat.id in steps
            else values[stat.id]
            for stat in self.columns
        }
