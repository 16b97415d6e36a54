"""The calendar as an iCalendar file, for phones and shared calendars."""

from datetime import date
from pathlib import Path

from icalendar import Calendar, Event

from app.errors import Refusal
from app.services.books import Campaign
from app.services.campaign.agenda import entries
from app.services.campaign.cycles import DAY, periods
from app.storage.opening import written_whole

_OPENING = b"BEGIN:VCALENDAR"


def ical(campaign: Campaign, gang_id: str = "") -> bytes:
    """Cycles, events and battles, all-day. With a gang, only its own battles.

    Each keeps its UID, so importing the file again updates a calendar rather than doubling it.
    """
    name, calendar = campaign.info.name, Calendar()
    ((revision,),) = campaign.file.query("SELECT max(seq) FROM operation")
    calendar.add("prodid", "-//Ashledger//Campaign calendar//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", name)

    def add(key: str, first: date, last: date, summary: str, description: str) -> None:
        event = Event()
        event.add("uid", key)
        event.add("dtstamp", campaign.file.clock())
        event.add("sequence", revision)
        event.add("dtstart", first)
        event.add("dtend", last + DAY)  # the format's end is exclusive
        event.add("summary", summary)
        event.add("transp", "TRANSPARENT")
        if description:
            event.add("description", description)
        calendar.add_component(event)

    for period in periods(campaign):
        reminder = period.phase.reminder if period.phase else ""
        add(period.id, period.first, period.last, f"{name}: {period.title}", reminder)
    for entry in entries(campaign):
        if entry.kind != "challenge" and (not gang_id or not entry.gangs or gang_id in entry.gangs):
            description = "\n".join(filter(None, (entry.about, entry.result)))
            add(entry.id, entry.day, entry.last, entry.title, description)
    if not calendar.subcomponents:
        raise Refusal("The calendar is empty, so there is nothing to export.")
    content: bytes = calendar.to_ical()
    return content


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return True
    with path.open("rb") as existing:
        return existing.read(len(_OPENING)) in (b"", _OPENING)


def export(campaign: Campaign, path: Path, gang_id: str = "") -> None:
    """It may replace an earlier calendar file, and nothing else."""
    content = ical(campaign, gang_id)
    with written_whole(path) as scratch:
        if not _is_replaceable(path):
            raise Refusal(f"{path.name} exists and is not a calendar. Choose another name.")
        scratch.write_bytes(content)
