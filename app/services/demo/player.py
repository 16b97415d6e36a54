"""An invented player at the wizard. Most questions get the answer that the wizard suggests."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from app.models.entity import MASTER
from app.services.books import Campaign
from app.services.demo.manager import Manager
from app.services.demo.spending import spend
from app.services.procedure.autoplay import autoplay
from app.services.procedure.questions import Errands, Pick, PickMany
from app.services.procedure.run import Asked, Run
from app.services.procedure.work import Procedure
from app.services.roster.advancing import free_advances
from app.services.roster.roster import Roster
from app.services.roster.sheet import gang_sheet

Shopper = Callable[[Manager], None]
# By a question's purpose: how often the player thinks for themselves.
_WHIMS = {"advancement": 0.8, "action": 0.15, "captive": 0.5, "profile": 0.75, "patient": 0.5}
_BRISK_WHIMS = {"advancement": 0.3}
_TOO_FEW, _WORTH_A_TRIP = 8, 50


class Player:
    """A `brisk` one plays for a large club: it seldom shops, and notes no rounds at the table."""

    def __init__(self, campaign: Campaign, random: Random, *, brisk: bool = False) -> None:
        self.campaign, self.random, self.brisk = campaign, random, brisk

    def play(
        self, procedure: Procedure, gang_id: str = MASTER, shop: Shopper = spend, **arguments: Any
    ) -> None:
        run = Run(self.campaign, procedure, gang_id, random=self.random, saves=False, **arguments)
        autoplay(run, partial(self.answer, run, shop))
        run.finish()

    def roll_free_advances(self, gang_id: str) -> None:
        if any(todo.kind == "advance" for todo in self.campaign.sheet(gang_id).todos):
            self.play(free_advances, gang_id)

    def answer(self, run: Run, shop: Shopper, asked: Asked) -> Any:
        """None takes the suggestion, which spares the run a replay."""
        question, random = asked.question, self.random
        if isinstance(question, Errands):
            return self._errands(run, shop) or None
        if not isinstance(question, Pick | PickMany):
            return None
        keys = [option.key for option in question.options if option.key and not option.obstacle]
        if isinstance(question, Pick):
            whims = _BRISK_WHIMS if self.brisk else _WHIMS
            whim = 1 if question.default is None else whims.get(question.purpose, 0)
            key = random.choice(keys) if keys and random.random() < whim else None
            return None if key == question.default else key
        if self.brisk:
            return None
        if question.purpose == "crew" and len(question.default) < len(keys):
            # The Leader and Champions head the roster, and are seldom left at home.
            keen = sorted(keys, key=lambda key: random.random() * (keys.index(key) + 2))
            return keen[: len(question.default)]
        if question.purpose == "sell":
            return [key for key in keys if random.random() < 0.3] or None
        return None

    def _has_errands(self, roster: Roster) -> bool:
        """A quick look, which spares working out the sheet."""
        free = [fighter for fighter in roster.members() if fighter.status != "captured"]
        urgent = len(free) < _TOO_FEW or (roster.vehicles and not all(f.vehicle_id for f in free))
        return roster.credits >= _WORTH_A_TRIP and (bool(urgent) or self.random.random() < 0.15)

    def _errands(self, run: Run, shop: Shopper) -> list[dict[str, Any]]:
        """Tried on the run's own roster and taken back, for the run to carry out as an answer."""
        roster = run.work.roster
        if self.brisk and shop is spend and not self._has_errands(roster):
            return []
        restore, manager = roster.checkpoint(), Manager(roster, gang_sheet(roster), self.random)
        shop(manager)
        restore()
        return manager.errands
