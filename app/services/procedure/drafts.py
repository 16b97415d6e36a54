"""Finding and resuming unfinished procedures."""

from importlib import import_module
from pkgutil import walk_packages

from app import services
from app.errors import Refusal
from app.models.history import Draft
from app.services.books import Campaign
from app.services.procedure.run import Run
from app.services.procedure.work import PROCEDURES


def resume(campaign: Campaign, draft: Draft) -> Run:
    # Procedures and acts register on import, and a draft may name any of them.
    for module in walk_packages(services.__path__, f"{services.__name__}."):
        import_module(module.name)
    if draft.procedure not in PROCEDURES:
        raise Refusal(f"This release cannot resume the draft “{draft.title}”.")
    return Run(campaign, PROCEDURES[draft.procedure][0], draft.owner, **draft.arguments)
