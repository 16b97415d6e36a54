"""Where the gang editor's acts go: straight to the file, or into a wizard's draft."""

from collections.abc import Callable
from typing import Any

from app.services.books import Campaign
from app.services.roster.cards import GangSheet
from app.services.roster.roster import Roster
from app.services.roster.unsettled import guarded, sheet_today

_REFUNDS = frozenset({"refund", "discard", "dismiss", "retire", "dismantle"})  # names of acts


class Desk:
    is_draft = False  # inside a wizard, where no other wizard or operation can start

    def __init__(self, campaign: Campaign, gang_id: str) -> None:
        self.campaign, self.gang_id = campaign, gang_id

    @property
    def sheet(self) -> GangSheet:
        return sheet_today(self.campaign, self.gang_id)

    @property
    def can_take_back(self) -> bool:
        """Outside a wizard, that is what Undo is for."""
        return False

    def take_back(self) -> None:
        self.campaign.undo()

    def roster(self) -> Roster:
        """For reading and previews. Put back whatever you change."""
        return self.campaign.roster(self.gang_id)

    def perform(
        self, act: Callable[..., str], args: tuple[Any, ...], kwargs: dict[str, Any], *, waive: bool
    ) -> None:
        name = act.__name__
        deed = guarded(
            self.campaign, lambda roster: act(roster, *args, **kwargs), refunds=name in _REFUNDS
        )
        self.campaign.perform(self.gang_id, name, deed, waive=waive)
