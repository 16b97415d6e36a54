"""Hired guns when their battle is over, and the Grifter."""

from itertools import chain

from app.models.gang import GONE, Fighter, Holding
from app.rules.tags import alternatives
from app.services.post_battle import gifts
from app.services.post_battle.effects import fire_for, kill
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Option, Pick, Steps, ask
from app.services.roster.fighter_card import Dealer
from app.services.roster.fighters import may_hire
from app.services.roster.recruits import erase

_JOB_DONE = "job-done"
_STAYED = "stayed:"  # before each fact on which a hired gun stayed, among its tags


def _grounds(scope: Scope, fighter: Fighter) -> set[str]:
    """Those of the facts that now hold on which its staying depends."""
    effects = (e for each in scope.scene.bearers(fighter) for e in each.triggers.get(_JOB_DONE, ()))
    named = {tag for e in effects for tags in alternatives(e.when) for tag in chain(*tags)}
    return (named - {"stays"}) & scope.but(fighter=fighter).all_facts()


def hired_guns(scope: Scope) -> Steps[None]:
    """Each leaves, unless its "job-done" triggers grant `stays`. Companions follow their keeper."""
    fighters = scope.scene.fighters("hired-gun+!captured+!newcomer")
    yield from _stay_or_go(scope, [each for each in fighters if not each.granted_by])


def reconsider(scope: Scope) -> Steps[None]:
    """A bounty on one who dies of wounds may unsettle one who has stayed on."""
    scene = scope.scene
    unsettled = []
    for fighter in scene.fighters("hired-gun+!captured"):
        then = {tag.removeprefix(_STAYED) for tag in fighter.tags if tag.startswith(_STAYED)}
        scene.facts_of[fighter.id] = set(then)
        if then and _grounds(scope, fighter) != then:
            unsettled.append(fighter)
    yield from _stay_or_go(scope, unsettled)


def _stay_or_go(scope: Scope, fighters: list[Fighter]) -> Steps[None]:
    scene, leaving = scope.scene, list[str]()
    for fighter in fighters:
        yield from fire_for(scope, fighter, _JOB_DONE)
        if "stays" in scene.facts_of[fighter.id]:
            others = [tag for tag in fighter.tags if not tag.startswith(_STAYED)]
            fighter.tags = others + [_STAYED + fact for fact in sorted(_grounds(scope, fighter))]
            scope.say(f"{fighter.name} stays for the next battle")
        else:
            leaving.append(fighter.name)
            erase(scope.roster, fighter)
    if leaving:
        scope.say(f"Their job done, these leave: {', '.join(leaving)}")


def revenge(scope: Scope) -> Steps[None]:
    """A coerced character breaks free, kills a fighter, and will not be hired again."""
    avenger = scope.subject
    scope.say(f"{avenger.name} breaks free, and will never work for the gang again")
    scope.gain(f"barred-{avenger.type}", 1, "revenge")
    if victims := scope.scene.fighters("member"):
        options = [Option(fighter.id, fighter.name) for fighter in victims]
        question = Pick("victim", "Kills", avenger, options=options, hint="The opponent chooses.")
        yield from kill(scope, scope.roster.fighter((yield from ask(question))), "all")


def _lodger(scope: Scope) -> Fighter | None:
    stake = scope.holding.stake if scope.holding else None
    return next((each for each in scope.roster.fighters if each.granted_by == stake), None)


def grifter(scope: Scope) -> Steps[None]:
    """The territory's hired gun, one of `types`, joins the next battle. It keeps its injuries."""
    roster, fighter = scope.roster, _lodger(scope)
    if scope.holding is None:
        return
    if fighter:
        fighter.status, fighter.joined = "active", roster.gang.battles
    else:
        dealer, types = Dealer(roster), scope.rules.fighters
        options = [
            Option(k, types[k].name) for k in scope.texts("types") if may_hire(dealer, types[k])
        ]
        if not options:
            scope.say("The gang may take on no such hired gun")
            return
        question = Pick(
            "grifter", "Hired gun", scope.about, options=options, default=options[0].key
        )
        kind = types[(yield from ask(question))]
        fighter = gifts.join(scope, kind, (yield from gifts.pick_profile(scope, kind)))
        fighter.granted_by, fighter.tags = scope.holding.stake, ["free", "grifter"]
    scope.scene.touch(fighter)
    scope.say(f"{fighter.name} will fight in the next battle for nothing")


def _ruin(scope: Scope, holding: Holding) -> None:
    holding.key = scope.text("becomes")
    scope.say(f"{scope.rule.name} turns to {scope.rules.territories[holding.key].name}")


def grifter_returns(scope: Scope) -> Steps[None]:
    """Home again between battles. If killed or captured, the territory `becomes` another."""
    fighter, holding = _lodger(scope), scope.holding
    if fighter is None or holding is None or fighter.status == "left":
        return
    if fighter.status == "critical":
        yield from kill(scope, fighter, "nothing")  # the gang may not take him to the doctor
    if fighter.status in (*GONE, "captured"):
        fighter.granted_by = ""
        _ruin(scope, holding)
        return
    if fighter.status == "recovery":
        scope.scene.facts.add("grifter-hurt")
    fighter.status, fighter.vehicle_id, fighter.drives = "left", None, False
    scope.say(f"{fighter.name} goes home")


def surcharge(scope: Scope) -> None:
    """Another of this fighter's type costs `amount` more from now on."""
    scope.gain(f"surcharge-{scope.subject.type}", scope.number("amount"), scope.subject.name)
