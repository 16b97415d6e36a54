"""Closing the battle itself: founding credits, Recovery served, boosts spent, wounds healed."""

from app.services.post_battle import fates
from app.services.post_battle.effects import apply
from app.services.post_battle.report import scenario_of
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Steps, Topic, roll, together
from app.services.roster.recruits import destroy
from app.services.roster.roster import CREDITS


def forfeit_credits(scope: Scope) -> None:
    if "founding" in scope.scene.facts and scope.roster.credits > 0:
        lost = -scope.gain(CREDITS, -scope.roster.credits, "unspent at founding")
        scope.scene.fight.settlement.forfeited = lost


def clear_recovery(scope: Scope) -> None:
    """Comes before injuries, so whoever is in Recovery has just sat a battle out."""
    for fighter in scope.scene.fighters("recovery"):
        fighter.out_for = max(fighter.out_for - 1, 0)
        if fighter.out_for:
            scope.say(f"{fighter.name} has {fighter.out_for} more to miss")
        else:
            fates.recover(scope, fighter)


def lapse(scope: Scope) -> None:
    roster, spent = scope.roster, dict[str, list[str]]()
    for mark in [mark for mark in roster.marks if mark.lapses]:
        spent.setdefault(mark.fighter_id, []).append(mark.name)
        roster.remove(mark)
    for item in [item for item in roster.items if item.lapses]:
        spent.setdefault(roster.holder_id(item), []).append(item.name)
        destroy(roster, item)
    for fighter in roster.fighters:
        if fighter.id in spent:
            scope.scene.touch(fighter)
            scope.say(f"{fighter.name} no longer has {', '.join(spent[fighter.id])}")


def regenerate(scope: Scope) -> Steps[None]:
    """A roll for each lasting injury, which heals on `need`."""
    fighter, need = scope.subject, scope.number("need")
    marks = [mark for mark in scope.roster.marks_of(fighter) if mark.kind == "injury"]
    outcomes = [(1, "Stays"), (need, "Heals")]
    throws = yield from together(
        [
            roll(
                "D6",
                "regenerate",
                scope.rule.name,
                Topic(f"{fighter.id}-{place}", f"{fighter.name}: {mark.name}"),
                outcomes=outcomes,
            )
            for place, mark in enumerate(marks)
        ]
    )
    for mark, throw in zip(marks, throws, strict=True):
        if throw.total >= need:
            fates.heal(scope, mark)


def scenario_rewards(scope: Scope) -> Steps[None]:
    if scenario := scenario_of(scope.rules, scope.scene.fight.battle.scenario):
        yield from apply(scope.but(rule=scenario), scenario.rewards)
