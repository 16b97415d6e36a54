"""Applying what other gangs' settlements claim of this one."""

from collections.abc import Sequence

from app.models.gang import Fighter, Vehicle
from app.models.settlement import BattleClaim, ClaimAnswer, Prisoner, answer_id
from app.rules.perks import Bearer
from app.rules.ruleset import offered
from app.services.post_battle import custody, fates
from app.services.post_battle.changes import between, state_of
from app.services.post_battle.demands import ENEMY_DIED
from app.services.post_battle.effects import apply, kill
from app.services.post_battle.facts import Body, HeldCaptive
from app.services.post_battle.hired_guns import reconsider
from app.services.post_battle.pending import SHORTFALL
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Steps, Topic, random_one
from app.services.roster.recruits import give, unused_name

_OF_WOUNDS = "deaths-of-wounds"


def can_be_taken(fighters: Sequence[Fighter], fallen: Sequence[str]) -> list[Fighter]:
    """Those who went out of action, and are neither dead nor dying."""
    fit = ("active", "recovery", "convalescence")
    return [fighter for fighter in fighters if fighter.id in fallen and fighter.status in fit]


def draw_captive(scope: Scope, claim: BattleClaim, fallen: Sequence[str], name: str) -> Steps[None]:
    if able := can_be_taken(scope.roster.members(), fallen):
        about = Topic(claim.battle_id, name)
        fighter = yield from random_one(able, "captive", "Who is captured", about)
        fates.take_captive(scope, fighter, claim.owner, name)
    else:
        scope.say(f"{name} finds nobody fit to take captive")


def body_in(claim: BattleClaim) -> Body:
    details = claim.details
    return Body(claim.subject, claim.name, claim.amount, details["stats"], details["memorable"])


def enemy_died(scope: Scope, body: Body, hunters: list[list[str]]) -> Steps[None]:
    scope.scene.enemy_bodies.append(body)
    scope = scope.but(
        topic=Topic(body.id, body.name),
        counts={"value": body.value},
        facts={"memorable"} if body.memorable else set(),
    )
    for section, key in hunters:
        rule = scope.rules.section(section).get(key)
        if isinstance(rule, Bearer):
            inner = scope.but(rule=rule, cause=f"bounty on {body.name}")
            yield from apply(inner, rule.triggers.get(ENEMY_DIED, ()))


def _claim_ransom_back(scope: Scope, claim: BattleClaim) -> None:
    text = f"{claim.name} was free already, so the ransom of {claim.amount} credits goes back"
    scope.say(text)
    scope.scene.work.put(
        BattleClaim(
            id=claim.id + SHORTFALL,
            owner=scope.roster.id,
            battle_id=claim.battle_id,
            target=claim.owner,
            kind="theft",
            text=text,
            amount=claim.amount,
        )
    )


def _disposed_of(scope: Scope, claim: BattleClaim) -> Steps[None]:
    fighter = next((f for f in scope.scene.fighters("captured") if f.id == claim.subject), None)
    if fighter is None:
        scope.say(f"{claim.name or 'The fighter'} is a captive no longer")
        if claim.kind == "released" and claim.amount:
            _claim_ransom_back(scope, claim)
    elif claim.kind == "handed":
        fighter.captor = claim.details["captor"]
    elif claim.kind == "released":
        scope.roster.charge(claim.amount, f"ransom for {claim.name}", scope.rule.name)
        fates.come_home(scope, fighter)
    elif claim.kind == "sold":
        fates.remove(scope, fighter, "sold", "nothing")
    else:
        yield from kill(scope, fighter, "nothing")


def _hijacked(scope: Scope, claim: BattleClaim) -> None:
    roster = scope.roster
    vehicle = roster.add(Vehicle(name=unused_name(roster, claim.name), stashed=True))
    for key, value, damage, fittings in claim.details["parts"]:
        part = give(roster, key, vehicle.id, value=value)
        part.damage = dict(damage)
        for fitting, worth in fittings:
            give(roster, fitting, host=part, value=worth)
    scope.say(f"{vehicle.name} is in the stash")


def _worker(scope: Scope, claim: BattleClaim) -> None:
    details = claim.details
    prisoner = Prisoner(
        id=f"{claim.id}/prisoner",
        owner=scope.roster.id,
        fighter_id=details["fighter"],
        name=claim.name,
        gang_name=details["gang"],
        value=claim.amount,
        works=details["stake"],
    )
    stranger = HeldCaptive(name=claim.name, value=claim.amount, gang_name=details["gang"])
    captive = HeldCaptive.model_validate(details["captive"]) if "captive" in details else stranger
    custody.take_in(scope.scene, captive.model_copy(update={"prisoner": prisoner, "passed": True}))


def honour(scope: Scope, claim: BattleClaim) -> Steps[None]:
    """Any claim but a capture or a death, which go by the gang's own part in the battle."""
    scope.say(claim.text)
    if claim.kind == "theft":
        reason = "never owed" if claim.id.endswith(SHORTFALL) else "looted"
        scope.roster.charge(claim.amount, reason, scope.rule.name)
    elif claim.kind == "hijack":
        _hijacked(scope, claim)
    elif claim.kind == "worker":
        _worker(scope, claim)
    elif claim.kind == "taken":
        custody.take_in(scope.scene, HeldCaptive.model_validate(claim.details))
    elif claim.kind == "freed":
        custody.let_go(scope.scene, claim.subject)
    else:
        yield from _disposed_of(scope, claim)


def _earlier_claims(scope: Scope) -> Steps[None]:
    """What each does is kept with its answer, since voiding this battle must leave it be."""
    scene, prisoners = scope.scene, scope.scene.dealings.prisoners
    for claim in scene.fight.facts.earlier_claims:
        before = state_of(scene.work, prisoners)
        yield from honour(scope, claim)
        scene.work.put(
            ClaimAnswer(
                id=answer_id(claim.id),
                owner=scope.roster.id,
                battle_id=claim.battle_id,
                terms=claim.terms,
                times=1,
                changes=between(before, state_of(scene.work, prisoners)),
            )
        )


def _deaths(scope: Scope, claims: Sequence[BattleClaim]) -> Steps[None]:
    for claim in claims:
        scope.say(claim.text)
        yield from enemy_died(scope, body_in(claim), scope.scene.fight.settlement.hunters)


def claims(scope: Scope) -> Steps[None]:
    """With `of` = "battle", those of this battle; without it, those of earlier ones.

    Bounties on those who die of their wounds wait for a step with `of` = "deaths-of-wounds". Placed
    after the doctor, it keeps one gang's bill from hanging on whether the other could pay its own.
    """
    of, made = scope.params.get("of"), scope.scene.fight.facts.claims
    waits = any(step.params.get("of") == _OF_WOUNDS for step in offered(scope.rules.steps))
    deaths = [claim for claim in made if claim.kind == "death"]
    of_wounds = [claim for claim in deaths if waits and claim.details.get("of-wounds")]
    if of is None:
        yield from _earlier_claims(scope)
    elif of == "battle":
        yield from _deaths(scope, [claim for claim in deaths if claim not in of_wounds])
        for claim in made:
            if claim.kind not in ("capture", "death"):
                yield from honour(scope, claim)
    elif of_wounds:
        yield from _deaths(scope, of_wounds)
        yield from reconsider(scope)
