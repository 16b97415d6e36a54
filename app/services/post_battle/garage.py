"""Vehicles after a battle: damage, hijacking, maintenance, and a seat for everyone."""

from dataclasses import replace

from app.errors import Refusal
from app.models.gang import Fighter, Item, Vehicle, Waiver
from app.rules.gear import tag_of
from app.services.post_battle.demands import make_claim
from app.services.post_battle.effects import kill
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import (
    Number,
    Option,
    Pick,
    PickMany,
    Steps,
    Tick,
    Topic,
    ask,
    ask_all,
    together,
)
from app.services.procedure.work import run_errands
from app.services.roster.checklist import needs_seat
from app.services.roster.fighter_card import Dealer, member_cards
from app.services.roster.recruits import give, scrap, unused_name
from app.services.roster.roster import CREDITS
from app.services.roster.sheet import vehicle_card
from app.services.roster.vehicles import (
    building_parts,
    damageable,
    mend,
    repair_bill,
    seat_everyone,
)


def _part_damage(scope: Scope, vehicle: Vehicle, part: Item, known: dict[str, int]) -> Steps[None]:
    left = {
        stat: most - part.damage.get(stat, 0)
        for stat, most in damageable(scope.rules, part.key).items()
    }
    about = Topic(part.id, f"{vehicle.name}: {part.name}")
    losses = yield from ask_all(
        [
            Number(stat, f"{stat} lost", about, default=min(known.get(stat, 0), most), most=most)
            for stat, most in left.items()
        ]
    )
    for stat, lost in zip(left, losses, strict=True):
        if lost:
            part.damage = {**part.damage, stat: part.damage.get(stat, 0) + lost}
            scope.say(f"{about.name} loses {lost} {stat}")


def _hijacked(scope: Scope, vehicle: Vehicle) -> Steps[None]:
    roster, known = scope.roster, scope.rules.items
    opponents = {each.id: each for each in scope.scene.fight.opponents}
    key = next(iter(opponents))
    if len(opponents) > 1:
        options = [Option(each.id, each.name) for each in opponents.values()]
        key = yield from ask(Pick("hijacked-by", "By", vehicle, options=options, default=key))
    opponent = opponents[key]
    parts = [
        [
            part.key,
            part.value,
            part.damage,
            [[f.key, f.value] for f in roster.fittings(part) if f.key in known],
        ]
        for part in roster.carried(vehicle.id)
        if part.key in known
    ]
    if opponent.gang_id:
        text = f"The hijacked {vehicle.name} of {roster.gang.name} is the gang's to keep"
        fields = {"name": vehicle.name, "details": {"parts": parts}}
        make_claim(scope.scene, "hijack", opponent.gang_id, text, vehicle.id, **fields)
    scope.say(f"{vehicle.name} is lost to {opponent.name}")
    scrap(roster, vehicle)


def _vehicle(scope: Scope, vehicle: Vehicle) -> Steps[None]:
    crew, parts = scope.scene.fight.crew, scope.roster.carried(vehicle.id)
    known = crew.damage if crew else {}
    hit = any(any(known.get(part.id, {}).values()) for part in parts)
    ticks = [Tick("damaged", "Damaged", vehicle, default=hit)]
    if scope.rules.flag(scope.text("hijacking")):
        ticks.append(Tick("hijacked", "Hijacked", vehicle, hint="The enemy keeps it."))
    damaged, *hijacked = yield from ask_all(ticks)
    if damaged:
        yield from together([_part_damage(scope, vehicle, p, known.get(p.id, {})) for p in parts])
    if any(hijacked):
        yield from _hijacked(scope, vehicle)


def _prize(scope: Scope, about: Topic) -> Steps[None]:
    """A vehicle of an opponent who is not in the file, as the player describes it."""
    roster, kinds = scope.roster, building_parts(scope.rules)
    keys = yield from ask_all(
        [
            Pick(tag_of(name), name, about, options=[Option(each.id, each.name) for each in parts])
            for name, parts in kinds.items()
        ]
    )
    vehicle = roster.add(Vehicle(name=unused_name(roster, about.name), stashed=True))
    for key in keys:
        give(roster, key, vehicle.id, value=scope.rules.items[key].price or 0)
    scope.say(f"{vehicle.name} is in the stash. Add its weapons and upgrades as adjustments")


