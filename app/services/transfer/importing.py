"""Bringing a gang in: read it once, preview it as often as the player likes, then save it."""

from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from app.errors import Refusal
from app.rules.limits import IMPORT_BYTES, NAME_LENGTH, read_import
from app.rules.ruleset import Rules
from app.services.books import Campaign
from app.services.exchange import envelope, gang_file
from app.services.transfer import rows
from app.services.transfer.arrival import Arrival, Wishes
from app.services.transfer.founding import found_from_sheet
from app.services.transfer.names import tidy
from app.services.transfer.yaktribe import from_yaktribe
from app.services.transfer.yaktribe_file import YakGang, read_yaktribe
from app.storage.opening import blank


@dataclass(frozen=True)
class Source:
    name: str  # what to call the gang, unless the player says
    content: rows.Table | YakGang | Path  # a path for one of our own gang files


def _from_text(text: str, source: str, name: str) -> Source:
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    if text.lstrip("\ufeff \t\r\n").startswith(("{", "[")):
        gang = read_yaktribe(text, source)
        return Source(gang.gang_name or name, gang)
    return Source(name, rows.from_text(text, source))


def read_pasted(text: str) -> Source:
    if len(text) > IMPORT_BYTES:
        raise Refusal(f"The clipboard holds over {IMPORT_BYTES // 1_000_000} MB.")
    return _from_text(text, "The clipboard", "Pasted gang")


def read_file(path: Path) -> Source:
    """What kind of file it is goes by its content, whatever it is called."""
    content, name = read_import(path), tidy(path.stem)[:NAME_LENGTH] or "Imported gang"
    if envelope.kind_of(path):
        return Source("", path)
    if rows.is_workbook(content):
        return Source(name, rows.from_workbook(content, path.name))
    text = from_bytes(content).best()
    if text is None:
        raise Refusal(f"{path.name} is not a gang sheet, a YakTribe export or a gang file.")
    return _from_text(str(text), path.name, name)


def scratch_campaign(rules: Rules) -> Campaign:
    """An empty campaign in memory, to try something in."""
    campaign = Campaign(blank())
    campaign.rules = rules
    return campaign


def preview(campaign: Campaign, source: Source, wishes: Wishes) -> Arrival:
    """The gang as it would arrive. Nothing changes, and its name may still be taken."""
    name, content = tidy(wishes.name) or source.name, source.content
    with scratch_campaign(campaign.rules) as scratch:
        if not isinstance(content, Path):
            return _arrival(scratch, content, name, wishes)
        if wishes.gang_type:
            raise Refusal(f"{content.name} has a gang type of its own, which cannot be changed.")
        key = gang_file.import_gang(scratch, content, name)
        return Arrival("a gang file", scratch.roster(key), scratch.sheet(key))


def _arrival(
    campaign: Campaign, content: rows.Table | YakGang, name: str, wishes: Wishes
) -> Arrival:
    if isinstance(content, YakGang):
        return from_yaktribe(campaign, content, name, wishes)
    return found_from_sheet(campaign, content, name, wishes)


class UnknownNames(Refusal):
    def __init__(self, arrival: Arrival) -> None:
        lines = (
            f"{u.where.capitalize()}: there is no {u.what} called “{u.name}”.{u.nearest}"
            for u in arrival.blocking
        )
        super().__init__("\n".join(lines))


def bring_in(campaign: Campaign, source: Source, wishes: Wishes) -> Arrival:
    """One undo step."""
    name, content = tidy(wishes.name) or source.name, source.content
    if isinstance(content, Path):
        name = preview(campaign, source, wishes).sheet.name
        key = gang_file.import_gang(campaign, content, name)
        return Arrival("a gang file", campaign.roster(key), campaign.sheet(key))
    arrival = _arrival(campaign, content, name, wishes)
    if arrival.blocking:
        raise UnknownNames(arrival)
    with campaign.operation("import-gang") as edit:
        edit.save(arrival.roster)
        edit.put(*arrival.notes)
        edit.operation.details = [arrival.totals, *arrival.findings]
        edit.say(f"Imported {arrival.sheet.name} from {arrival.origin}")
    return arrival
