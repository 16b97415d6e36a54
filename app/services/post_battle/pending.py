"""Which claims wait for a gang. Screens ask often, so this imports none of the sequence."""

from typing import NamedTuple

from app.models.battle import Battle, Side
from app.models.settlement import TOLD, UNFOUGHT, BattleClaim, Settlement, settlement_id
from app.services.books import Campaign
from app.services.words import short_date

SHORTFALL = "/shortfall"  # after a claim's id: the claim back for what could not be paid
_UNANSWERED = f"""
    coalesce((SELECT terms FROM claimanswer WHERE id = battleclaim.id || '/answer'), '')
        NOT IN ('{TOLD}', CASE WHEN withdrawn THEN '' ELSE kind || ' ' || amount END)
"""
# A claim on a battle waits until the gang has settled that battle, or is settling it.
_OPEN = f"""
    WHERE target = ?1 AND (battle_id = ?2 OR withdrawn OR instr(id, '{UNFOUGHT}') OR NOT EXISTS (
        SELECT 1 FROM side WHERE side.battle_id = battleclaim.battle_id AND gang_id = ?1
    ) OR EXISTS (
        SELECT 1 FROM settlement WHERE settlement.battle_id = battleclaim.battle_id
            AND settlement.owner = ?1 AND NOT voided
    )) AND {_UNANSWERED}
    ORDER BY rowid
"""
_CLAIMED = f"""
    SELECT target FROM battleclaim WHERE {_UNANSWERED}
    UNION SELECT owner FROM settlement
    WHERE battle_id IN (SELECT id FROM battle WHERE status = 'void') AND number
"""
# A settlement counts 1 for its outcome. The record may have been changed since, as when both sides
# reported a win.
_OWED = """
    SELECT battle.id, gang.id, gang.name, day, counts IS NOT NULL FROM side
    LEFT JOIN settlement
        ON settlement.battle_id = side.battle_id AND +settlement.owner = gang_id AND NOT voided
    CROSS JOIN battle ON battle.id = side.battle_id CROSS JOIN gang ON gang.id = gang_id
    WHERE status = 'played' AND (counts IS NULL OR NOT instr(counts, '"' || outcome || '":')
        AND json_extract(counts, '$.won', '$.lost', '$.draw') != '[null,null,null]') AND {}
    ORDER BY day, battle.rowid, gang.name
"""
_OUTCOMES = {"won": "a win", "lost": "a defeat", "draw": "a draw"}


class Owed(NamedTuple):
    """A post-battle sequence that a gang has still to do."""

    battle_id: str
    gang_id: str
    name: str  # the gang's
    day: str
    overruled: bool  # it was done for another result, and must be done again


def open_claims(campaign: Campaign, gang_id: str, settling: str = "") -> list[BattleClaim]:
    return campaign.file.find(BattleClaim, _OPEN, gang_id, settling)


def voided_elsewhere(campaign: Campaign, gang_id: str) -> list[Settlement]:
    clause = (
        "WHERE owner = ? AND number AND (SELECT status FROM battle WHERE id = battle_id) = 'void'"
    )
    return campaign.file.find(Settlement, f"{clause} ORDER BY number DESC", gang_id)


def unsettled(campaign: Campaign) -> list[Owed]:
    """Of every admitted gang, oldest first."""
    return [Owed(*row) for row in campaign.file.query(_OWED.format("standing = 'admitted'"))]


def overruled(campaign: Campaign, gang_id: str) -> list[Settlement]:
    """Those made for another result than the battle's record now has."""
    file = campaign.file
    owed = (Owed(*row) for row in file.query(_OWED.format("gang_id = ?"), gang_id))
    keys = [settlement_id(each.battle_id, gang_id) for each in owed if each.overruled]
    return [file.require(Settlement, key) for key in keys]


def overruled_words(campaign: Campaign, settlement: Settlement) -> str:
    file, battle_id = campaign.file, settlement.battle_id
    (side,) = file.find(Side, "WHERE battle_id = ? AND gang_id = ?", battle_id, settlement.owner)
    taken = next(words for outcome, words in _OUTCOMES.items() if outcome in settlement.counts)
    day = short_date(file.require(Battle, battle_id).day)
    return (
        f"The battle of {day} was settled as {taken}, but is on"
        f" record as {_OUTCOMES[side.outcome]}: its rewards must be taken back and settled again"
    )


def may_have_claims(campaign: Campaign, owed: list[Owed]) -> set[str]:
    """A quick look at every admitted gang. `pending_claims` is empty for all others."""
    claimed = {gang_id for (gang_id,) in campaign.file.query(_CLAIMED)}
    return claimed | {each.gang_id for each in owed if each.overruled}


def pending_claims(campaign: Campaign, gang_id: str) -> list[str]:
    """What `settle_claims` would deal with, in words."""
    claims = open_claims(campaign, gang_id)
    return [
        *(
            "A battle that the gang had settled was voided"
            for _ in voided_elsewhere(campaign, gang_id)
        ),
        *(overruled_words(campaign, each) for each in overruled(campaign, gang_id)),
        *(f"Withdrawn: {each.text}" if each.withdrawn else each.text for each in claims),
    ]
