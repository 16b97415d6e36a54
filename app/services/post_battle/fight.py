"""The battle that is being settled, and what the file knows of the other gangs in it."""

from dataclasses import dataclass, field

from app.errors import Refusal
from app.models.battle import Battle, Crew, Side
from app.models.gang import Gang
from app.models.settlement import Settlement, settlement_id
from app.services.battle.records import crew_id, sides_of
from app.services.books import Campaign
from app.services.post_battle.changes import Change

AT_BATTLE = "at-battle:"  # before a figure's name, among a settlement's counts


@dataclass(frozen=True)
class Opponent:
    side: Side
    gang: Gang | None  # None if it is known only by name
    crew: Crew | None
    settlement: Settlement | None  # None until it has settled
    elsewhere: bool  # its books are on paper or on another laptop

    @property
    def id(self) -> str:
        return self.side.id

    @property
    def captor(self) -> str:
        """As a captive's row names it."""
        return self.side.gang_id or self.name

    @property
    def name(self) -> str:
        return self.gang.name if self.gang else self.side.name

    @property
    def untold(self) -> bool:
        """Only the player can say what happened to it."""
        return self.elsewhere and self.settlement is None


@dataclass
class Aftermath:
    battle: Battle
    side: Side
    crew: Crew | None
    opponents: list[Opponent]
    settlement: Settlement  # filled in as the sequence goes
    # When it is settled again: results that could not be taken back, and must not be had twice.
    standing: list[Change] = field(default_factory=list)
    moved: set[str] = field(default_factory=set)  # and the stakes that have changed since


def settled(campaign: Campaign, battle_id: str, gang_id: str) -> Settlement | None:
    found = campaign.file.get(Settlement, settlement_id(battle_id, gang_id))
    return found if found and not found.voided else None


def at_battle(settlement: Settlement, figure: str) -> int:
    """The gang's Credits or Rating as it fought. Its totals are those of the latest settling."""
    first = settlement.counts.get(AT_BATTLE + figure)
    return settlement.totals[figure][0] if first is None else first


def purse_of(settlement: Settlement) -> int:
    """What there was to loot."""
    return at_battle(settlement, "Credits") - settlement.forfeited


def load_fight(campaign: Campaign, battle_id: str, gang_id: str) -> Aftermath:
    file = campaign.file
    battle = file.require(Battle, battle_id)
    sides = sides_of(campaign, battle_id)
    own = next((side for side in sides if side.gang_id == gang_id), None)
    if own is None:
        raise Refusal("The gang took no part in that battle.")

    def crew(side: Side) -> Crew | None:
        return file.get(Crew, crew_id(battle_id, side.gang_id))

    def opponent(side: Side) -> Opponent:
        gang = file.get(Gang, side.gang_id)
        elsewhere = gang is None or not campaign.may_edit(gang.id)
        record = settled(campaign, battle_id, side.gang_id)
        return Opponent(side, gang, crew(side), record, elsewhere)

    key = settlement_id(battle_id, gang_id)
    return Aftermath(
        battle,
        own,
        crew(own),
        [opponent(side) for side in sides if side is not own],
        file.get(Settlement, key)
        or Settlement(id=key, owner=gang_id, battle_id=battle_id, voided=True),
    )


def is_late(campaign: Campaign, settlement: Settlement) -> bool:
    """The gang has settled later battles."""
    sql = "SELECT 1 FROM settlement WHERE owner = ? AND number > ? LIMIT 1"
    return bool(campaign.file.query(sql, settlement.owner, settlement.number))


def later_settlements(campaign: Campaign, settlement: Settlement) -> list[Settlement]:
    clause = "WHERE owner = ? AND number > ? ORDER BY number"
    return campaign.file.find(Settlement, clause, settlement.owner, settlement.number)


_WON_SINCE = """
    SELECT 1 FROM battle AS later WHERE stake = ?1 AND status = 'played'
        AND (day, rowid) > (SELECT day, rowid FROM battle WHERE id = ?2)
        AND EXISTS (SELECT 1 FROM side WHERE battle_id = later.id AND outcome = 'won')
"""


def fought_over_since(campaign: Campaign, battle: Battle) -> set[str]:
    """The battle's stake, if a later battle has decided it or it has passed to a third gang."""
    third = (
        " UNION ALL SELECT 1 FROM holding WHERE stake = ?1"
        " AND owner NOT IN (SELECT gang_id FROM side WHERE battle_id = ?2)"
    )
    decided = battle.stake and campaign.file.query(_WON_SINCE + third, battle.stake, battle.id)
    return {battle.stake} if decided else set()


def stake_settled_since(campaign: Campaign, fight: Aftermath) -> bool:
    """The gang has settled a later battle for this stake before this one."""
    own = " AND id IN (SELECT battle_id FROM settlement WHERE owner = ?3 AND NOT voided)"
    battle = fight.battle
    return bool(campaign.file.query(_WON_SINCE + own, battle.stake, battle.id, fight.side.gang_id))


def is_first_meeting(campaign: Campaign, fight: Aftermath) -> bool:
    """Whether some opponent has not been fought in an earlier battle of the record."""
    battle = fight.battle
    met = campaign.file.query(
        "SELECT theirs.gang_id, theirs.name FROM side AS ours"
        " JOIN battle ON battle.id = ours.battle_id"
        " JOIN side AS theirs ON theirs.battle_id = battle.id AND theirs.id != ours.id"
        " LEFT JOIN settlement ON settlement.battle_id = battle.id AND settlement.owner = ?"
        " WHERE ours.gang_id = ? AND battle.status = 'played' AND battle.id != ?"
        # Of two battles on one day, the one that was settled first came first.
        " AND (battle.day < ? OR settlement.number BETWEEN 1 AND ?)",
        *(fight.side.gang_id, fight.side.gang_id, battle.id, battle.day, fight.settlement.number),
    )
    known = {gang_id or name.casefold() for gang_id, name in met}
    return any((each.side.gang_id or each.name.casefold()) not in known for each in fight.opponents)
