"""Which claims wait for a gang. Screens ask often, so this imports none of the sequence."""

from app.models.battle import Battle, Side
from app.models.settlement import TOLD, UNFOUGHT, BattleClaim, Settlement
from app.services.books import Campaign

# A claim on a battle waits until the gang has settled that battle, or is settling it.
_OPEN = f"""
    WHERE target = ?1 AND (battle_id = ?2 OR withdrawn OR instr(id, '{UNFOUGHT}') OR NOT EXISTS (
        SELECT 1 FROM side WHERE side.battle_id = battleclaim.battle_id AND gang_id = ?1
    ) OR EXISTS (
        SELECT 1 FROM settlement WHERE settlement.battle_id = battleclaim.battle_id
            AND settlement.owner = ?1 AND NOT voided
    )) AND coalesce((SELECT terms FROM claimanswer WHERE id = battleclaim.id || '/answer'), '')
        NOT IN (?3, CASE WHEN withdrawn THEN '' ELSE kind || ' ' || amount END)
    ORDER BY rowid
"""
# The record has since been changed, as when both sides reported a win.
_OVERRULED = """
    NOT voided AND EXISTS (
        SELECT 1 FROM side JOIN battle ON battle.id = side.battle_id
        WHERE side.battle_id = settlement.battle_id AND +gang_id = settlement.owner
            AND status = 'played' AND json_extract(counts, '$.' || outcome) IS NULL)
    AND json_extract(counts, '$.won', '$.lost', '$.draw') != '[null,null,null]'
"""
_OUTCOMES = {"won": "a win", "lost": "a defeat", "draw": "a draw"}


def open_claims(campaign: Campaign, gang_id: str, settling: str = "") -> list[BattleClaim]:
    return campaign.file.find(BattleClaim, _OPEN, gang_id, settling, TOLD)


def voided_elsewhere(campaign: Campaign, gang_id: str) -> list[Settlement]:
    clause = (
        "WHERE owner = ? AND number AND (SELECT status FROM battle WHERE id = battle_id) = 'void'"
    )
    return campaign.file.find(Settlement, f"{clause} ORDER BY number DESC", gang_id)


def overruled(campaign: Campaign, gang_id: str) -> list[Settlement]:
    """Those made for another result than the battle's record now has."""
    return campaign.file.find(Settlement, f"WHERE owner = ? AND {_OVERRULED}", gang_id)


def _overruled_words(campaign: Campaign, settlement: Settlement) -> str:
    file, battle_id = campaign.file, settlement.battle_id
    (side,) = file.find(Side, "WHERE battle_id = ? AND gang_id = ?", battle_id, settlement.owner)
    taken = next(words for outcome, words in _OUTCOMES.items() if outcome in settlement.counts)
    return (
        f"The battle of {file.require(Battle, battle_id).day} was settled as {taken}, but is on"
        f" record as {_OUTCOMES[side.outcome]}: its rewards must be taken back and settled again"
    )


def may_have_claims(campaign: Campaign) -> set[str]:
    """A quick look at every gang. `pending_claims` is empty for all others."""
    rows = campaign.file.query(
        "SELECT target FROM battleclaim LEFT JOIN claimanswer"
        " ON claimanswer.id = battleclaim.id || '/answer' WHERE coalesce(terms, '')"
        " NOT IN (?, CASE WHEN withdrawn THEN '' ELSE kind || ' ' || amount END)"
        " UNION SELECT owner FROM settlement"
        " WHERE battle_id IN (SELECT id FROM battle WHERE status = 'void') AND number"
        f" UNION SELECT owner FROM settlement WHERE {_OVERRULED}",
        TOLD,
    )
    return {gang_id for (gang_id,) in rows}


def pending_claims(campaign: Campaign, gang_id: str) -> list[str]:
    """What `settle_claims` would deal with, in words."""
    claims = open_claims(campaign, gang_id)
    return [
        *(
            "A battle that the gang had settled was voided"
            for _ in voided_elsewhere(campaign, gang_id)
        ),
        *(_overruled_words(campaign, each) for each in overruled(campaign, gang_id)),
        *(f"Withdrawn: {each.text}" if each.withdrawn else each.text for each in claims),
    ]
