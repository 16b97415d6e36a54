"""Winning, losing and working territories."""

from app.models.gang import GONE, Holding
from app.rules.ruleset import offered
from app.services.post_battle import fates
from app.services.post_battle.custody import hand_over, workers_at
from app.services.post_battle.effects import acquire, apply, discover, fire_gang
from app.services.post_battle.fight import stake_settled_since
from app.services.post_battle.odds import outlook_words
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Option, Pick, PickMany, Steps, Tick, ask, together
from app.services.roster.recruits import erase

TERRITORY_TABLE = "territory"


def take(scope: Scope, stake: str, key: str = "") -> Steps[None]:
    """Without a type, the type is rolled, or where the rules have no table picked."""
    if not key and TERRITORY_TABLE in scope.rules.tables:
        yield from discover(scope, TERRITORY_TABLE, stake)
    elif key := key or (yield from _which(scope)):
        yield from acquire(scope, Holding(key=key, stake=stake))


def _which(scope: Scope) -> Steps[str]:
    homes = {key for gang in scope.rules.gangs.values() for key in gang.territories}
    kinds = sorted(offered(scope.rules.territories), key=lambda kind: kind.name)
    options = [Option(kind.id, kind.name, kind.reminder) for kind in kinds if kind.id not in homes]
    return (yield from ask(Pick("stake", "Territory won", options=options))) if options else ""


def lose(scope: Scope, holding: Holding) -> Steps[None]:
    roster, kind = scope.roster, scope.rules.territories[holding.key]
    scope.say(f"The gang loses {kind.name}")
    if not holding.policed:
        yield from apply(scope.at(holding), kind.triggers.get("lost", ()))
    for fighter in [each for each in roster.fighters if each.granted_by == holding.stake]:
        if scope.scene.card(fighter).rank == "hired-gun":
            erase(roster, fighter)
        elif fighter.status not in GONE:
            fates.remove(scope, fighter, "left", "all")
    roster.remove(holding)


def _type_of(scope: Scope, stake: str) -> str:
    """As its last holder has it."""
    fight = scope.scene.fight
    for opponent in fight.opponents:
        if opponent.settlement and opponent.settlement.ceded:
            return opponent.settlement.ceded
    if stake in fight.moved:
        return ""  # what it is today says nothing of what it was
    found = scope.scene.work.campaign.file.find(Holding, "WHERE stake = ?", stake)
    # An earlier holder that has yet to settle still has it too.
    enemies = {each.side.gang_id for each in fight.opponents}
    return max(found, key=lambda each: each.owner in enemies).key if found else ""


def _storm(scope: Scope, key: str) -> Steps[None]:
    kinds = [kind for kind in offered(scope.rules.territories) if key in ("", kind.id)]
    if base := next((kind for kind in kinds if "stormed" in kind.triggers), None):
        yield from apply(scope.but(rule=base), base.triggers["stormed"])


def stake(scope: Scope) -> Steps[None]:
    scene, fight = scope.scene, scope.scene.fight
    battle, won = fight.battle, "won" in scene.facts
    own = next((each for each in scope.roster.holdings if each.stake == battle.stake), None)
    if battle.stake_kind == "assault" and won and not own:
        yield from _storm(scope, _type_of(scope, battle.stake))
    if battle.stake_kind not in ("unclaimed", "territory") or (own and own.home):
        return
    if own and won:
        yield from fire_gang(scope.at(own), "defended-territory")
    elif battle.stake not in fight.moved and stake_settled_since(scene.work.campaign, fight):
        scope.say("The territory has been fought over since, so it stays where it is")
    elif own and "lost" in scene.facts:
        fight.settlement.ceded = own.key
        if winner := next((each for each in fight.opponents if each.side.outcome == "won"), None):
            hand_over(scope, own.stake, winner.captor)
        yield from lose(scope, own)
    elif "lost" in scene.facts and battle.stake in fight.settlement.held:
        # The arbitrator has moved it already, as when both sides reported a win.
        if key := _type_of(scope, battle.stake):
            yield from lose(scope, Holding(key=key, stake=battle.stake))
    elif won:
        key = _type_of(scope, battle.stake)
        if not key and battle.stake_kind == "territory":
            key = yield from _which(scope)
        yield from take(scope, battle.stake, key)


def work_territory(scope: Scope, holding: Holding, workers: int = 0) -> Steps[None]:
    scope = scope.at(holding).but(counts={"workers": workers})
    kind = scope.rules.territories[holding.key]
    if kind.risky:
        hint = outlook_words(scope.rules, kind.income, scope.scene.facts)
        if not (yield from ask(Tick("work", "Work it", scope.about, default=True, hint=hint))):
            scope.say(f"{kind.name} is left unworked")
            return
    yield from apply(scope, kind.income)


def _manned(scope: Scope, holdings: list[Holding]) -> Steps[list[Holding]]:
    """Where each territory needs a worker: those that the gang has the hands for."""
    kinds = scope.rules.territories
    hands = scope.scene.fighters(*scope.texts("workers"))
    needy = {each.stake: each for each in holdings if not kinds[each.key].unmanned}
    if not needy:
        return holdings
    best = sorted(needy, key=lambda stake: -kinds[needy[stake].key].loot)
    question = PickMany(
        "worked",
        "Territories to work",
        options=[Option(stake, kinds[each.key].name) for stake, each in needy.items()],
        default=best[: len(hands)],
        most=len(hands),
        hint="Each takes one Ganger, who can do no other work.",
    )
    worked = yield from ask(question)
    for fighter in hands[: len(worked)]:
        scope.scene.facts_of[fighter.id].add("busy")
    return [each for each in holdings if each.stake in worked or each.stake not in needy]


def collect_income(scope: Scope) -> Steps[None]:
    scene, kinds = scope.scene, scope.rules.territories
    then = (*scene.fight.settlement.held, scene.fight.battle.stake)
    holdings = [
        each
        for each in scope.roster.holdings
        if kinds[each.key].income
        and not each.policed
        and (each.stake in then or "late" not in scene.facts)
    ]
    if "option" in scope.params and scope.rules.flag(scope.text("option")):
        holdings = yield from _manned(scope, holdings)
    yield from together([work_territory(scope, h, workers_at(scope, h)) for h in holdings])
