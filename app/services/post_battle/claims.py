"""Claims that reach a gang after it has settled its battle."""

from app.errors import Refusal
from app.models.settlement import Settlement
from app.rules.base import Entry
from app.services.books import Campaign
from app.services.post_battle.amend import reopen
from app.services.post_battle.answers import claims, open_claims
from app.services.post_battle.registry import FUNCTIONS
from app.services.post_battle.scene import Scene, Scope
from app.services.post_battle.sequence import run_step, steps_of
from app.services.procedure.questions import Page, Steps
from app.services.procedure.work import Work, procedure


def _voided_elsewhere(campaign: Campaign, gang_id: str) -> list[Settlement]:
    clause = (
        "WHERE owner = ? AND number AND (SELECT status FROM battle WHERE id = battle_id) = 'void'"
    )
    return campaign.file.find(Settlement, f"{clause} ORDER BY number DESC", gang_id)


def pending_claims(campaign: Campaign, gang_id: str) -> list[str]:
    """What `settle_claims` would deal with, in words."""
    voided = ["A battle that the gang had settled was voided"] * len(
        _voided_elsewhere(campaign, gang_id)
    )
    found = open_claims(campaign, gang_id)
    return voided + [f"Withdrawn: {each.text}" if each.withdrawn else each.text for each in found]


@procedure("Claims")
def settle_claims(work: Work) -> Steps[str]:
    roster = work.roster
    if not pending_claims(work.campaign, roster.id):
        raise Refusal(f"{roster.gang.name} has no claims to settle.")
    yield Page("claims", "Claims", "What other gangs' sequences have done to this one.")
    if voided := _voided_elsewhere(work.campaign, roster.id):
        # One at a time, and alone: whatever else is pending may hang on it.
        reopen(work, voided[0], "battle voided", void=True)
    else:
        scene = Scene(work, FUNCTIONS)
        yield from claims(Scope(scene, Entry(id="claims", name="Claims", source="", basis="house")))
        for step in steps_of(work.rules):
            if step.after_claims and Scope(scene, step).holds(step.when):
                yield from run_step(scene, step)
    yield Page("summary", "Summary", summary=True)
    return f"{roster.gang.name} settled the claims of other gangs"
