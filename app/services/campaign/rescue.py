"""Whether a captive's gang has had its chance of a rescue. Until then nobody may sell or eat it."""

from app.errors import Refusal
from app.models.calendar import Abandonment
from app.models.entity import derived_id
from app.models.gang import Fighter
from app.services.books import Campaign
from app.services.campaign.cycles import today
from app.services.roster.fighters import set_status
from app.services.roster.roster import Roster
from app.services.roster.vehicles import take_free_seat

# A rescue is under way while it is unanswered, still to be fought, or conceded but not claimed.
_UNDER_WAY = """
    SELECT 1 FROM challenge LEFT JOIN answer ON answer.challenge_id = challenge.id
    WHERE stake = ?1 AND NOT withdrawn AND (reply IS NULL OR reply = 'declined')
        AND NOT EXISTS (SELECT 1 FROM seizure WHERE seizure.challenge_id = challenge.id)
    UNION ALL
    SELECT 1 FROM battle WHERE stake = ?1 AND status IN ('scheduled', 'playing')
"""
_HAD_ITS_CHANCE = """
    SELECT 1 FROM abandonment WHERE fighter_id = ?1 AND day >= ?2
    UNION ALL
    SELECT 1 FROM cycle WHERE ended AND first > ?2 AND ?2 != ''
    UNION ALL
    SELECT 1 FROM battle WHERE stake = ?1 AND day >= ?2 AND status = 'played' AND NOT EXISTS (
        SELECT 1 FROM side JOIN fighter ON fighter.owner = side.gang_id
        WHERE side.battle_id = battle.id AND fighter.id = ?1 AND outcome = 'won')
"""


def rescue_under_way(campaign: Campaign, fighter_id: str) -> bool:
    return bool(campaign.file.query(_UNDER_WAY, fighter_id))


def rescue_passed(campaign: Campaign, fighter_id: str, since: str) -> bool:
    """A rescue has failed or been waived, or a whole cycle has gone by without one.

    `since` is the ISO day of the capture, or empty if that is not known.
    """
    had = campaign.file.query(_HAD_ITS_CHANCE, fighter_id, since)
    return bool(had) and not rescue_under_way(campaign, fighter_id)


def release(roster: Roster, fighter: Fighter) -> None:
    set_status(roster, fighter, "active")
    take_free_seat(roster, fighter)


def waive_rescue(campaign: Campaign, fighter_id: str, since: str = "") -> None:
    fighter = campaign.file.require(Fighter, fighter_id)
    if fighter.status != "captured":
        raise Refusal(f"{fighter.name} is not a captive.")
    if rescue_under_way(campaign, fighter_id):
        raise Refusal(f"A rescue of {fighter.name} is under way. Withdraw or cancel it first.")
    day = max(today(campaign).isoformat(), since)
    key = derived_id("abandonment", fighter_id, day)
    with campaign.operation("waive-rescue") as edit:
        edit.put(Abandonment(id=key, owner=fighter.owner, fighter_id=fighter_id, day=day))
        edit.say(f"Gave up the chance to rescue {fighter.name}")
