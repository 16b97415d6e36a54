"""Rating and wealth over time, sampled from the totals that each operation recorded."""

import json
from dataclasses import dataclass, field
from datetime import date, datetime

from app.services.books import Campaign
from app.services.campaign.cycles import DAY

SAMPLES = 24
Series = dict[str, list[int | None]]  # by gang, a figure for each day; None before it was founded

_AT_MARKS = """
    SELECT gang.id, mark.key, totals.rating, totals.wealth
    FROM gang CROSS JOIN json_each(?) mark CROSS JOIN totals
    WHERE standing = 'admitted' AND totals.rowid = (
        SELECT rowid FROM totals WHERE owner = gang.id AND seq <= mark.value
        ORDER BY seq DESC LIMIT 1)
"""


@dataclass(frozen=True)
class Trends:
    """Empty until a battle has been settled. The first day is the eve of that."""

    days: list[date] = field(default_factory=list)
    rating: Series = field(default_factory=dict)
    wealth: Series = field(default_factory=dict)


def _marks(campaign: Campaign) -> dict[date, int]:
    """The operation at which to read each day. Sampling keeps a long history cheap."""
    query = campaign.file.query
    fought = query("SELECT seq FROM totals WHERE battles > 0 ORDER BY rowid LIMIT 1")
    if not fought:
        return {}
    first, ((last,),) = fought[0][0], query("SELECT max(seq) FROM operation")
    spread = {first + (last - first) * step // SAMPLES for step in range(SAMPLES + 1)}
    rows = query(
        "SELECT seq, at FROM operation WHERE seq IN (SELECT value FROM json_each(?)) ORDER BY seq",
        json.dumps(sorted(spread)),
    )
    marks: dict[date, int] = {}
    for seq, at in rows:
        day = datetime.fromisoformat(at).astimezone().date()
        if not marks:
            marks[day - DAY] = first - 1
        # A player's report can be older than what the master did before accepting it.
        marks[max(day, *marks)] = seq
    return marks


def trends(campaign: Campaign) -> Trends:
    marks = _marks(campaign)
    found = Trends(list(marks))
    for key, place, rating, wealth in campaign.file.query(
        _AT_MARKS, json.dumps(list(marks.values()))
    ):
        if key not in found.rating:
            found.rating[key], found.wealth[key] = [None] * len(marks), [None] * len(marks)
        if rating:
            found.rating[key][place], found.wealth[key][place] = rating, wealth
    return found
