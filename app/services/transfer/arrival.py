"""A gang on its way in: worked out in full for the preview, and not yet saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.models.gang import Note
from app.services.roster.cards import GangSheet
from app.services.roster.roster import Roster
from app.services.transfer.names import KEEP, Unknown
from app.services.words import counted


@dataclass(frozen=True)
class Wishes:
    """What the player adds to what the file says."""

    name: str = ""
    gang_type: str = ""
    matches: Mapping[str, str] = field(default_factory=dict)  # by unknown name


@dataclass
class Arrival:
    origin: str  # for the history: "a gang sheet"
    roster: Roster
    sheet: GangSheet
    unknown: list[Unknown] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # what was assumed, moved or left out
    notes: list[Note] = field(default_factory=list)
    # Names without which the gang cannot be priced. They must be matched before it comes in.
    blocking: list[Unknown] = field(default_factory=list)

    @property
    def totals(self) -> str:
        sheet = self.sheet
        counts = [(len(sheet.fighters), "fighter"), (len(sheet.vehicles), "vehicle")]
        models = [counted(count, word) for count, word in counts if count]
        return (
            f"{' and '.join(models) or 'No fighters'}. Rating {sheet.rating.amount},"
            f" credits {sheet.credits}, wealth {sheet.wealth.amount}."
        )

    @property
    def findings(self) -> list[str]:
        """What the history keeps of the import."""
        return [*map(_settled, self.unknown), *self.remarks]

    @property
    def checklist(self) -> list[str]:
        return [
            *(f"Breach: {breach.message}" for breach in self.sheet.breaches),
            *(f"To do: {todo.message}" for todo in self.sheet.todos),
        ]


def _settled(unknown: Unknown) -> str:
    start = f"The {unknown.what} “{unknown.name}”{unknown.at}"
    if unknown.match not in ("", KEEP):
        return f"{start} was taken as {unknown.match}."
    fate = "is in the gang's notes" if unknown.what == "territory" else "is kept as a custom entry"
    return f"{start} is not in these rules, and {fate}.{unknown.nearest}"
