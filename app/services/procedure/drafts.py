"""Finding and resuming unfinished procedures."""

from importlib import import_module

from app.errors import Refusal
from app.models.history import Draft
from app.services.books import Campaign
from app.services.procedure.run import Run
from app.services.procedure.work import PROCEDURES

# Every module with a procedure or an act. They are imported only when a draft needs them.
MODULES = (
    "app.services.roster.adjustments",
    "app.services.roster.advancing",
    "app.services.roster.choices",
    "app.services.roster.trading",
)


def resume(campaign: Campaign, draft: Draft) -> Run:
    for module in MODULES:
        import_module(module)
    if draft.procedure not in PROCEDURES:
        raise Refusal(f"This release cannot resume the draft “{draft.title}”.")
    return Run(campaign, PROCEDURES[draft.procedure][0], draft.owner, **draft.arguments)
