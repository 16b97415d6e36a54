"""Noting what a sequence or a claim changes in a roster, and taking it back weeks later.

Undo needs every row as it was left. Taking back does not: it writes opposite ledger entries, and
restores only the fields that nothing has touched since.
"""

from collections import Counter
from collections.abc import Set
from typing import Any

from app.models.entity import Entity
from app.models.gang import GONE, Fighter, Holding, Item, LedgerEntry, Mark, Vehicle
from app.models.settlement import Prisoner
from app.services.procedure.work import Work
from app.services.roster.gear import relocate
from app.services.roster.recruits import destroy, erase, scrap
from app.services.roster.roster import CREDITS, DEBT, XP, Roster
from app.services.roster.vehicles import take_free_seat
from app.storage.rows import Row, entity_of, row_of, table_of

# {"table", "id", "before", "after"}; a changed row has only what differs. ONCE marks one made by a
# step that is not run for a battle settled late.
Change = dict[str, Any]
ONCE = "once"
_PLACE = ("fighter_id", "vehicle_id", "parent_id")
_GIVEN = ("fighter", "vehicle", "item", "mark")
_RULE = "Amendment"


def change(entity: type[Entity], key: str, before: Row | None, after: Row | None) -> Change:
    if before and after:
        differing = [name for name in after if before[name] != after[name]]
        # An item's place is one fact, in three fields.
        if entity is Item and set(differing) & set(_PLACE):
            differing += _PLACE
        before, after = ({name: row[name] for name in differing} for row in (before, after))
    return {"table": table_of(entity), "id": key, "before": before, "after": after}


class Tracker:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self._seen = self._now()

    def _now(self) -> dict[tuple[type[Entity], str], Row | None]:
        return {(entity, key): row for entity, key, row in self.roster.changes()}

    def _stored(self, entity: type[Entity], key: str) -> Row | None:
        stored = self.roster.stored
        return next(
            (r for r in (stored.gang, *stored.rows.get(entity, ())) if r["id"] == key), None
        )

    def take(self) -> list[Change]:
        """What has changed since the last time."""
        seen, now = self._seen, self._now()
        self._seen, found = now, []
        for key in now | seen:
            if key in now and key in seen and now[key] == seen[key]:
                continue
            before, after = (
                rows[key] if key in rows else self._stored(*key) for rows in (seen, now)
            )
            if before != after:
                found.append(change(*key, before, after))
        return found


def is_old_capture(roster: Roster, each: Change) -> bool:
    """The change is a capture, and the captive has since come home, or been sold or killed."""
    captured = (each["after"] or {}).get("status") == "captured"
    return captured and not any(
        fighter.id == each["id"] and fighter.captor == each["after"].get("captor")
        for fighter in roster.fighters
    )


class _Reversal:
    def __init__(self, roster: Roster, late: bool, spared: Set[str]) -> None:
        self.roster, self.late, self.spared = roster, late, spared
        self.returned: list[Fighter] = []

    def rows(self, table: str) -> list[Any]:
        roster = self.roster
        lists: dict[str, list[Any]] = {
            "gang": [roster.gang],
            "fighter": roster.fighters,
            "vehicle": roster.vehicles,
            "item": roster.items,
            "mark": roster.marks,
            "holding": roster.holdings,
        }
        return lists.get(table, [])

    def find(self, table: str, key: str | None) -> Any:
        return next((row for row in self.rows(table) if row.id == key), None)

    def name(self, row: Any) -> str:
        if isinstance(row, Holding):
            return self.roster.rules.territories[row.key].name
        if isinstance(row, Mark):
            return f"{self.roster.fighter(row.fighter_id).name}'s {row.name}"
        return str(row.name)

    def has_place(self, row: Row) -> bool:
        tables = zip(_PLACE, ("fighter", "vehicle", "item"), strict=True)
        return all(not row.get(name) or self.find(table, row[name]) for name, table in tables)

    def has_moved_on(self, each: Change) -> bool:
        """Too much has happened since for this to be taken back."""
        row, before, after = self.find(each["table"], each["id"]), each["before"], each["after"]
        if each["table"] == "holding":
            whole = row_of(row) if row else before or after
            is_gone = row is None and after is not None
            return is_gone or (None in (before, after) and whole.get("stake") in self.spared)
        if self.late and isinstance(row, Fighter) and "grifter" in row.tags:
            return True  # he comes and goes with each battle
        if before is not None:
            return is_old_capture(self.roster, each)
        if isinstance(row, Fighter):
            career = self.roster.balance(XP, row.id) or self.roster.marks_of(row)
            return bool(career) or row.status in GONE
        given = each["table"] in _GIVEN and not (after.get("lapses") or after.get("starting"))
        return given and row is None

    def remove(self, row: Any) -> None:
        roster = self.roster
        if isinstance(row, Item) and row.starting:
            return  # it goes, or stays, with its fighter
        roster.say(f"Taken back: {self.name(row)}", _RULE)
        if isinstance(row, Fighter | Vehicle):
            for item in roster.carried(row.id):
                if item.paid:
                    relocate(roster, item, "")
        if isinstance(row, Fighter):
            erase(roster, row)
        elif isinstance(row, Vehicle):
            scrap(roster, row)
        elif isinstance(row, Item):
            for fitting in roster.fittings(row):
                relocate(roster, fitting, "")
            destroy(roster, row)
        else:
            roster.remove(row)

    def restore(self, entity: type[Entity], row: Row) -> None:
        table = table_of(entity)
        hired = entity is Fighter or (entity is Vehicle and row["granted_by"])
        if self.late and (row.get("lapses") or hired):
            return
        if self.has_place(row) and not self.find(table, row["id"]):
            restored = entity_of(entity, row)
            self.rows(table).append(restored)
            if not row.get("starting"):
                self.roster.say(f"Given back: {self.name(restored)}", _RULE)

    def revert(self, row: Any, before: Row, after: Row) -> None:
        fields = {name for name in before if getattr(row, name) == after[name]}
        if isinstance(row, Fighter):
            fields -= {"vehicle_id", "drives"}
            if self.late and after.get("status") not in (*GONE, "captured"):
                fields -= {"status", "out_for"}  # Recovery has been served
        elif isinstance(row, Item) and not (fields >= set(_PLACE) and self.has_place(before)):
            fields -= set(_PLACE)
        elif self.late and row is self.roster.gang:
            return
        for name in fields:
            setattr(row, name, before[name])
        if isinstance(row, Fighter) and "status" in fields:
            if self.late and row.status in ("recovery", "convalescence", "critical"):
                row.status, row.out_for = "active", 0
            self.returned.append(row)
        elif isinstance(row, Holding) and "key" in fields:
            self.roster.say(f"A territory is {self.name(row)} again", _RULE)

    def reseat(self) -> None:
        for fighter in {each.id: each for each in self.returned}.values():
            if not self.find("fighter", fighter.id):
                continue
            self.roster.say(f"{fighter.name} is as before the battle", _RULE)
            if fighter.status in (*GONE, "captured"):
                fighter.vehicle_id, fighter.drives = None, False
            elif not fighter.vehicle_id:
                take_free_seat(self.roster, fighter)


