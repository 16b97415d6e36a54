"""What passes between the gangs on the field: a captive, the dead, stolen credits.

When the opponent's books are elsewhere and it has not settled, the player is asked for its side.
"""

from app.models.settlement import Prisoner
from app.rules.dice import parse_dice
from app.services.exchange.readiness import forfeits_credits
from app.services.post_battle import fates
from app.services.post_battle.answers import can_be_taken, enemy_died
from app.services.post_battle.changes import Tracker
from app.services.post_battle.demands import answer_early, claim_id, make_claim, thefts_of
from app.services.post_battle.effects import fire
from app.services.post_battle.fight import Opponent, purse_of
from app.services.post_battle.odds import chance_of, percent, repeated
from app.services.post_battle.payments import left_to_loot
from app.services.post_battle.report import TAKEDOWNS
from app.services.post_battle.scene import Body, Scope
from app.services.procedure.questions import (
    Number,
    Option,
    Pick,
    PickMany,
    Steps,
    Text,
    Tick,
    Topic,
    ask,
    random_one,
    roll,
)
from app.services.roster.roster import CREDITS

_LATER = "If you do not know yet, leave it: it arrives with their report."


def _told_dead(scope: Scope, opponent: Opponent) -> Steps[list[Body]]:
    bodies: list[Body] = []
    if opponent.gang:
        cards = {
            card.id: card for card in scope.scene.work.campaign.sheet(opponent.gang.id).members
        }
        options = [Option(card.id, card.name) for card in cards.values()]
        label = f"Dead of {opponent.name}"
        for key in (
            yield from ask(PickMany(f"dead:{opponent.id}", label, options=options, hint=_LATER))
        ):
            tick = Tick("memorable", "Memorable Death", cards[key], default=True)
            bodies.append(fates.body_of(cards[key], memorable=(yield from ask(tick))))
            answer_early(scope.scene, "death", key)
        return bodies
    count = yield from ask(Number(f"dead:{opponent.id}", f"Dead of {opponent.name}", most=30))
    for place in range(1, count + 1):
        about = Topic(f"{opponent.id}-{place}", f"Dead enemy {place}")
        value = yield from ask(Number("value", "Value", about, hint="With gear."))
        memorable = yield from ask(Tick("memorable", "Memorable Death", about, default=True))
        bodies.append(Body(about.id, about.name, value, {}, memorable))
    return bodies


def _told_captive(scope: Scope, captor: Opponent) -> Steps[None]:
    able = can_be_taken(scope.roster.members(), scope.scene.fight.settlement.fallen)
    if not able:
        return
    options = [Option("", "Nobody"), *(Option(fighter.id, fighter.name) for fighter in able)]
    label, hint = f"Captured by {captor.name}", _LATER if captor.gang else ""
    if key := (yield from ask(Pick("captured", label, options=options, default="", hint=hint))):
        fates.take_captive(scope, scope.roster.fighter(key), captor.captor, captor.name)
        answer_early(scope.scene, "capture")


def _fallen(scope: Scope, opponent: Opponent) -> Steps[int]:
    if opponent.settlement:
        return len(opponent.settlement.fallen)
    known = scope.scene.counts.get(TAKEDOWNS, 0)
    states = [member.state for member in opponent.crew.members.values()] if opponent.crew else []
    if states:
        known = states.count("out-of-action")
        if "seriously-injured" not in states:
            return known
    label, hint = f"{opponent.name} out of action", "Those who succumbed count too."
    return (
        yield from ask(Number(f"fallen:{opponent.id}", label, default=known, most=99, hint=hint))
    )


def _take_prisoner(scope: Scope, victim: Opponent) -> Steps[None]:
    scene = scope.scene
    if victim.gang:
        text = f"{scope.roster.gang.name} captured one of the fallen"
        make_claim(scene, "capture", victim.gang.id, text)
        scope.say(f"One of the fallen of {victim.name} is captured; that gang draws who")
        return
    if scene.had_already("prisoner"):
        scope.say(f"The captive from {victim.name} has been parted with since")
        return
    hint = "Drawn at random from those out of action who are neither dead nor critically injured."
    name = yield from ask(Text("captive-name", "Captive's name", default="Captive", hint=hint))
    value = yield from ask(Number("captive-value", "Captive's value", hint="With gear."))
    prisoner = Prisoner(
        id=f"{scene.fight.settlement.id}/prisoner",
        owner=scope.roster.id,
        name=" ".join(name.split())[:200] or "Captive",
        gang_name=victim.name,
        value=value,
        taken=scope.roster.gang.battles,
    )
    scene.work.put(prisoner)
    scope.say(f"{prisoner.name} of {victim.name} is captured")


