"""What to print, and how. This module is light: the window and the command line read it early."""

from dataclasses import dataclass, field
from datetime import date

from app.printing.marks import MM

DOCUMENTS = {
    "roster": "Roster",
    "cards": "Cards",
    "crib": "Crib sheet",
    "battle": "Battle sheet",
    "bulletin": "Campaign bulletin",
}
OF_A_GANG = ("roster", "cards", "crib")
PAPERS = {"a4": ("A4", 210 * MM, 297 * MM), "letter": ("Letter", 612.0, 792.0)}
CARD_SIZES = {
    "large": ("100 × 110 mm", 100 * MM, 110 * MM),
    "poker": ("Poker sleeve, 88.9 × 63.5 mm", 88.9 * MM, 63.5 * MM),
}
SELECTIONS = {
    "gang": "The whole gang",
    "crew": "The crew of one battle",
    "changed": "Changed since the last print",
    "blanks": "Blank cards only",
}
MOST_BLANKS = 99


@dataclass(frozen=True)
class Job:
    what: str = "roster"
    gang_id: str = ""
    battle_id: str = ""
    paper: str = "a4"
    landscape: bool = False
    ink_saving: bool = False
    card_size: str = "large"
    selection: str = "gang"
    portraits: bool = True
    blanks: int = 0
    day: date = field(default_factory=date.today)

    @property
    def needs_battle(self) -> bool:
        return self.what == "battle" or (self.what, self.selection) == ("cards", "crew")

    @property
    def page(self) -> tuple[float, float]:
        _, short, long = PAPERS[self.paper]
        return (long, short) if self.landscape else (short, long)
