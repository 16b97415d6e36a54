"""Dice notation: 2D6x10, D3+1, (D3+1)x10, D6/2, D66, an exploding D6! or a plain 30."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from app.errors import Refusal
from app.rules.limits import DICE_IN_ROLL

_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")
_NOTATION = re.compile(
    r"(?P<minus>-)?(?P<open>\()?(?P<count>[0-9]{1,6})?D(?P<sides>[0-9]{1,3})(?P<explodes>!)?"
    r"(?P<plus>[+-][0-9]{1,6})?(?(open)\))"
    r"(?:[X×*](?P<times>[0-9]{1,6}))?(?:/(?P<over>[1-9][0-9]{0,2}))?"
)


@dataclass(frozen=True)
class Dice:
    """Totals to (faces + plus) × times ÷ over, rounded down."""

    notation: str
    count: int = 0
    sides: int = 6
    plus: int = 0
    times: int = 1
    over: int = 1
    explodes: bool = False
    d66: bool = False

    def __str__(self) -> str:
        return self.notation

    def total(self, faces: Sequence[int]) -> int:
        pips = faces[0] * 10 + faces[1] if self.d66 else sum(faces)
        return (pips + self.plus) * self.times // self.over

    def is_complete(self, faces: Sequence[int]) -> bool:
        """Whether these faces end the roll. An exploding top face calls for another die."""
        return sum(not self.explodes or face < self.sides for face in faces) >= self.count

    def roll(self, random: Random) -> tuple[int, ...]:
        faces: list[int] = []
        while not self.is_complete(faces):
            faces.append(random.randint(1, self.sides))
        return tuple(faces)

    def check(self, faces: Sequence[int]) -> None:
        """Refuse faces that these dice cannot show."""
        for face in faces:
            if not 1 <= face <= self.sides:
                raise Refusal(f"A D{self.sides} cannot show {face}.")
        if not self.is_complete(faces) or (faces and self.is_complete(faces[:-1])):
            wanted = "one die" if self.count == 1 else f"{self.count} dice, one face each"
            more = f", and another for every {self.sides}" if self.explodes else ""
            raise Refusal(f"{self} takes {wanted}{more}.")

    def can_sum_to(self, pips: int) -> bool:
        """Whether several plain dice can show this many pips between them."""
        is_plain = self.count > 1 and not (self.d66 or self.explodes)
        return is_plain and self.count <= pips <= self.count * self.sides

    def read(self, typed: str) -> tuple[int, ...] | int:
        """Faces as a player types them, "3 5", "3,5", "3+5" or "35"; or their sum, "8" or "=8"."""
        if not re.fullmatch(r"\s*=?[0-9\s,;+]*", typed) or len(typed) > 4 * DICE_IN_ROLL:
            raise Refusal("Type the face of each die as a number.")
        numbers = re.findall(r"[0-9]+", typed)
        pips = int(numbers[0]) if len(numbers) == 1 and len(numbers[0]) < 7 else 0
        faces = tuple(map(int, "".join(numbers) if self.sides < 10 else numbers))
        if self.can_sum_to(pips):
            are_faces = len(faces) == self.count and all(1 <= face <= self.sides for face in faces)
            if are_faces and "=" not in typed:
                spaced = " ".join(map(str, faces))
                raise Refusal(f"Type {spaced} for the faces, or ={pips} for the total.")
            return pips
        if self.explodes and pips > self.sides and max(faces) > self.sides:
            raise Refusal(f"Type each face of {self}, as every {self.sides} brings another die.")
        if "=" in typed and self.count > 1:
            raise Refusal(f"That is no total of {self}. Type the face of each die.")
        self.check(faces)
        return faces

    def totals(self) -> list[int]:
        """Every possible total of dice that do not explode, in rising order."""
        if self.d66:
            return sorted({self.total((t, u)) for t in range(1, 7) for u in range(1, 7)})
        pips = range(self.count, self.count * self.sides + 1)
        return sorted({self.total((pip,)) for pip in pips})


@lru_cache(maxsize=1024)
def parse_dice(notation: str) -> Dice:
    text = "".join(notation.split()).upper()
    if _NUMBER.fullmatch(text):
        return Dice(text, plus=int(text))
    found = _NOTATION.fullmatch(text)
    if not found:
        raise Refusal(f"“{notation[:40]}” is not dice notation, such as 2D6x10 or D3+1.")
    count, sides = int(found["count"] or 1), int(found["sides"])
    if found["plus"] and not found["open"] and (found["times"] or found["over"] or found["minus"]):
        raise Refusal(f"“{notation}” can be read two ways. Add brackets, as in (D3+1)x10.")
    if not 1 <= count <= DICE_IN_ROLL:
        raise Refusal(f"A roll takes from 1 to {DICE_IN_ROLL:,} dice, not {count:,}.")
    if sides < 2:
        raise Refusal("A die has at least two sides.")
    d66 = sides == 66
    if d66 and (count > 1 or found["explodes"]):
        raise Refusal("A D66 is rolled alone and does not explode.")
    return Dice(
        notation=re.sub(r"[X*]", "×", text),
        count=2 if d66 else count,
        sides=6 if d66 else sides,
        plus=int(found["plus"] or 0),
        times=int(found["times"] or 1) * (-1 if found["minus"] else 1),
        over=int(found["over"] or 1),
        explodes=bool(found["explodes"]),
        d66=d66,
    )
