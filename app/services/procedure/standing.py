"""A gang's figures before a run, and as they stand in it."""

from dataclasses import dataclass

from app.services.procedure.run import Run
from app.services.roster.cards import GangSheet
from app.services.roster.sheet import gang_sheet


@dataclass(frozen=True)
class Movement:
    name: str
    before: int
    after: int


def _figures(sheet: GangSheet) -> dict[str, int]:
    return {name: amount for name, amount in sheet.figures.items() if name != "Wealth"}


def movements(run: Run) -> list[Movement]:
    if not run.draft.owner:
        return []
    before = _figures(run.campaign.sheet(run.draft.owner))
    page = run.leaf.page.key
    if not (run.is_behind and page in run.figures):
        run.figures[page] = _figures(gang_sheet(run.work.roster, checked=False))
    return [Movement(name, before[name], amount) for name, amount in run.figures[page].items()]
