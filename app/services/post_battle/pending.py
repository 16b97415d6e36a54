"""Which claims wait for a gang. Screens ask often, so this imports none of the sequence."""

from app.models.settlement import TOLD, BattleClaim, Settlement
from app.services.books import Campaign

# A claim on a battle waits until the gang has settled that battle, or is settling it.
_OPEN = """
    WHERE target = ?1 AND (battle_id = ?2 OR withdrawn OR NOT EXISTS (
        SELECT 1 FROM side WHERE side.battle_id = battleclaim.battle_id AND gang_id = ?1
    ) OR EXISTS (
        SELECT 1 FROM settlement WHERE settlement.battle_id = battleclaim.battle_id
            AND settlement.owner = ?1 AND NOT voided
    )) AND coalesce((SELECT terms FROM claimanswer WHERE id = battleclaim.id || '/answer'), '')
        NOT IN (?3, CASE WHEN withdrawn THEN '' ELSE kind || ' ' || amount END)
    ORDER BY rowid
"""


def open_claims(campaign: Campaign, gang_id: str, settling: str = "") -> list[BattleClaim]:
    return campaign.file.find(BattleClaim, _OPEN, gang_id, settling, TOLD)


def voided_elsewhere(campaign: Campaign, gang_id: str) -> list[Settlement]:
    clause = (
        "WHERE owner = ? AND number AND (SELECT status FROM battle WHERE id = battle_id) = 'void'"
    )
    return campaign.file.find(Settlement, f"{clause} ORDER BY number DESC", gang_id)


def pending_claims(campaign: Campaign, gang_id: str) -> list[str]:
    """What `settle_claims` would deal with, in words."""
    voided = ["A battle that the gang had settled was voided"] * len(
        voided_elsewhere(campaign, gang_id)
    )
    found = open_claims(campaign, gang_id)
    return voided + [f"Withdrawn: {each.text}" if each.withdrawn else each.text for each in found]
