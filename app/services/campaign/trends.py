"""Rating and wealth through the campaign, sampled from the totals that each operation recorded."""

import json
from dataclasses import dataclass, field
from datetime import date, datetime

from app.services.books import Campaign

SAMPLES = 24
Series = dict[str, list[int | None]]  # by gang, a figure for each step; None before it was founded

_AT_MARKS = """
    SELECT gang.id, mark.key, totals.rating, totals.wealth
    FROM gang CROSS JOIN json_each(?) mark CROSS JOIN totals
    WHERE standing = 'admitted' AND totals.rowid = (
        SELECT rowid FROM totals WHERE owner = gang.id AND seq <= mark.value
        ORDER BY seq DESC LIMIT 1)
"""


@dataclass(frozen=True)
class Trends:
    """Even steps through the history, from just before the first battle was settled.

    A step's day is only its label, as the clock that gave it may have been wrong.
    """

    days: list[date] = field(default_factory=list)
    rating: Series = field(default_factory=dict)
    wealth: Series = field(default_factory=dict)


def _marks(campaign: Campaign) -> dict[int, date]:
    """The operations at which to read, each with its day. Sampling keeps a long history cheap."""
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
    days = {seq: datetime.fromisoformat(at).astimezone().date() for seq, at in rows}
    return {first - 1: days[first]} | days


def trends(campaign: Campaign) -> Trends:
    marks = _marks(campaign)
    found = Trends(list(marks.values()))
    for key, place, rating, wealth in campaign.file.query(_AT_MARKS, json.dumps(list(marks))):
        if key not in found.rating:
            found.rating[key], found.wealth[key] = [None] * len(marks), [None] * len(marks)
        if rating:
            found.rating[key][place], found.wealth[key][place] = rating, wealth
    return found
