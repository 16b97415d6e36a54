"""A death that is entered by hand, with all that the rules make follow from any death."""

from typing import NoReturn

from app.errors import Refusal
from app.models.gang import Fighter
from app.services.post_battle.effects import kill
from app.services.post_battle.registry import FUNCTIONS
from app.services.post_battle.scene import Scene, Scope
from app.services.procedure.questions import Page
from app.services.procedure.work import Work
from app.services.roster.roster import Roster
from app.services.roster.sheet import gang_sheet


class _OfAnAct(Work):
    """An act has its roster, and nothing else of the campaign."""

    def __init__(self, roster: Roster) -> None:
        self.rules, self.gang_id, self.rosters = roster.rules, roster.id, {roster.id: roster}
        self.lines = roster.lines

    def say(self, text: str, rule: str = "") -> None:
        self.roster.say(text, rule)

    def __getattr__(self, name: str) -> NoReturn:
        raise Refusal("A rule that follows this death can be used only after a battle.")


def die(roster: Roster, fighter: Fighter) -> None:
    """An act asks nothing, so it stops at a house rule that has dice or a choice."""
    scene = Scene(_OfAnAct(roster), FUNCTIONS, gang_sheet(roster, checked=False))
    scope = Scope.named(scene, "death", "A death")
    asked = next(kill(scope, fighter, "nothing" if fighter.status == "captured" else "all"), ())
    for question in () if isinstance(asked, Page) else asked:
        roster.say(f"Left to enter by hand: {question.label}")
