"""Dice tables."""

from typing import Self

from pydantic import model_validator

from app.rules.base import Entry, Notation, Part
from app.rules.dice import parse_dice
from app.rules.effects import Effect


class Row(Part):
    roll: tuple[int, int]  # lowest and highest total
    name: str
    reminder: str = ""
    effects: tuple[Effect, ...] = ()


class Table(Entry):
    dice: Notation
    rows: tuple[Row, ...]

    def row(self, total: int) -> Row:
        """Totals that a modifier takes past either end read the row at that end."""
        rising = sorted(self.rows, key=lambda row: row.roll)
        return next((row for row in rising if total <= row.roll[1]), rising[-1])

    @model_validator(mode="after")
    def _one_row_for_each_total(self) -> Self:
        for total in parse_dice(self.dice).totals():
            names = [row.name for row in self.rows if row.roll[0] <= total <= row.roll[1]]
            if not names:
                raise ValueError(f"no row covers a roll of {total}")
            if len(names) > 1:
                raise ValueError(f"{names[0]} and {names[1]} both cover a roll of {total}")
        return self
