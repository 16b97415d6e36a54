"""How a gang's own people come out of others' hands, or fail to."""

from collections.abc import Sequence

from app.models.gang import GONE, Fighter
from app.services.post_battle import custody, fates
from app.services.post_battle.demands import make_claim
from app.services.post_battle.facts import FREED, HeldCaptive
from app.services.post_battle.scene import Scene, Scope
from app.services.procedure.questions import Option, PickMany, Steps, ask, roll
from app.services.roster.recruits import destroy

_FREED_TALLY = "captives-freed"


def escape(scope: Scope) -> Steps[None]:
    """A D6 against `need`, or a natural 6, gets a captured fighter away into Convalescence.

    Each other parameter modifies the roll, if it names a fact that holds or an item that the
    fighter carries. Escaping uses such an item up.
    """
    fighter, battle = scope.subject, scope.scene.battle
    if battle is None or not battle.opponents or fighter.status in GONE:
        return
    tools = {
        item.key: item for item in scope.roster.carried(fighter.id) if item.key in scope.params
    }
    bonus = sum(scope.number(key) for key in scope.params if key in tools or scope.holds((key,)))
    need = min(scope.number("need") - bonus, 6)
    outcomes = [(0, "Held"), (need, "Escapes")]
    throw = yield from roll("D6", "escape", f"Escape, {bonus:+}", fighter, outcomes=outcomes)
    if throw.total < need:
        yield from fates.fall_captive(scope, fighter)
        return
    scope.say(f"{fighter.name} escapes")
    fates.lay_up(scope, fighter, "convalescence")
    for item in tools.values():
        destroy(scope.roster, item)
        scope.say(f"{fighter.name}'s {item.name} is used up")
    scope.scene.touch(fighter)


def _is_rescue(scene: Scene) -> bool:
    battle = scene.fight.battle
    scenario = scene.rules.scenarios.get(battle.scenario)
    return battle.stake_kind == "rescue" or (scenario is not None and scenario.rescue)


def _who_got_away(
    scene: Scene, purpose: str, held: Sequence[Fighter | HeldCaptive], *, won: bool
) -> Steps[list[str]]:
    """Suggests as many as were counted, the one who was at stake first."""
    stake = scene.fight.battle.stake
    ranked = sorted(held, key=lambda each: each.id != stake)
    count = scene.counts.get(_FREED_TALLY, 0)
    if won and ranked[0].id == stake:
        count = max(count, 1)
    question = PickMany(
        purpose,
        "Captives who got away",
        options=[Option(each.id, each.name) for each in ranked],
        default=[each.id for each in ranked[:count]],
        hint="Each goes home, whoever won.",
    )
    return (yield from ask(question))


def _free_own(scope: Scope) -> Steps[None]:
    scene, fight = scope.scene, scope.scene.fight
    captors = {each.captor: each for each in fight.opponents}
    held = [
        fighter
        for fighter in scene.fighters("captured+!taken-out")
        if fighter.captor in captors or fighter.id == fight.battle.stake
    ]
    if not held or ("defender" in scene.facts and fight.battle.stake_kind != "rescue"):
        return
    freed = yield from _who_got_away(scene, "freed", held, won="won" in scene.facts)
    fight.settlement.counts[FREED] = len(freed)
    for fighter in [each for each in held if each.id in freed]:
        captor = captors.get(fighter.captor)
        fates.come_home(scope, fighter)
        scene.facts_of[fighter.id].add("rescued")
        if captor and captor.gang_id:
            text = f"{fighter.name} of {scope.roster.gang.name} got away"
            make_claim(scene, "freed", captor.gang_id, text, fighter.id, name=fighter.name)


def _lose_captives(scope: Scope) -> Steps[None]:
    """A gang in the file says for itself who got away. Until it has, the stake is taken to have."""
    scene, fight = scope.scene, scope.scene.fight
    lost = "lost" in scene.facts
    for opponent in fight.opponents:
        is_at_stake = any(
            each.id == fight.battle.stake and each.gang_id == opponent.gang_id != ""
            for each in scene.captives
        )
        if is_at_stake and lost and opponent.counts is None:
            fight.assume(opponent, FREED, 1)
            custody.let_go(scene, fight.battle.stake)
    names = {each.name.casefold() for each in fight.opponents if not each.gang_id}
    strangers = [
        each
        for each in scene.captives
        if not each.gang_id
        and (each.gang_name.casefold() in names or each.id == fight.battle.stake)
    ]
    if not strangers or ("attacker" in scene.facts and fight.battle.stake_kind != "rescue"):
        return
    freed = yield from _who_got_away(scene, "strangers-freed", strangers, won=lost)
    for captive in [each for each in strangers if each.id in freed]:
        custody.let_go(scene, captive.id)
        scope.say(f"{captive.name} has been rescued")


def rescue(scope: Scope) -> Steps[None]:
    """A battle in which captives can be freed, from either side."""
    if _is_rescue(scope.scene):
        yield from _free_own(scope)
        yield from _lose_captives(scope)
