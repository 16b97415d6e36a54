"""The post-battle sequence: the pack's steps in order, for one gang, changing only that gang."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from app.errors import Refusal
from app.models.history import Draft
from app.models.settlement import BattleClaim, ClaimAnswer, Prisoner
from app.rules.gear import tag_of
from app.rules.post_battle import Step
from app.rules.ruleset import Rules, offered
from app.services.books import GangEdit
from app.services.post_battle.changes import ONCE, Change, Tracker, change, refund
from app.services.post_battle.demands import hunters, report_deaths, thefts_of
from app.services.post_battle.effects import apply, call
from app.services.post_battle.fight import (
    AT_BATTLE,
    Aftermath,
    at_battle,
    is_first_meeting,
    is_late,
    load_fight,
)
from app.services.post_battle.hindsight import Hindsight
from app.services.post_battle.payments import most_held
from app.services.post_battle.registry import FUNCTIONS
from app.services.post_battle.report import scenario_of
from app.services.post_battle.scene import Scene, Scope
from app.services.procedure.questions import Page, Steps
from app.services.procedure.work import Work, procedure
from app.services.roster.sheet import gang_sheet
from app.storage.rows import row_of

_KEPT = "kept"


def steps_of(rules: Rules) -> list[Step]:
    return sorted(offered(rules.steps), key=lambda step: step.order)


def pages_of(rules: Rules) -> Iterator[tuple[Page, list[Step]]]:
    for title, group in groupby(steps_of(rules), lambda step: step.page or step.name):
        steps = list(group)
        intros = (step.intro or ("" if step.page else step.reminder) for step in steps)
        yield Page(steps[0].id, title, " ".join(filter(None, intros))), steps


def run_step(scene: Scene, step: Step) -> Steps[None]:
    scope, first = Scope(scene, step), len(scene.work.lines)
    if step.function:
        yield from call(scope, step.function, step.params)
    yield from apply(scope, step.effects)
    scope.sign(first)


def _battle_facts(scene: Scene, fight: Aftermath) -> Iterator[str]:
    campaign = scene.work.campaign
    for prefix, side in (("", fight.side), *(("enemy-", each.side) for each in fight.opponents)):
        facts = [side.outcome, side.role, "bottled" * side.bottled, "held-field" * side.held_field]
        yield from (prefix + fact for fact in facts if fact)
    for opponent in fight.opponents:
        yield f"enemy-{tag_of(opponent.gang.type) if opponent.gang else 'unknown'}"
    if scenario := scenario_of(scene.rules, fight.battle.scenario):
        yield from scenario.grants
    if fight.battle.side_battle:
        yield "side-battle"
    if is_first_meeting(campaign, fight):
        yield "first-meeting"
    if is_late(campaign, fight.settlement) or any(ONCE in c for c in fight.settlement.changes):
        yield "late"


def _as_it_fought(scene: Scene, fight: Aftermath) -> dict[str, int]:
    if fight.settlement.totals:
        return {name: at_battle(fight.settlement, name) for name in ("Credits", "Rating")}
    # Shopping between the battle and its sequence does not save what a looter has claimed.
    campaign, roster = scene.work.campaign, scene.roster
    thefts = thefts_of(campaign, fight.battle.id, roster.id)
    purse = max([roster.credits, *(most_held(campaign.file, roster, each) for each in thefts)])
    return {"Credits": purse, "Rating": scene.before.rating.amount}


def _open(work: Work, battle_id: str) -> Scene:
    fight, gang = load_fight(work.campaign, battle_id, work.gang_id), work.roster.gang
    settlement = fight.settlement
    if fight.battle.status != "played":
        why = "was voided" if fight.battle.status == "void" else "has no result yet"
        raise Refusal(f"That battle {why}, so it cannot be settled.")
    if not settlement.voided:
        raise Refusal(f"{gang.name} has settled that battle already. Amend it to settle it again.")
    scene = Scene(work, FUNCTIONS)
    if not settlement.number:
        # Counted at once, so that whoever joins in this sequence is fresh.
        gang.founding, gang.battles = False, gang.battles + 1
        settlement.number = gang.battles
        settlement.held = [holding.stake for holding in work.roster.holdings]
        settlement.hunters = hunters(work.rules, gang, scene.before)
    settlement.counts = {AT_BATTLE + name: n for name, n in _as_it_fought(scene, fight).items()}
    settlement.fallen, settlement.ceded = [], ""
    fight.standing = [each for each in settlement.changes if ONCE not in each]
    scene.battle = fight
    scene.facts.update(_battle_facts(scene, fight))
    return scene


class _Log:
    """What amending takes back. A step's kind says how its changes are treated."""

    def __init__(self, work: Work) -> None:
        self._work, self._tracker, self._changes = work, Tracker(work.roster), list[Change]()
        self._kind, self._kinds = "", dict[str, str]()  # the second by row outside the roster

    def turn_to(self, kind: str) -> None:
        if kind == self._kind:
            return
        made = self._tracker.take()
        if self._kind != _KEPT:
            self._changes += [self._marked(each, self._kind) for each in made]
        for key in (*self._work.puts, *self._work.deletes):
            self._kinds.setdefault(key, self._kind)
        self._kind = kind

    @staticmethod
    def _marked(each: Change, kind: str) -> Change:
        return each | {ONCE: True} if kind == ONCE else each

    def close(self) -> list[Change]:
        self.turn_to("closed")
        work = self._work
        for key, row in (work.puts | work.deletes).items():
            kind = self._kinds[key]
            if isinstance(row, Prisoner) and kind != _KEPT:
                old = work.campaign.file.row(Prisoner, key)
                new = None if key in work.deletes else row_of(row)
                if old != new:
                    self._changes.append(self._marked(change(Prisoner, key, old, new), kind))
            elif isinstance(row, BattleClaim) and kind == ONCE:
                self._changes.append(self._marked(change(BattleClaim, key, None, {}), kind))
        # What the player told of a claim is taken back with the answer to it.
        answers = (row for row in work.puts.values() if isinstance(row, ClaimAnswer))
        told = [each for answer in answers for each in answer.changes]
        return [each for each in self._changes if each not in told]


