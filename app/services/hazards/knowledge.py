"""Which hazards a gang has learned. Only the master, which has them all, can say."""

from app.models.entity import derived_id
from app.models.hazards import Hazard, Scouting
from app.storage.file import CampaignFile


def hazards_in(file: CampaignFile, week: str) -> list[Hazard]:
    return file.find(Hazard, "WHERE week = ? ORDER BY at, rowid", week)


def scoutings(file: CampaignFile, gang_id: str, week: str) -> list[Scouting]:
    return file.find(Scouting, "WHERE owner = ? AND week = ? ORDER BY at, id", gang_id, week)


def scouted(file: CampaignFile, gang_id: str, week: str) -> set[str]:
    """The ids of the hazards that the gang has paid for.

    The draw is fixed by the gang's id and the hazards' random ones, so undoing a Quick Scout and
    paying again finds the same hazard. Each draws among those entered by then, so that a later
    entry changes nothing that was told. With none to draw it waits for the next.
    """
    unknown, known = hazards_in(file, week), set[str]()
    for scouting in scoutings(file, gang_id, week):
        if scouting.full:
            return known | {hazard.id for hazard in unknown}
        if pool := [hazard for hazard in unknown if hazard.at <= scouting.at] or unknown[:1]:
            drawn = min(pool, key=lambda hazard: derived_id(gang_id, hazard.id))
            unknown.remove(drawn)
            known.add(drawn.id)
    return known
