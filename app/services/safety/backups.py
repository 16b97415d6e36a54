"""When backups are made, and how they are put to a player."""

from datetime import timedelta
from itertools import count
from pathlib import Path

from app.services.books import Campaign
from app.services.words import moment_words
from app.storage.backups import Backup, Reason, back_up, backups_of
from app.storage.opening import SUFFIX

ONE_SITTING = timedelta(minutes=2)
REASONS: dict[Reason, str] = {
    "opening": "On opening",
    "work": "While working",
    "closing": "On closing",
    "merge": "Before a merge",
    "migration": "Before an upgrade",
    "rescue": "When the file went",
    "request": "On request",
}


def before_merge(campaign: Campaign) -> None:
    """Call it outside any transaction. A pile of reports taken in one sitting shares one backup."""
    file = campaign.file
    if file.path is None:
        return
    for last in backups_of(file.path)[:1]:
        is_recent = timedelta() <= file.clock() - last.made < ONE_SITTING
        if is_recent and (last.reason, last.campaign_id) == ("merge", campaign.info.id):
            return
    back_up(file, "merge")


def when(backup: Backup) -> str:
    return moment_words(backup.made)


def free_name(beside: Path, mark: str) -> Path:
    """Such as "Dust Bowl restored 2.ashledger": a name that no file has yet."""
    names = (f"{beside.stem[:60]} {mark}{f' {n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return next(path for name in names if not (path := beside.with_name(name)).exists())