def _record(
    scene: Scene, then: dict[str, list[int]], titles: dict[int, str], edit: GangEdit
) -> None:
    """Runs at Finish, so none of it slows a replay."""
    work, settlement, title = scene.work, scene.fight.settlement, ""
    settlement.operation_id, settlement.voided, settlement.lines = edit.operation.id, False, []
    for place, line in enumerate(work.lines):
        title = titles.get(place, title)
        settlement.lines.append([title, line.text, line.rule])
    edit.sheets[work.gang_id] = sheet = gang_sheet(work.roster)
    before, after = scene.before.figures, sheet.figures
    settlement.totals = {name: then.get(name, [before[name], after[name]]) for name in after}
    spent = {page.key for page, steps in pages_of(work.rules) if all(step.kept for step in steps)}
    settlement.answers = {
        key: answer
        for draft in edit.file.find(Draft, "WHERE seed = ?", work.seed)
        for key, answer in draft.answers.items()
        if key.partition("/")[0] not in spent
    }
    edit.put(settlement)


@procedure("After the battle")
def post_battle(work: Work, battle_id: str) -> Steps[str]:
    scene = _open(work, battle_id)
    roster, fight = work.roster, scene.fight
    hindsight = Hindsight(work.campaign, roster, fight)
    log, titles = _Log(work), dict[int, str]()
    if "late" not in scene.facts:
        roster.gang.availability = 0
    for page, steps in pages_of(work.rules):
        yield page
        titles[len(work.lines)] = page.title
        for step in steps:
            if not Scope(scene, step).holds(step.when):
                continue
            once = any("!late" in each.split("+") for each in step.when)
            log.turn_to(_KEPT if step.kept else ONCE if once else "")
            yield from run_step(scene, step)
            fight.settlement.fallen = [k for k, own in scene.facts_of.items() if "taken-out" in own]
    log.turn_to("")
    hindsight.restore_reputation()
    refund(roster, fight.standing, "paid when the battle was first settled", late=True)
    fight.settlement.changes += hindsight.back_to_today(log.close())
    fight.settlement.counts[fight.side.outcome] = 1
    report_deaths(scene)
    work.on_finish.append(partial(_record, scene, hindsight.totals, titles))
    yield Page("summary", "Summary", "Nothing is written until you finish.", summary=True)
    opponents = " and ".join(each.name for each in fight.opponents)
    return f"{roster.gang.name} settled the battle against {opponents}"