def _sums(changes: list[Change]) -> Counter[tuple[str, str]]:
    """By account and subject. Running into debt is losing credits, and repaying it is neither."""
    sums = Counter[tuple[str, str]]()
    for each in changes:
        if each["table"] == "ledgerentry":
            sums[each["after"]["account"], each["after"]["subject"]] += each["after"]["amount"]
    sums[CREDITS, ""] -= sums.pop((DEBT, ""), 0)
    return sums


def credits_of(changes: list[Change]) -> int:
    return _sums(changes)[CREDITS, ""]


def refund(roster: Roster, changes: list[Change], reason: str, late: bool) -> list[Change]:
    """Returns what is still owed because an account, such as reputation, has reached its floor."""
    fighters, owed = {fighter.id: fighter for fighter in roster.fighters}, []
    for (account, subject), amount in _sums(changes).items():
        if account == CREDITS and amount > 0:
            roster.charge(amount, reason, _RULE)
        # A fighter's other counters, such as hunger, have moved on with later battles.
        elif not subject or (subject in fighters and (account == XP or not late)):
            left = amount + roster.gain(account, -amount, reason, fighters.get(subject), _RULE)
            if left and not subject:
                entry = {"account": account, "subject": "", "amount": left}
                owed.append(change(LedgerEntry, account, None, entry))
    return owed


def _restore_prisoner(work: Work, each: Change) -> bool:
    """Returns whether it could: not if one who was taken has been parted with since."""
    now = work.campaign.file.get(Prisoner, each["id"])
    if each["before"] is None and now:
        work.delete(now)
    elif each["before"] and (now or each["after"] is None):
        work.put(entity_of(Prisoner, (row_of(now) if now else {}) | each["before"]))
    return bool(now or each["before"])


def take_back(
    work: Work,
    roster: Roster,
    changes: list[Change],
    reason: str,
    *,
    late: bool,
    spared: Set[str] = frozenset(),
) -> list[Change]:
    """Returns the changes that stand, because what they gave has been used or has moved on.

    `late`: the gang has fought since. `spared`: stakes whose holdings stay as they are.
    """
    reversal, standing = _Reversal(roster, late, spared), []
    owed = refund(roster, changes, reason, late)
    gone = [each for each in changes if each["after"] is None and not reversal.has_moved_on(each)]
    gone.sort(key=lambda each: bool(each["before"].get("parent_id")))
    for entity in (Vehicle, Fighter, Item, Mark, Holding):
        for each in gone:
            if each["table"] == table_of(entity):
                reversal.restore(entity, each["before"])
    for each in reversed(changes):
        row = reversal.find(each["table"], each["id"])
        if each["table"] == table_of(Prisoner):
            standing += [] if _restore_prisoner(work, each) else [each]
        elif reversal.has_moved_on(each):
            standing.append(each)
            if row and each["before"] is None:
                roster.say(f"{reversal.name(row)} stays, as too much has happened since", _RULE)
        elif row and each["before"] is None:
            reversal.remove(row)
        elif row and each["after"] is not None:
            reversal.revert(row, each["before"], each["after"])
    reversal.reseat()
    return standing[::-1] + owed
