"""Rules at work outside a post-battle sequence, on the gang as it is today."""

from app.errors import Refusal
from app.models.entity import MASTER
from app.services.post_battle.gathering import dealings_of
from app.services.post_battle.registry import FUNCTIONS
from app.services.post_battle.scene import Scene
from app.services.post_battle.steps import run_step, steps_of
from app.services.procedure.questions import Page, Steps
from app.services.procedure.work import Work, procedure
from app.services.roster.cards import GangSheet


def scene_of(work: Work) -> Scene:
    campaign = work.campaign
    before = None if work.gang_id == MASTER else campaign.sheet(work.gang_id)
    return Scene(work, FUNCTIONS, before, dealings_of(campaign, work.gang_id))


def consequences(scene: Scene) -> Steps[None]:
    for step in steps_of(scene.rules):
        if step.after_claims:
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
    yield from consequences(scene_of(work))
    yield Page("summary", "Summary", summary=True)
    return f"{name} went on without its Leader"
