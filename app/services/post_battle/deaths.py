"""A death that is entered by hand, with all that the rules make follow from any death."""

from app.models.entity import new_id
from app.models.gang import Fighter
from app.services.post_battle.effects import kill
from app.services.post_battle.facts import Dealings
from app.services.post_battle.registry import FUNCTIONS
from app.services.post_battle.scene import Scene, Scope
from app.services.procedure.questions import Page
from app.services.procedure.work import Worksheet
from app.services.roster.roster import Roster
from app.services.roster.sheet import gang_sheet


def die(roster: Roster, fighter: Fighter) -> None:
    """An act asks nothing, so it stops at a house rule that has dice or a choice."""
    work = Worksheet(roster.rules, roster.id, new_id())
    work.rosters[roster.id], work.lines = roster, roster.lines
    scene = Scene(work, FUNCTIONS, gang_sheet(roster, checked=False), Dealings())
    scope = Scope.named(scene, "death", "A death")
    asked = next(kill(scope, fighter, "nothing" if fighter.status == "captured" else "all"), ())
    for question in () if isinstance(asked, Page) else asked:
        roster.say(f"Left to enter by hand: {question.label}")
