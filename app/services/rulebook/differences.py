"""How one set of rules differs from another, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from app.rules.ruleset import Rules
from app.services.rulebook import shapes
from app.services.rulebook.impact import Key
from app.services.rulebook.labels import label
from app.services.rulebook.sections import SECTION_WORDS
from app.services.rulebook.shapes import Field, fields_of, raw_of
from app.services.rulebook.vocabulary import Vocabulary
from app.services.rulebook.words import is_compound, one_line, say


@dataclass(frozen=True)
class Difference:
    name: str
    noun: str
    lines: list[str]

    @property
    def sentence(self) -> str:
        return f"{self.name} ({self.noun}): {'; '.join(self.lines)}"


def _field(old: Vocabulary, new: Vocabulary, field: Field, was: Any, now: Any) -> Iterator[str]:
    def change(name: str, shape: shapes.Shape, first: Any, second: Any) -> str:
        return f"{name}: {one_line(say(old, shape, first))} → {one_line(say(new, shape, second))}"

    shape, name = field.shape, label(field)
    if isinstance(shape, shapes.Keyed):
        for key in (key for key in was | now if was.get(key) != now.get(key)):
            what = one_line(say(new if key in now else old, shape.key, key))
            yield change(f"{name}, {what}", shape.value, was.get(key), now.get(key))
    elif isinstance(shape, shapes.Many) and is_compound(shape):
        gone, come = [x for x in was if x not in now], [x for x in now if x not in was]
        yield from (f"{name}, was: {one_line(say(old, shape.item, each))}" for each in gone)
        yield from (f"{name}, now: {one_line(say(new, shape.item, each))}" for each in come)
        if not gone and not come:
            yield change(name, shape, was, now)
    else:
        yield change(name, shape, was, now)


def _difference(old: Vocabulary, new: Vocabulary, section: str, key: str) -> Difference:
    words = SECTION_WORDS[section]
    before, after = old.rules.section(section).get(key), new.rules.section(section).get(key)
    if before is None or after is None:
        name = (old if before else new).rules.section(section)[key].name
        return Difference(name, words.noun, ["Removed" if before else "Added"])
    was, now, lines = raw_of(before), raw_of(after), []
    for field in fields_of(type(after)):
        first, second = field.value_in(was), field.value_in(now)
        if first == second or field.name == "basis":
            continue
        if field.name == "banned" and words.ban:
            lines.append(words.ban.done.capitalize() if second else "In force again")
        else:
            lines += _field(old, new, field, first, second)
    return Difference(after.name, words.noun, lines or [f"Basis: {before.basis} → {after.basis}"])


def differences(old: Rules, new: Rules, touched: list[Key]) -> list[Difference]:
    names = Vocabulary(old), Vocabulary(new)
    return [_difference(*names, section, key) for section, key in touched]
