"""News that reaches a gang after it has settled its battle."""

from app.errors import Refusal
from app.models.settlement import BattleClaim, ClaimAnswer, Settlement, answer_id, settlement_id
from app.services.battle.records import battle_with_sides, sides_of
from app.services.corrections.applying import RULE, apply_changes
from app.services.corrections.revising import original, revise, start_now
from app.services.corrections.since import Since
from app.services.corrections.voiding import take_back
from app.services.post_battle.answers import body_in, draw_captive, enemy_died, honour
from app.services.post_battle.changes import between, opposite, state_of
from app.services.post_battle.demands import claim_id
from app.services.post_battle.outside import consequences, scene_of
from app.services.post_battle.pending import (
    SHORTFALL,
    is_replayed,
    news_by_battle,
    open_claims,
    pending_claims,
    voided_elsewhere,
)
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Page, Steps
from app.services.procedure.work import Work, procedure
from app.services.roster.roster import Line

_NEWS = "What has come"


def _take_answer_back(work: Work, answer: ClaimAnswer) -> Steps[None]:
    roster = work.roster
    since = Since(work, answer.battle_id, roster.gang.battles + 1, done=answer.changes)
    yield from apply_changes(work, roster, opposite(answer.changes), since, "claim withdrawn")
    answer.terms, answer.changes = "", []
    work.put(answer)


def _by_own_record(scope: Scope, claim: BattleClaim, record: Settlement) -> Steps[None]:
    """A capture or a death, of a battle that was settled before format 4."""
    scope.say(claim.text)
    if claim.kind == "death":
        yield from enemy_died(scope, body_in(claim), record.hunters)
        return
    # Capture comes before the doctor, even if the claim comes after.
    dying = {c["id"] for c in record.changes if (c["after"] or {}).get("status") == "critical"}
    fallen = [key for key in record.fallen if key not in dying]
    yield from draw_captive(scope, claim, fallen, scope.scene.dealings.gang_names[claim.owner])


def _forget_stranger(work: Work, battle_id: str) -> Steps[None]:
    """Loot that was put down, before format 4, to a gang known only by name. It has now claimed."""
    told = work.find(ClaimAnswer, answer_id(claim_id(battle_id, "theft", work.gang_id)))
    if told and told.changes and all(side.gang_id for side in sides_of(work.campaign, battle_id)):
        yield from _take_answer_back(work, told)


def _answer(work: Work, scope: Scope, claim: BattleClaim) -> Steps[None]:
    roster, key = work.roster, answer_id(claim.id)
    answer = work.find(ClaimAnswer, key) or ClaimAnswer(
        id=key, owner=roster.id, battle_id=claim.battle_id
    )
    answer.times += 1
    roster.reseed(f"{claim.id}/{answer.times}")  # the same rows on every laptop
    if answer.terms:
        scope.say(f"Withdrawn or changed: {claim.text}")
        yield from _take_answer_back(work, answer)
        if shortfall := work.find(BattleClaim, claim.id + SHORTFALL):
            work.put(shortfall.model_copy(update={"withdrawn": True}))
        scope.scene.touch(*roster.fighters)
    if claim.kind == "theft":
        yield from _forget_stranger(work, claim.battle_id)
    prisoners = scope.scene.dealings.prisoners
    before, record = (
        state_of(work, prisoners),
        work.find(Settlement, settlement_id(claim.battle_id, roster.id)),
    )
    if not claim.withdrawn and claim.kind not in ("capture", "death"):
        yield from honour(scope, claim)
    elif not claim.withdrawn and record:
        yield from _by_own_record(scope, claim, record)
    answer.terms, answer.changes = claim.terms, between(before, state_of(work, prisoners))
    work.put(answer)


def _go_over(work: Work, battle_id: str, news: list[str]) -> Steps[None]:
    campaign = work.campaign
    settlement = campaign.file.require(Settlement, settlement_id(battle_id, work.gang_id))
    work.summary = [*(work.summary or ()), *(Line(text, _NEWS) for text in news)]
    if was := original(work, settlement):
        start, said = (
            start_now(work, was, battle_with_sides(campaign, battle_id)),
            len(work.summary),
        )
        yield from revise(work, was, start, f"{battle_id}:", f"{'. '.join(news)}.")
        if len(work.summary) == said:
            work.summary.append(Line("That changes nothing in the gang's books", "The gang"))
        return
    first = len(work.lines)
    yield Page(f"{battle_id}:overruled", "Another result", "What the battle did is taken back.")
    yield from take_back(work, settlement, "the result was changed")
    work.say(
        "It cannot be replayed, so settle it again. Whatever dice are on record are kept", RULE
    )
    work.summary += work.lines[first:]


def _other_claims(work: Work) -> Steps[None]:
    """Those of other gangs' battles, and of battles that were settled before format 4."""
    campaign, first = work.campaign, len(work.lines)
    claims = [c for c in open_claims(campaign, work.gang_id) if not is_replayed(campaign, c)]
    if not claims:
        return
    yield Page("claims", "Claims", "What other gangs' sequences have done to this one.")
    scene = scene_of(work)
    scene.touch(*work.roster.fighters)
    for claim in claims:
        yield from _answer(work, Scope.named(scene, "claims", "Claims"), claim)
    yield from consequences(scene)
    work.summary = [*(work.summary or ()), *work.lines[first:]]


@procedure("Claims")
def settle_claims(work: Work) -> Steps[str]:
    campaign, roster = work.campaign, work.roster
    if not pending_claims(campaign, roster.id):
        raise Refusal(f"{roster.gang.name} has no claims to settle.")
    yield Page("voided", "A battle was voided", "All that it did to the gang is taken back.")
    if voided := voided_elsewhere(campaign, roster.id):
        # One at a time, and alone: whatever else is pending may hang on it.
        yield from take_back(work, voided[0], "battle voided")
    else:
        for battle_id, news in news_by_battle(campaign, roster.id).items():
            yield from _go_over(work, battle_id, news)
        yield from _other_claims(work)
    yield Page("summary", "Summary", "Nothing is written until you finish.", summary=True)
    return f"{roster.gang.name} settled the claims of other gangs"
