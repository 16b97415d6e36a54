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


def _moved(run: Run) -> dict[str, tuple[int, int]]:
    work = run.work
    if work.past:
        before, roster = work.past.before, work.past.roster
    elif run.draft.owner:
        before, roster = run.campaign.sheet(run.draft.owner), work.roster
    else:
        return {}
    after = _figures(gang_sheet(roster, checked=False))
    return {name: (before.figures[name], amount) for name, amount in after.items()}


def movements(run: Run) -> list[Movement]:
    page = run.leaf.page.key
    if not (run.is_behind and page in run.figures):
        run.figures[page] = _moved(run)
    return [Movement(name, *figures) for name, figures in run.figures[page].items()]
