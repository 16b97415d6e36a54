"""Applying what other gangs' settlements claim of this one, each exactly once."""

from collections.abc import Sequence

from app.models.gang import Fighter, Gang, Vehicle
from app.models.settlement import BattleClaim, Prisoner, Settlement, settlement_id
from app.rules.perks import Bearer
from app.services.battle.records import sides_of
from app.services.post_battle import fates
from app.services.post_battle.changes import Change, Tracker, change, take_back
from app.services.post_battle.demands import ENEMY_DIED, answer_to, claim_id
from app.services.post_battle.effects import apply, kill
from app.services.post_battle.fight import is_late
from app.services.post_battle.hired_guns import reconsider
from app.services.post_battle.payments import left_to_loot, most_held, pay, withdraw_shortfall
from app.services.post_battle.pending import SHORTFALL, open_claims
from app.services.post_battle.scene import Body, Scene, Scope
from app.services.procedure.questions import Steps, Topic, random_one
from app.services.roster.recruits import give, unused_name
from app.storage.rows import row_of


def can_be_taken(fighters: Sequence[Fighter], fallen: Sequence[str]) -> list[Fighter]:
    """Those who went out of action, and are neither dead nor dying."""
    fit = ("active", "recovery", "convalescence")
    return [fighter for fighter in fighters if fighter.id in fallen and fighter.status in fit]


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


def _own_record(scene: Scene, battle_id: str) -> Settlement | None:
    if scene.battle and scene.battle.battle.id == battle_id:
        return scene.battle.settlement
    return scene.work.campaign.file.get(Settlement, settlement_id(battle_id, scene.roster.id))


def _captured(scope: Scope, claim: BattleClaim, record: Settlement | None) -> Steps[None]:
    captor = scope.scene.work.campaign.file.require(Gang, claim.owner)
    fallen, changes = (record.fallen, record.changes) if record else ([], [])
    # Capture comes before the doctor, even if the claim comes after.
    dying = {each["id"] for each in changes if (each["after"] or {}).get("status") == "critical"}
    if able := can_be_taken(scope.roster.members(), [key for key in fallen if key not in dying]):
        about = Topic(claim.battle_id, captor.name)
        fighter = yield from random_one(able, "captive", "Who is captured", about)
        fates.take_captive(scope, fighter, captor.id, captor.name)
    else:
        scope.say(f"{captor.name} finds nobody fit to take captive")


def _ransomed(scope: Scope, claim: BattleClaim, is_held: bool) -> None:
    """Nothing is due for one who was free already, unless by this claim before an amendment."""
    scene, ransom = scope.scene, f"ransom for {claim.name}"
    is_due = is_held or answer_to(scene, claim.id, claim.battle_id).times > 0
    means = most_held(scene.work.campaign.file, scope.roster, claim) if is_due else 0
    pay(scope, claim, means, ransom, f"of the {ransom}")


def _disposed_of(scope: Scope, claim: BattleClaim) -> Steps[None]:
    fighter = next((f for f in scope.scene.fighters("captured") if f.id == claim.subject), None)
    if claim.kind == "released":
        _ransomed(scope, claim, is_held=fighter is not None)
    if fighter is None:
        scope.say(f"{claim.name} is a captive no longer")
    elif claim.kind == "handed":
        fighter.captor = claim.details["captor"]
    elif claim.kind == "released":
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
        part.damage = damage
        for fitting, worth in fittings:
            give(roster, fitting, host=part, value=worth)
    scope.say(f"{vehicle.name} is in the stash")


def _worker(scope: Scope, claim: BattleClaim) -> Change:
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
    scope.scene.work.put(prisoner)
    scope.scene.work.deletes.pop(prisoner.id, None)
    return change(Prisoner, prisoner.id, None, row_of(prisoner))


def _forget_stranger(scope: Scope, battle_id: str) -> None:
    """Loot that the player put down to a gang known only by name, which has made its claim."""
    scene, roster = scope.scene, scope.roster
    told = answer_to(scene, claim_id(battle_id, "theft", roster.id), battle_id)
    sides = sides_of(scene.work.campaign, battle_id)
    if told.changes and told.id not in scene.work.puts and all(side.gang_id for side in sides):
        take_back(scene.work, roster, told.changes, "the claim has come", late=False)
        told.terms, told.changes = "", []
        scene.work.put(told)


def _looted(scope: Scope, claim: BattleClaim, record: Settlement | None) -> None:
    if claim.id.endswith(SHORTFALL):
        scope.roster.charge(claim.amount, "never paid", scope.rule.name)
    else:
        means = left_to_loot(scope.scene, record, claim.id) if record else scope.roster.credits
        pay(scope, claim, means, "looted", "looted")


def _death(scope: Scope, claim: BattleClaim, record: Settlement | None) -> Steps[None]:
    scene, facts = scope.scene, set(scope.scene.facts)
    stats, memorable = claim.details["stats"], claim.details["memorable"]
    body = Body(claim.subject, claim.name, claim.amount, stats, memorable)
    yield from enemy_died(scope, body, record.hunters if record else [])
    if scene.battle is None and record and record.number == scope.roster.gang.battles:
        yield from reconsider(scope)
    if scene.battle is None or record is not scene.battle.settlement:
        scene.facts = facts  # one battle's bounty has no bearing on another


def _honour(scope: Scope, claim: BattleClaim, record: Settlement | None) -> Steps[None]:
    scope.say(claim.text)
    if claim.kind == "capture":
        yield from _captured(scope, claim, record)
    elif claim.kind == "death":
        yield from _death(scope, claim, record)
    elif claim.kind == "theft":
        _looted(scope, claim, record)
    elif claim.kind == "hijack":
        _hijacked(scope, claim)
    elif claim.kind != "worker":
        yield from _disposed_of(scope, claim)


def claims(scope: Scope) -> Steps[None]:
    """With the parameter `of` = "battle", those of this battle; otherwise those of earlier ones."""
    scene, roster = scope.scene, scope.roster
    current = scene.battle.battle.id if scene.battle else ""
    own = scope.params.get("of") == "battle"
    resume = ""
    for claim in open_claims(scene.work.campaign, roster.id, current):
        if (claim.battle_id == current) != own:
            continue
        resume = resume or roster.next_id()
        answer = answer_to(scene, claim.id, claim.battle_id)
        record = _own_record(scene, claim.battle_id)
        answer.times += 1
        roster.reseed(f"{claim.id}/{answer.times}")  # the same rows on every laptop
        if answer.terms:
            scope.say(f"Withdrawn or changed: {claim.text}")
            late = record is not None and is_late(scene.work.campaign, record)
            take_back(scene.work, roster, answer.changes, "claim withdrawn", late=late)
            withdraw_shortfall(scene, claim)
            scene.touch(*roster.fighters)
        if claim.kind == "theft":
            _forget_stranger(scope, claim.battle_id)
        tracker = Tracker(roster)
        if not claim.withdrawn:
            yield from _honour(scope, claim, record)
        answer.terms, answer.changes = claim.terms, tracker.take()
        if claim.kind == "worker" and not claim.withdrawn:
            answer.changes.append(_worker(scope, claim))
        scene.work.put(answer)
    if resume:
        roster.reseed(resume)
