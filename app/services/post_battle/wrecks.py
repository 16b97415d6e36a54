"""Vehicles that keep Lasting Damage as items on their card: wrecks, repairs and scrapping."""

from app.models.gang import Item, Vehicle
from app.rules.stats import figure
from app.services.post_battle.effects import roll_on
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Option, PickMany, Steps, Tick, ask, together
from app.services.roster import recruits
from app.services.roster.cards import VehicleCard
from app.services.roster.fighter_card import Dealer
from app.services.roster.gear import relocate
from app.services.roster.roster import CREDITS
from app.services.roster.sheet import vehicle_card
from app.services.roster.shop import up_to_five
from app.services.roster.vehicles import stow

DAMAGE = "lasting-damage"  # the category of such items, and the bonus to the roll for more


def _card(scope: Scope, vehicle: Vehicle) -> VehicleCard:
    return vehicle_card(Dealer(scope.roster), vehicle)


def _damage(scope: Scope, vehicle: Vehicle) -> list[Item]:
    kinds = scope.rules.items
    carried = scope.roster.carried(vehicle.id)
    return [item for item in carried if item.key in kinds and kinds[item.key].category == DAMAGE]


def _damaged(scope: Scope) -> list[Vehicle]:
    return [vehicle for vehicle in scope.roster.vehicles if _damage(scope, vehicle)]


def _body(card: VehicleCard) -> dict[str, int]:
    """The value of the chassis and of each upgrade, by item."""
    return {g.id: g.total for g in card.gear if g.part or g.category == "vehicle-upgrade"}


def _share(scope: Scope, card: VehicleCard) -> int:
    return up_to_five(sum(_body(card).values()) * scope.number("percent") / 100)


def _wreck(scope: Scope, vehicle: Vehicle) -> Steps[None]:
    crew, card = scope.scene.fight.crew, _card(scope, vehicle)
    vital, lost = scope.rules.text("vital-part-stat"), crew.damage if crew else {}
    known = any(
        lost.get(part.id, {}).get(vital, 0) >= (figure(stat.value) or 1)
        for part in card.parts
        for stat in part.part
        if stat.id == vital
    )
    if not (yield from ask(Tick("wrecked", "Wrecked", vehicle, default=known))):
        return
    for fighter in scope.scene.fighters("vehicle-crew+driver"):
        if fighter.vehicle_id == vehicle.id:
            scope.scene.facts_of[fighter.id].add("taken-out")
    modifier, switch = card.bonus(DAMAGE), card.bonus("kill-switch")
    if switch and (yield from ask(Tick("engine", "By an Engine hit", vehicle))):
        modifier -= switch
    table = scope.rules.tables[scope.text("table")]
    yield from roll_on(scope.but(topic=vehicle), table, modifier=modifier)


def wrecks(scope: Scope) -> Steps[None]:
    """Each vehicle that was wrecked rolls on `table`."""
    crew = scope.scene.fight.crew
    vehicles = [each for each in scope.roster.vehicles if not each.stashed]
    if crew and crew.members:
        vehicles = [each for each in vehicles if each.id in crew.vehicles]
    yield from together([_wreck(scope, vehicle) for vehicle in vehicles])
    if _damaged(scope):
        scope.scene.facts.add("has-damage")


def lasting_damage(scope: Scope) -> None:
    """The vehicle that the roll is about gains `item`."""
    if isinstance(scope.topic, Vehicle):
        recruits.give(scope.roster, scope.text("item"), scope.topic.id, granted_by=scope.rule.name)


def repairs(scope: Scope) -> Steps[None]:
    """Each of the party takes one vehicle to roll on `table`."""
    vehicles, most = _damaged(scope), len(scope.party)
    options = [Option(v.id, v.name, ", ".join(i.name for i in _damage(scope, v))) for v in vehicles]
    default = [option.key for option in options[:most]]
    keys = yield from ask(
        PickMany("repair", scope.rule.name, options=options, default=default, most=most)
    )
    for vehicle in [each for each in vehicles if each.id in keys]:
        yield from roll_on(scope.but(topic=vehicle), scope.rules.tables[scope.text("table")])


def repair(scope: Scope) -> Steps[None]:
    """For `percent` of the chassis and upgrades, all damage goes. An `item` may take its place."""
    if not isinstance(vehicle := scope.topic, Vehicle):
        return
    card = _card(scope, vehicle)
    bill = _share(scope, card) * (100 + card.bonus("repair-percent")) // 100
    if bill > scope.roster.credits:
        scope.say(f"The gang cannot pay {bill} credits to repair {vehicle.name}")
    elif (yield from ask(Tick("pay-repair", f"Pay {bill}", vehicle, default=True))):
        scope.gain(CREDITS, -bill, f"{vehicle.name} repaired")
        for item in _damage(scope, vehicle):
            recruits.destroy(scope.roster, item)
        if "item" in scope.params:
            lasting_damage(scope)


def stash_uncrewed(scope: Scope) -> None:
    """A vehicle whose crew has gone waits in the stash, and out of the rating, for another."""
    crewed = {fighter.vehicle_id for fighter in scope.roster.members() if fighter.drives}
    for vehicle in scope.roster.vehicles:
        if not vehicle.stashed and vehicle.id not in crewed:
            scope.say(stow(scope.roster, vehicle.id))


def scrap(scope: Scope) -> Steps[None]:
    """A damaged vehicle fetches `percent` of its chassis and upgrades. The rest is stashed."""
    roster, cards = scope.roster, [_card(scope, vehicle) for vehicle in _damaged(scope)]
    if not cards:
        return
    options = [Option(card.id, f"{card.name}: {_share(scope, card)} credits") for card in cards]
    keys = yield from ask(PickMany("scrap", "Scrap", options=options, hint=scope.rule.reminder))
    for card in [each for each in cards if each.id in keys]:
        scope.gain(CREDITS, _share(scope, card), f"{card.name} scrapped")
        for gear in card.gear:
            if gear.id not in _body(card) and not gear.fixed:
                relocate(roster, roster.item(gear.id), "")
        recruits.scrap(roster, roster.vehicle(card.id))