def vehicle_damage(scope: Scope) -> Steps[None]:
    """`hijacking` is the option under which a hijacked vehicle changes hands."""
    crew = scope.scene.fight.crew
    vehicles = [each for each in scope.roster.vehicles if not each.stashed and not each.granted_by]
    if crew and crew.members:
        vehicles = [each for each in vehicles if each.id in (*crew.vehicles, crew.objective)]
    yield from together([_vehicle(scope, vehicle) for vehicle in vehicles])
    on_paper = any(not each.gang_id for each in scope.scene.fight.opponents)
    if on_paper and scope.rules.flag(scope.text("hijacking")):
        count = yield from ask(Number("prizes", "Enemy vehicles hijacked", most=9))
        prizes = [Topic(f"prize-{n}", f"Prize {n}") for n in range(1, count + 1)]
        yield from together([_prize(scope, each) for each in prizes])


def maintenance(scope: Scope) -> Steps[None]:
    scene, roster = scope.scene, scope.roster
    damaged = {item.vehicle_id for item in roster.items if item.damage}
    vehicles = [each for each in roster.vehicles if each.id in damaged and not each.granted_by]
    if not vehicles:
        return
    dealer = Dealer(roster)
    sheet = replace(scene.before, fighters=[scene.card(f) for f in scene.fighters("member")])
    for vehicle in vehicles:
        card = vehicle_card(dealer, vehicle)
        bill = 0 if "free-repairs" in scene.facts else repair_bill(scope.rules, sheet, card)
        if bill > max(roster.credits, 0):
            scope.say(f"The gang cannot pay {bill} credits to repair {vehicle.name}")
            continue
        hint = f"{bill} credits." + " It cannot fight until it is repaired." * card.disabled
        if not bill or (yield from ask(Tick("repair", "Repair", vehicle, default=True, hint=hint))):
            scope.gain(CREDITS, -bill, f"{vehicle.name} repaired")
            mend(roster, vehicle.id)
            if not bill:
                scope.say(f"{vehicle.name} is repaired for nothing")


def _riders(scope: Scope) -> list[Fighter]:
    roster = scope.roster
    riding = {card.id for card in member_cards(roster) if needs_seat(scope.rules, card)}
    return [fighter for fighter in roster.fighters if fighter.id in riding]


def _on_foot(scope: Scope) -> list[Fighter]:
    """After filling every seat, and every empty driver's place."""
    roster = scope.roster
    driven = {fighter.vehicle_id for fighter in roster.fighters if fighter.drives}
    if all(f.vehicle_id in driven or f.status == "captured" for f in roster.members()):
        return []
    riders = _riders(scope)
    if not all(fighter.vehicle_id in driven for fighter in riders):
        seat_everyone(roster)
    return [fighter for fighter in riders if not fighter.vehicle_id]


def buy_seats(scope: Scope) -> Steps[None]:
    if walking := _on_foot(scope):
        names = ", ".join(fighter.name for fighter in walking)
        yield from run_errands(scope.roster, f"Without a seat: {names}")
        scope.scene.touch(*scope.roster.fighters)


def _stay_on_foot(scope: Scope) -> Steps[bool]:
    """Without a single seat the whole gang would be lost, so nothing is suggested."""
    options = [
        Option("buy", "Buy a vehicle first"),
        Option("waive", "Go on foot, with a waiver", "The arbitrator is shown it."),
        Option("lose", "Lose them all"),
    ]
    key = yield from ask(Pick("no-seats", "Nobody has a seat", options=options))
    if key == "buy":
        raise Refusal("Nobody has a seat. Go back and build a vehicle, or choose another way.")
    if key == "waive":
        message = "The gang had no vehicle after a battle, and nobody was left behind."
        scope.roster.add(Waiver(rule=scope.rule.id, message=message))
        scope.say(f"Allowed anyway: {message}")
    return key == "waive"


def seats(scope: Scope) -> Steps[None]:
    while walking := _on_foot(scope):
        riders, short = _riders(scope), len(walking)
        if short == len(riders) and (yield from _stay_on_foot(scope)):
            return
        question = PickMany(
            "unseated",
            f"Left behind ({short})",
            options=[
                Option(fighter.id, fighter.name)
                for fighter in (*walking, *(f for f in riders if f.vehicle_id))
            ],
            least=short,
            most=short,
            hint="They are lost for good. Go back to buy a vehicle instead.",
        )
        for key in (yield from ask(question)):
            scope.say(f"{scope.roster.fighter(key).name} has no seat")
            yield from kill(scope, scope.roster.fighter(key), "all")