def _capture_roll(scope: Scope) -> Steps[None]:
    scene, fallen = scope.scene, list[int]()
    for opponent in scene.fight.opponents:
        fallen.append((yield from _fallen(scope, opponent)))
    if not any(fallen):
        return
    helpers = sum(scene.card(fighter).bonus("capture") for fighter in scene.fighters("fought"))
    bonus = sum(fallen) + helpers + scope.count("restrained")
    need, dice = scope.number("need") - bonus, scope.text("dice")
    chance = percent(chance_of(parse_dice(dice), need))
    throw = yield from roll(
        dice,
        "capture",
        f"Capture roll, +{bonus}",
        hint=f"A total of {scope.number('need')} takes a captive: {chance}.",
        outcomes=[(min(need - 1, 0), "No captive"), (need, "A captive")],
    )
    if throw.total < need:
        scope.say(f"No captive is taken ({throw.total} + {bonus})")
        return
    victims = [
        each for each, n in zip(scene.fight.opponents, fallen, strict=True) for _ in range(n)
    ]
    if victims[0] is not victims[-1]:
        victims = [(yield from random_one(victims, "captive-gang", "Whose fighter"))]
    yield from _take_prisoner(scope, victims[0])
    yield from fire(scope, "took-captive")


def capture(scope: Scope) -> Steps[None]:
    """The one gang left on the field rolls `dice` plus the enemy's fallen, against `need`."""
    fight = scope.scene.fight
    for opponent in fight.opponents:
        if opponent.untold and fight.settlement.hunters:
            for body in (yield from _told_dead(scope, opponent)):
                yield from enemy_died(scope, body, fight.settlement.hunters)
    if "dice" not in scope.params:
        return
    holders = [each for each in fight.opponents if each.side.held_field]
    if fight.side.held_field and not holders:
        yield from _capture_roll(scope)
    elif not fight.side.held_field and len(holders) == 1 and holders[0].untold:
        yield from _told_captive(scope, holders[0])


def _purse(scope: Scope, victim: Opponent, wanted: int) -> Steps[int]:
    """What it had during the battle, whichever gang settles first."""
    if victim.settlement:
        return purse_of(victim.settlement)
    known, hint = wanted, ""
    if victim.gang:
        lost = victim.gang.founding and forfeits_credits(scope.rules)
        known = 0 if lost else max(scope.scene.work.campaign.sheet(victim.gang.id).credits, 0)
        hint = "As of your last hand-out, so ask. Whatever they turn out not to have goes back."
    if not victim.untold:
        return known
    label = f"Credits that {victim.name} has"
    return (yield from ask(Number("purse", label, default=known, hint=hint)))


def _loot(scope: Scope, victim: Opponent, count: int) -> Steps[None]:
    dice = repeated(parse_dice(scope.text("amount")), count)
    amount = (yield from roll(dice.notation, "steal", "Credits looted")).total
    purse = yield from _purse(scope, victim, amount)
    if victim.gang:
        earlier = thefts_of(scope.scene.work.campaign, victim.side.battle_id, victim.gang.id)
        purse -= sum(each.amount for each in earlier)
    amount = scope.gain(CREDITS, min(amount, max(purse, 0)), f"looted from {victim.name}")
    if not amount:
        scope.say(f"{victim.name} has no credits to loot")
    # Even for nothing, in case the victim's player has typed another figure.
    if victim.gang and (amount or victim.untold):
        text = f"{scope.roster.gang.name} looted {amount} credits"
        make_claim(scope.scene, "theft", victim.gang.id, text, scope.roster.id, amount=amount)


def _told_looted(scope: Scope, thief: Opponent) -> Steps[None]:
    """It stands until a claim comes for another amount."""
    scene, roster, hint = scope.scene, scope.roster, _LATER if thief.gang else ""
    claim = claim_id(thief.side.battle_id, "theft", roster.id, thief.side.gang_id)
    most = max(left_to_loot(scene, scene.fight.settlement, claim), 0)
    if lost := (yield from ask(Number("looted", f"Looted by {thief.name}", most=most, hint=hint))):
        tracker = Tracker(roster)
        roster.charge(lost, f"looted by {thief.name}", scope.rule.name)
        answer = answer_early(scene, "theft", thief.side.gang_id)
        answer.terms, answer.changes = f"theft {lost}", tracker.take()


def steal(scope: Scope) -> Steps[None]:
    """An attacker takes `amount` for each of the tally `per`, out of the defender's credits."""
    scene, count = scope.scene, scope.count(scope.text("per"))
    opponents = scene.fight.opponents
    if not count or "side-battle" in scene.facts:
        return
    if "attacker" in scene.facts:
        yield from _loot(scope, max(opponents, key=lambda o: o.side.role == "defender"), count)
        return
    for thief in opponents:
        if thief.untold and thief.side.role != "defender":
            yield from _told_looted(scope, thief)
