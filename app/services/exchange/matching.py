"""Finding out that two people recorded one game under different ids."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from datetime import date

from app.models.battle import Battle, Side
from app.models.entity import derived_id
from app.services.exchange.parcels import Deed
from app.services.exchange.questions import Choice, Choices, Clash, Question, key_of
from app.services.exchange.words import Words
from app.storage.file import CampaignFile
from app.storage.rows import Row

MOST_DAYS_APART = 6  # a week apart is next week's game
BY_BATTLE_AND_GANG = ("settlement", "crew")


@dataclass(frozen=True)
class Record:
    battle: Row
    sides: list[Row]

    @property
    def id(self) -> str:
        return str(self.battle["id"])


def is_gang(side: Row, gang_id: str, name: str) -> bool:
    """A gang that is not in a copy yet is entered there by its name alone."""
    if side["gang_id"] and gang_id:
        return bool(side["gang_id"] == gang_id)
    return bool(side["name"].casefold() == name.casefold())


def _added(file: CampaignFile, deeds: list[Deed]) -> list[Record]:
    """The battles that these operations add to the file, as they leave them."""
    changes = [c for deed in deeds for c in deed.changes if c.table in ("battle", "side")]
    rows = {(change.table, change.id): change.after for change in changes}
    sides = [row for (table, _), row in rows.items() if row and table == "side"]
    return [
        Record(row, [side for side in sides if side["battle_id"] == key])
        for (table, key), row in rows.items()
        if row and table == "battle" and not file.row(Battle, key)
    ]


def _paired(new: Record, old: Record) -> dict[str, str] | None:
    """Each new side's id with that of the same gang's old side, if the gangs are the same."""
    pairs = {
        side["id"]: other["id"]
        for side in new.sides
        for other in old.sides
        if is_gang(other, side["gang_id"], side["name"])
    }
    return pairs if len(new.sides) == len(old.sides) == len({*pairs.values()}) > 0 else None


def _candidates(file: CampaignFile, new: Record) -> Iterator[Record]:
    clause = "WHERE day BETWEEN date(?1, -?2 || ' days') AND date(?1, ?2 || ' days') ORDER BY rowid"
    for battle in file.rows(Battle, clause, new.battle["day"], MOST_DAYS_APART):
        old = Record(battle, file.rows(Side, "WHERE battle_id = ?", battle["id"]))
        if battle["status"] != "void" and _paired(new, old):
            yield old


def _distance(new: Record, old: Record) -> tuple[int, bool]:
    days = date.fromisoformat(new.battle["day"]) - date.fromisoformat(old.battle["day"])
    return abs(days.days), len({new.battle["scenario"], old.battle["scenario"]} - {""}) > 1


def _likely(new: Record, old: Record) -> Choice:
    days, other_scenario = _distance(new, old)
    played = old.battle["status"] == new.battle["status"] == "played"
    return "same" if days <= 1 or (played and not other_scenario) else "different"


def _aliases(new: Record, old: Record) -> dict[str, str]:
    names = {new.id: old.id, **(_paired(new, old) or {})}
    names[derived_id("stake", new.id)] = derived_id("stake", old.id)
    if new.battle["stake_kind"] == old.battle["stake_kind"] == "unclaimed":
        names[new.battle["stake"]] = old.battle["stake"]
    for gang_id in {side["gang_id"] for side in (*new.sides, *old.sides)} - {""}:
        for kind in BY_BATTLE_AND_GANG:
            names[derived_id(kind, new.id, gang_id)] = derived_id(kind, old.id, gang_id)
    return {key: same_as for key, same_as in names.items() if key and key != same_as}


def _told(words: Words, record: Record) -> str:
    winners = " and ".join(side["name"] for side in record.sides if side["outcome"] == "won")
    scenario = words.rules.scenarios.get(record.battle["scenario"])
    result = f"{winners} won" if winners else record.battle["status"]
    return ", ".join([record.battle["day"], *([scenario.name] if scenario else []), result])


def match_battles(
    words: Words, deeds: list[Deed], known: Set[str], choices: Choices
) -> tuple[dict[str, str], list[Question]]:
    """Ids to replace, and a question for each pair. `known` battles are never candidates."""
    file = words.file
    pairs = [
        (new, old)
        for new in _added(file, deeds)
        for old in _candidates(file, new)
        if old.id not in known
    ]
    names: dict[str, str] = {}
    questions, used = [], set[str]()
    # The sort is stable, so two games of one night pair off in the order that they were played.
    for new, old in sorted(pairs, key=lambda pair: _distance(*pair)):
        if new.id in used or old.id in used:
            continue
        key = key_of(derived_id(new.id, old.id))
        answer = choices[key] if choices.get(key) in ("same", "different") else _likely(new, old)
        clash = Clash(words.battle(old.id), _told(words, old), _told(words, new))
        title = "Are these two records of one game?"
        questions.append(Question(key, title, [clash], ("same", "different"), answer))
        if answer == "same":
            used |= {new.id, old.id}
            names |= _aliases(new, old)
    return names, questions
