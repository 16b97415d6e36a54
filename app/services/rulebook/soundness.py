"""Faults in a change of rules that the schema alone cannot see."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from app.rules.base import Entry, Setting
from app.rules.effects import RollTable
from app.rules.gangs import AdvanceTable
from app.rules.limits import NOTE_LENGTH, TABLE_DEPTH
from app.rules.packs import PackFault
from app.rules.ruleset import Rules
from app.rules.tables import Row, Table
from app.services.rulebook.coverage import coverage, dice_fault
from app.services.rulebook.impact import Key
from app.services.rulebook.shapes import Record, pieces, raw_of

_KINDS = {bool: "true or false", int: "a whole number", str: "text"}


def is_dice(setting: Setting) -> bool:
    return isinstance(setting.value, str) and not setting.choices and not dice_fault(setting.value)


def _setting_faults(was: Setting, now: Setting) -> Iterator[str]:
    """The program reads each setting as one kind of value, which the book's shows."""
    if type(now.value) is not type(was.value):
        yield f"it must be {_KINDS[type(was.value)]}"
    elif was.choices and now.value not in was.choices:
        yield f"it must be one of: {', '.join(was.choices)}"
    elif is_dice(was) and not is_dice(now):
        yield "it must be dice notation, such as 2D6x10 or D3+1"
    elif isinstance(was.value, int) and int(now.value) < 0 <= was.value:
        yield "it cannot be less than 0"


def _entry_faults(was: Entry | None, now: Entry) -> Iterator[tuple[str, str]]:
    if isinstance(was, Setting) and isinstance(now, Setting):
        yield from (("value", fault) for fault in _setting_faults(was, now))
    if isinstance(now, AdvanceTable):
        faults = coverage(now.dice, [row.roll for row in now.rows]).faults
        yield from (("rows", fault[0].lower() + fault[1:]) for fault in faults)
    values = (value for _, value in pieces(Record(type(now)), raw_of(now)))
    if any(isinstance(value, str) and len(value) > NOTE_LENGTH for value in values):
        yield "", f"a text can have {NOTE_LENGTH:,} characters at most"


def _in_order(
    file: str, rules: Rules, section: str, leads: dict[str, set[str]], fault: str
) -> list[str]:
    """Each entry after all that it leads to. A circle is refused."""
    try:
        return list(TopologicalSorter(leads).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        names = " → ".join(rules.section(section)[key].name for key in circle[:8])
        raise PackFault(file, (section, circle[0]), f"these {fault}: {names}") from error


def _check_hires(file: str, rules: Rules) -> None:
    """A fighter brings companions and beasts along, so none may lead back to it."""
    brings = {
        key: {*kind.companions, *filter(None, (rules.items[item].beast for item in gear))}
        for key, kind in rules.fighters.items()
        for gear in [[*kind.gear, *(item for choice in kind.gear_choices for item in choice)]]
    }
    _in_order(file, rules, "fighters", brings, "bring each other along without end")


def _leads_to(table: Table) -> Iterator[str]:
    """A row may send you back to its own table if that very row is then rolled again."""
    for row in table.rows:
        for shape, value in pieces(Record(Row), raw_of(row)):
            if shape == Record(RollTable) and not (
                value["table"] == table.id and row.name in value.get("reroll", ())
            ):
                yield value["table"]


def _check_tables(file: str, rules: Rules) -> None:
    leads = {key: set(_leads_to(table)) for key, table in rules.tables.items()}
    depths: dict[str, int] = {}
    for key in _in_order(file, rules, "tables", leads, "lead to each other in a circle"):
        depths[key] = 1 + max((depths[other] for other in leads[key]), default=0)
        if depths[key] > TABLE_DEPTH:
            raise PackFault(file, ("tables", key), f"tables are nested over {TABLE_DEPTH} deep")


def check_sound(file: str, old: Rules, new: Rules, touched: list[Key]) -> None:
    for section, key in touched:
        if now := new.section(section).get(key):
            for field, problem in _entry_faults(old.section(section).get(key), now):
                raise PackFault(file, filter(None, (section, key, field)), problem)
    _check_hires(file, new)
    _check_tables(file, new)
