"""The post-battle sequence: the pack's steps in order, for one gang, changing only that gang.

It reads nothing but its worksheet and the facts, so it can be run again at any time.
"""

from collections.abc import Iterator
from itertools import groupby

from app.models.settlement import Settlement, settlement_id
from app.rules.gear import tag_of
from app.rules.post_battle import Step
from app.rules.ruleset import Rules, offered
from app.services.post_battle.demands import hunters, report_deaths
from app.services.post_battle.effects import apply, call
from app.services.post_battle.facts import (
    DOWNTIMES,
    FALLEN,
    HUNTERS,
    NO_LONGER_HELD,
    PURSE,
    RATING,
    BattleFacts,
)
from app.services.post_battle.fight import Aftermath
from app.services.post_battle.registry import FUNCTIONS
from app.services.post_battle.report import scenario_of
from app.services.post_battle.scene import Scene, Scope
from app.services.procedure.questions import Page, Steps
from app.services.procedure.work import Worksheet
from app.services.roster.cards import GangSheet


def steps_of(rules: Rules) -> list[Step]:
    return sorted(offered(rules.steps), key=lambda step: step.order)


def pages_of(rules: Rules) -> Iterator[tuple[Page, list[Step]]]:
    for title, group in groupby(steps_of(rules), lambda step: step.page or step.name):
        steps = list(group)
        intros = (step.intro or ("" if step.page else step.reminder) for step in steps)
        yield Page(steps[0].id, title, " ".join(filter(None, intros))), steps


def run_step(scene: Scene, step: Step) -> Steps[None]:
    scope, first = Scope(scene, step), len(scene.work.lines)
    if not scope.holds(step.when):
        return
    if step.function:
        yield from call(scope, step.function, step.params)
    yield from apply(scope, step.effects)
    scope.sign(first)


def _battle_facts(rules: Rules, facts: BattleFacts) -> Iterator[str]:
    for prefix, side in (("", facts.side), *(("enemy-", each.side) for each in facts.opponents)):
        yield from (prefix + fact for fact in (side.outcome, side.role) if fact)
        if side.bottled:
            yield f"{prefix}bottled"
        if side.held_field:
            yield f"{prefix}held-field"
    for opponent in facts.opponents:
        yield f"enemy-{tag_of(opponent.gang_type) or 'unknown'}"
    if scenario := scenario_of(rules, facts.battle.scenario):
        yield from scenario.grants
    if facts.battle.side_battle:
        yield "side-battle"
    if facts.first_meeting:
        yield "first-meeting"


def _open(work: Worksheet, before: GangSheet, facts: BattleFacts) -> Scene:
    gang, battle_id = work.roster.gang, facts.battle.id
    settlement = Settlement(
        id=settlement_id(battle_id, gang.id),
        owner=gang.id,
        battle_id=battle_id,
        number=facts.number,
        held=[holding.stake for holding in work.roster.holdings],
        hunters=hunters(work.rules, gang, before),
    )
    settlement.counts = {
        facts.side.outcome: 1,
        PURSE: facts.purse,
        RATING: before.rating.amount,
        HUNTERS: len(settlement.hunters),
        DOWNTIMES: facts.downtimes,
    }
    if facts.number > gang.battles:
        # Counted at once, so that whoever joins in this sequence is fresh.
        gang.founding, gang.battles, gang.availability = False, facts.number, 0
    scene = Scene(work, FUNCTIONS, before, facts.dealings)
    scene.battle = Aftermath(facts, settlement)
    scene.facts.update(_battle_facts(work.rules, facts))
    return scene


def _note_casualties(scene: Scene) -> None:
    """As they stand when the opponents' claims come in, which is before any doctor."""
    fight = scene.fight
    fallen = [each for each in scene.roster.fighters if each.id in fight.settlement.fallen]
    fight.dead = {each.id for each in fallen if each.status == "dead"}
    fight.dying = {each.id for each in fallen if each.status == "critical"}
    fight.settlement.counts[FALLEN] = len(fight.settlement.fallen)


def sequence(work: Worksheet, before: GangSheet, facts: BattleFacts) -> Steps[Settlement]:
    """Returns the record, with its receipt's lines but without its totals."""
    scene = _open(work, before, facts)
    settlement = scene.fight.settlement
    captors = {each.id: each.captor for each in work.roster.fighters if each.status == "captured"}
    for page, steps in pages_of(work.rules):
        yield page
        work.turn_to(page.key)
        first = len(work.lines)
        for step in steps:
            if step.params.get("of") == "battle":
                _note_casualties(scene)
            if step.function not in facts.skipped:
                yield from run_step(scene, step)
            settlement.fallen = [k for k, own in scene.facts_of.items() if "taken-out" in own]
        settlement.lines += [[page.title, line.text, line.rule] for line in work.lines[first:]]
    if FALLEN not in settlement.counts:
        _note_casualties(scene)
    report_deaths(scene)
    for fighter in work.roster.fighters:
        if fighter.id in captors and fighter.status != "captured":
            settlement.counts[f"{NO_LONGER_HELD}{captors[fighter.id]}:{fighter.id}"] = 1
    return settlement
