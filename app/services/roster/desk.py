"""Where the gang editor's acts go: straight to the file, or into a wizard's draft."""

from collections.abc import Callable
from typing import Any

from app.services.books import Campaign
from app.services.roster.cards import GangSheet
from app.services.roster.roster import Roster


class Desk:
    is_draft = False  # inside a wizard, where no other wizard or operation can start

    def __init__(self, campaign: Campaign, gang_id: str) -> None:
        self.campaign, self.gang_id = campaign, gang_id

    @property
    def sheet(self) -> GangSheet:
        return self.campaign.sheet(self.gang_id)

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
        self.campaign.perform(
            self.gang_id, act.__name__, lambda roster: act(roster, *args, **kwargs), waive=waive
        )
