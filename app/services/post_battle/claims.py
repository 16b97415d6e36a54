"""Claims that reach a gang after it has settled its battle."""

from app.errors import Refusal
from app.services.post_battle.amend import draft_again, reopen
from app.services.post_battle.answers import claims
from app.services.post_battle.pending import overruled, pending_claims, voided_elsewhere
from app.services.post_battle.registry import FUNCTIONS
from app.services.post_battle.scene import Scene, Scope
from app.services.post_battle.sequence import run_step, steps_of
from app.services.procedure.questions import Page, Steps
from app.services.procedure.work import Work, procedure
from app.services.roster.cards import GangSheet

__all__ = ["is_leaderless", "pending_claims", "replace_leader", "settle_claims"]


def _consequences(scene: Scene) -> Steps[None]:
    for step in steps_of(scene.rules):
        if step.after_claims and Scope(scene, step).holds(step.when):
            yield from run_step(scene, step)


def is_leaderless(sheet: GangSheet) -> bool:
    return not sheet.founding and all(card.rank != "leader" for card in sheet.members)


@procedure("A lost Leader")
def replace_leader(work: Work) -> Steps[str]:
    """Succession or refounding, for a Leader lost outside any sequence."""
    name = work.roster.gang.name
    if not is_leaderless(work.campaign.sheet(work.gang_id)):
        raise Refusal(f"{name} has not lost its Leader.")
    yield Page("leader", "A lost Leader", "The gang goes on as if a battle had cost it its Leader.")
    yield from _consequences(Scene(work, FUNCTIONS))
    yield Page("summary", "Summary", summary=True)
    return f"{name} went on without its Leader"


@procedure("Claims")
def settle_claims(work: Work) -> Steps[str]:
    roster = work.roster
    if not pending_claims(work.campaign, roster.id):
        raise Refusal(f"{roster.gang.name} has no claims to settle.")
    yield Page("claims", "Claims", "What other gangs' sequences have done to this one.")
    if voided := voided_elsewhere(work.campaign, roster.id):
        # One at a time, and alone: whatever else is pending may hang on it.
        reopen(work, voided[0], "battle voided", void=True)
    elif wrong := overruled(work.campaign, roster.id):
        reopen(work, wrong[0], "the result was changed", void=False)
        work.say("The battle is open again. Settle it for the result on record", "Amendment")
        work.on_finish.append(lambda _: draft_again(work.campaign, wrong[0]))
    else:
        scene = Scene(work, FUNCTIONS)
        yield from claims(Scope.named(scene, "claims", "Claims"))
        yield from _consequences(scene)
    yield Page("summary", "Summary", summary=True)
    return f"{roster.gang.name} settled the claims of other gangs"
