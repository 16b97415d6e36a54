"""Carries the editor's acts to its desk, and refusals back to the player."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from PySide6.QtWidgets import QWidget

from app.errors import Refusal
from app.rules.ruleset import Rules
from app.services.roster.cards import GangSheet
from app.services.roster.desk import Desk
from app.services.roster.roster import Roster
from app.ui.kit.dialogs import tell, with_waiver
from app.ui.shell import Shell

P = ParamSpec("P")


class Clerk:
    desk: Desk  # set by the editor before anything is shown

    def __init__(self, shell: Shell, parent: QWidget) -> None:
        self.shell, self.parent = shell, parent

    @property
    def sheet(self) -> GangSheet:
        return self.desk.sheet

    @property
    def rules(self) -> Rules:
        return self.desk.campaign.rules

    @property
    def may_edit(self) -> bool:
        return self.desk.campaign.may_edit(self.desk.gang_id)

    def submit(
        self, act: Callable[Concatenate[Roster, P], str], *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """For forms, which show a refusal themselves. False if the player backed out."""
        return with_waiver(
            self.parent, lambda waive: self.desk.perform(act, args, kwargs, waive=waive)
        )

    def do(
        self, act: Callable[Concatenate[Roster, P], str], *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        try:
            return self.submit(act, *args, **kwargs)
        except Refusal as refusal:
            tell(self.parent, "That cannot be done", str(refusal))
            return False

    def later(
        self, act: Callable[Concatenate[Roster, P], str], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], bool]:
        """For a menu or a button."""
        return lambda: self.do(act, *args, **kwargs)

    def wizard(
        self, procedure: Callable[..., object], **arguments: object
    ) -> Callable[[], bool] | None:
        """None inside a wizard, which has pages of its own for these."""
        if self.desk.is_draft:
            return None
        return lambda: self.shell.run_wizard(procedure, self.desk.gang_id, **arguments)
