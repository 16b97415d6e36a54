"""Winning, losing and working territories."""

from app.models.gang import GONE, Holding
from app.rules.ruleset import offered
from app.services.post_battle import fates
from app.services.post_battle.custody import hand_over, workers_at
from app.services.post_battle.effects import acquire, apply, discover, fire_gang
from app.services.post_battle.facts import CEDED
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


def _storm(scope: Scope, key: str) -> Steps[None]:
    kinds = [kind for kind in offered(scope.rules.territories) if key in ("", kind.id)]
    if base := next((kind for kind in kinds if "stormed" in kind.triggers), None):
        yield from apply(scope.but(rule=base), base.triggers["stormed"])


def _cede(scope: Scope, holding: Holding) -> Steps[None]:
    fight = scope.scene.fight
    fight.settlement.ceded = holding.key
    fight.settlement.counts[CEDED + holding.key] = 1
    if taker := fight.stake_taker:
        known = {each.id: each.gang_id for each in fight.opponents}
        hand_over(scope, holding.stake, known[taker.id], taker.name)
    yield from lose(scope, holding)


def _win(scope: Scope) -> Steps[None]:
    fight = scope.scene.fight
    known, taker = fight.facts.stake, fight.stake_taker
    if taker and taker.id != fight.side.id:
        scope.say(f"The territory goes to {taker.name}")
        return
    for opponent in fight.opponents:
        if known.holder and opponent.gang_id == known.holder:
            fight.assume(opponent, CEDED + known.type, 1)  # its own sequence may ruin it first
    key = known.type
    if not key and fight.battle.stake_kind == "territory":
        key = yield from _which(scope)
    yield from take(scope, fight.battle.stake, key)


def stake(scope: Scope) -> Steps[None]:
    scene, fight = scope.scene, scope.scene.fight
    battle, won = fight.battle, "won" in scene.facts
    own = next((each for each in scope.roster.holdings if each.stake == battle.stake), None)
    if battle.stake_kind == "assault" and won and not own:
        yield from _storm(scope, fight.facts.stake.type)
    if battle.stake_kind not in ("unclaimed", "territory") or (own and own.home):
        return
    if own and won:
        yield from fire_gang(scope.at(own), "defended-territory")
    elif fight.facts.stake.settled_since:
        scope.say("The territory has been fought over since, so it stays where it is")
    elif own and "lost" in scene.facts:
        yield from _cede(scope, own)
    elif won:
        yield from _win(scope)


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
    kinds = scope.rules.territories
    holdings = [h for h in scope.roster.holdings if kinds[h.key].income and not h.policed]
    if "option" in scope.params and scope.rules.flag(scope.text("option")):
        holdings = yield from _manned(scope, holdings)
    yield from together([work_territory(scope, h, workers_at(scope, h)) for h in holdings])
