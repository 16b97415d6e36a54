"""The desk of the gang editor inside a wizard. Its acts are the answer to one question."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from app.models.entity import new_id
from app.services.procedure.run import Run
from app.services.procedure.work import run_errand
from app.services.roster.cards import GangSheet
from app.services.roster.desk import Desk
from app.services.roster.roster import Roster
from app.services.roster.sheet import gang_sheet


class DraftDesk(Desk):
    is_draft = True

    def __init__(self, run: Run, key: str, changed: Callable[[], object]) -> None:
        about = run.asked(key).question.about
        super().__init__(run.campaign, about.id if about else run.draft.owner)
        self.run, self.key, self.changed = run, key, changed

    @cached_property
    def sheet(self) -> GangSheet:
        return gang_sheet(self.roster())

    def roster(self) -> Roster:
        return self.run.work.shown_roster(self.gang_id)

    @property
    def errands(self) -> list[dict[str, Any]]:
        return list(self.run.asked(self.key).value)

    def _set(self, errands: list[dict[str, Any]]) -> None:
        self.run.answer({self.key: errands})
        self.__dict__.pop("sheet", None)
        self.changed()

    def perform(
        self, act: Callable[..., str], args: tuple[Any, ...], kwargs: dict[str, Any], *, waive: bool
    ) -> None:
        errand = {
            "id": new_id(),
            "act": act.__name__,
            "args": args,
            "kwargs": kwargs,
            "waive": waive,
        }
        run_errand(self.roster(), self.sheet, errand)  # to be refused now, not left out later
        self._set([*self.errands, errand])

    @property
    def can_take_back(self) -> bool:
        return bool(self.errands)

    def take_back(self) -> None:
        self._set(self.errands[:-1])
