"""Buying, moving and parting with gear."""

from app.errors import Refusal
from app.models.gang import GONE, Fighter, Item, Vehicle
from app.rules.gear import ItemType
from app.rules.limits import checked_name
from app.rules.ruleset import Rules
from app.rules.tags import matches
from app.services.roster.acts import act
from app.services.roster.cards import GangSheet, Gear
from app.services.roster.recruits import destroy, give, give_kit
from app.services.roster.roster import CREDITS, Roster
from app.services.roster.sheet import sheet_for
from app.services.roster.shop import Shop, misfit, not_ours, out_of_reach


def item_type(roster: Roster, key: str) -> ItemType:
    if key not in roster.rules.items:
        raise Refusal(f"These rules have no item “{key}”.")
    return roster.rules.items[key]


def _host(roster: Roster, kind: ItemType | None, holder_id: str, weapon_id: str) -> Item | None:
    """The weapon that a fitting goes on: the one named, or else the first that suits."""
    if kind is None or not kind.fits:
        return None
    candidates = [roster.item(weapon_id)] if weapon_id else roster.carried(holder_id)
    if not holder_id and not weapon_id:
        return None
    for weapon in candidates:
        host = roster.rules.items.get(weapon.key)
        taken = not kind.repeatable and any(f.key == kind.id for f in roster.fittings(weapon))
        if host and not host.fits and matches(kind.fits, host.all_tags) and not taken:
            return weapon
    raise Refusal(f"{kind.name} needs a weapon that it fits, and that does not have it yet.")


def _receiver(roster: Roster, sheet: GangSheet, kind: ItemType | None, holder_id: str) -> None:
    holder = roster.holder(holder_id)
    if isinstance(holder, Fighter) and holder.status in GONE:
        raise Refusal(f"{holder.name} is no longer in the gang.")
    if isinstance(holder, Fighter) and (away := out_of_reach(holder.name, holder.status)):
        roster.object_to("captive", away, holder.id)
    if isinstance(holder, Vehicle) and holder.granted_by:
        raise Refusal(not_ours(holder.name))
    if kind and (problem := misfit(roster.rules, kind, sheet.holder(holder_id))):
        raise Refusal(problem)


def receiving_host(roster: Roster, kind: ItemType, holder_id: str) -> Item | None:
    """Check that a holder can be given an item, and find the weapon for it if it needs one."""
    _receiver(roster, sheet_for(roster, holder_id), kind, holder_id)
    return _host(roster, kind, holder_id, "")


def _place_name(roster: Roster, holder_id: str) -> str:
    holder = roster.holder(holder_id)
    return holder.name if holder else "the stash"


@act
def buy(
    roster: Roster,
    key: str,
    holder_id: str = "",
    weapon_id: str = "",
    set_name: str = "",
    rolled_price: int | None = None,
) -> str:
    kind, sheet = item_type(roster, key), sheet_for(roster, holder_id)
    _receiver(roster, sheet, kind, holder_id)
    holder, host = sheet.holder(holder_id), _host(roster, kind, holder_id, weapon_id)
    gear = holder.gear if holder else sheet.stash
    weapon = next((each for each in gear if host and each.id == host.id), None)
    shop = Shop(roster.rules, sheet, holder)
    offer = shop.offer(kind, weapon) or shop.elsewhere(kind)
    if offer is None or kind.banned:
        raise Refusal(f"{kind.name} is not for sale.")
    if kind.price_dice:
        if rolled_price is None:
            raise Refusal(f"The price of {kind.name} is rolled: buy it from the shop.")
        offer.price = offer.value = rolled_price
    if offer.obstacle:
        roster.object_to("availability", f"{kind.name}: {offer.obstacle}", holder_id)
    for replaced in kind.replaces if holder_id else ():
        old = next((i for i in roster.carried(holder_id) if i.key == replaced and i.starting), None)
        if old:
            destroy(roster, old)
        elif kind.bound:
            name = roster.rules.items[replaced].name
            roster.object_to("swap", f"{kind.name} needs a {name} to replace.", holder_id)
    item = give(roster, key, holder_id, host, paid=offer.price, value=offer.value)
    item.sets = [set_name] if set_name and not host else []
    place = _place_name(roster, holder_id)
    roster.gain(CREDITS, -offer.price, f"{kind.name} for {place}")
    return f"Bought {kind.name} for {place}"


def is_new(roster: Roster, item: Item) -> bool:
    """Bought since the last battle, so that a refund only corrects a slip."""
    return roster.gang.founding or item.acquired == roster.gang.battles


def relocate(roster: Roster, item: Item, holder_id: str, host: Item | None = None) -> None:
    holder = None if host else roster.holder(holder_id)
    item.fighter_id = holder.id if isinstance(holder, Fighter) else None
    item.vehicle_id = holder.id if isinstance(holder, Vehicle) else None
    item.parent_id = host.id if host else None
    item.sets = []
    for beast in roster.fighters:
        if beast.granted_by == item.id and not holder_id:
            beast.vehicle_id, beast.drives = None, False


def is_fixed(roster: Roster, item: Item) -> bool:
    kind = roster.rules.items.get(item.key)
    return item.starting or bool(kind and kind.bound)


def is_inflicted(roster: Roster, item: Item) -> bool:
    """Put there for good by a rule, as lasting damage or a mutation is."""
    kind = roster.rules.items.get(item.key)
    return bool(kind and kind.bound and item.granted_by and not item.starting)


def _may_shed(roster: Roster, item: Item) -> None:
    if is_inflicted(roster, item):
        roster.object_to("inflicted", f"{item.name} came of a rule, and cannot be given up.")


def _may_let_go(roster: Roster, item: Item) -> None:
    holder, kind = roster.holder(roster.holder_id(item)), roster.rules.items.get(item.key)
    if isinstance(holder, Vehicle) and holder.granted_by:
        raise Refusal(not_ours(holder.name))
    if not isinstance(holder, Fighter) or roster.gang.founding:
        return
    if away := out_of_reach(holder.name, holder.status):
        roster.object_to("captive", away, holder.id)
    if holder.status in GONE:
        roster.object_to("lost-gear", f"{item.name} was lost with {holder.name}.", holder.id)
    elif (
        kind
        and kind.slots
        and "swappable" not in kind.tags
        and roster.rules.flag("weapons-stay")
        and not is_new(roster, item)
        and holder.joined < roster.gang.battles
    ):
        message = f"{holder.name} cannot give up a weapon after fighting with it."
        roster.object_to("weapons-stay", message, holder.id)


@act
def move(roster: Roster, item_id: str, holder_id: str = "", weapon_id: str = "") -> str:
    """To a fighter, a vehicle or the stash. What it counts for never changes."""
    item = roster.item(item_id)
    kind, sheet = roster.rules.items.get(item.key), sheet_for(roster, holder_id)
    if is_fixed(roster, item):
        raise Refusal(f"{item.name} stays with {_place_name(roster, roster.holder_id(item))}.")
    if holder_id == roster.holder_id(item) and not weapon_id and not item.parent_id:
        raise Refusal(f"{item.name} is already with {_place_name(roster, holder_id)}.")
    _receiver(roster, sheet, kind, holder_id)
    _may_let_go(roster, item)
    holder = sheet.holder(holder_id)
    if kind and holder:
        shop = Shop(roster.rules, sheet, holder)
        offer = shop.offer(kind)
        # Passing gear along must not get round what the fighter could be hired with.
        barred = roster.gang.founding or (shop.kind and not shop.kind.shops)
        if barred and (offer is None or offer.obstacle):
            why = offer.obstacle if offer else f"It is not on {holder.name}'s lists."
            roster.object_to("availability", f"{item.name}: {why}", holder_id)
    relocate(roster, item, holder_id, _host(roster, kind, holder_id, weapon_id))
    return f"Moved {item.name} to {_place_name(roster, holder_id)}"


def destinations(rules: Rules, sheet: GangSheet, item: Gear) -> list[tuple[str, str, str]]:
    """Where an item could go: each place in words, with its holder's and its weapon's id."""
    kind, places = rules.items.get(item.key), [("The stash", "", "")]
    for card in sheet.holders:
        if kind and misfit(rules, kind, card):
            continue
        if kind and kind.fits:
            hosts = (g for g in card.gear if matches(kind.fits, g.tags) and item not in g.fittings)
            places += [(f"{card.name}: {host.name}", card.id, host.id) for host in hosts]
        elif item not in card.gear:
            places.append((card.name, card.id, ""))
    return places[1:] + places[:1]


def paid_for(roster: Roster, item: Item) -> int:
    """With its fittings, and with what its beast carries."""
    beasts = [fighter.id for fighter in roster.fighters if fighter.granted_by == item.id]
    inner = [*roster.fittings(item), *(each for key in beasts for each in roster.carried(key))]
    return item.paid + sum(paid_for(roster, each) for each in inner)


def _take_back(roster: Roster, item: Item) -> None:
    """Undo a purchase, starting gear that it replaced included."""
    kind, holder = roster.rules.items.get(item.key), roster.holder(roster.holder_id(item))
    destroy(roster, item)
    if kind and isinstance(holder, Fighter) and holder.hired_as in roster.rules.fighters:
        gear = roster.rules.fighters[holder.hired_as].gear
        for key in kind.replaces:
            if sum(each.key == key for each in roster.carried(holder.id)) < gear.count(key):
                give_kit(roster, holder.id, [key])


@act
def refund(roster: Roster, item_id: str) -> str:
    """Give it back for what was paid."""
    item = roster.item(item_id)
    _may_shed(roster, item)
    if not is_new(roster, item):
        message = f"{item.name} was bought before the last battle. It can be sold, not refunded."
        roster.object_to("refund", message)
    roster.gain(CREDITS, paid_for(roster, item), f"{item.name} refunded")
    _take_back(roster, item)
    return f"Refunded {item.name}"


@act
def discard(roster: Roster, item_id: str) -> str:
    """Throw it away for nothing. While founding, nothing is lost: it is refunded."""
    if roster.gang.founding:
        return refund(roster, item_id)
    item = roster.item(item_id)
    _may_shed(roster, item)
    _may_let_go(roster, item)
    destroy(roster, item)
    return f"Removed {item.name}"


def sale_value(roster: Roster, item: Item) -> int:
    return item.value + sum(fitting.value for fitting in roster.fittings(item))


def is_unsellable(roster: Roster, item: Item) -> bool:
    return any(each.unsellable for each in (item, *roster.fittings(item)))


def check_saleable(roster: Roster, item: Item) -> None:
    if roster.holder_id(item):
        raise Refusal(f"Only what is in the stash can be sold. Move {item.name} there first.")
    if is_unsellable(roster, item):
        raise Refusal(f"{item.name} cannot be sold.")


@act
def sell(roster: Roster, item_id: str, price: int) -> str:
    item = roster.item(item_id)
    check_saleable(roster, item)
    roster.gain(CREDITS, price, f"{item.name} sold")
    destroy(roster, item)
    return f"Sold {item.name} for {price} credits"


@act
def add_set(roster: Roster, fighter_id: str, name: str) -> str:
    """The new set starts with the fighter's wargear and no bought weapons."""
    fighter, name = roster.fighter(fighter_id), checked_name(name)
    if "equipment-sets" not in sheet_for(roster, fighter_id).card(fighter_id).tags:
        roster.object_to("equipment-sets", f"{fighter.name} keeps only one card.", fighter.id)
    sets = fighter.sets or ["Main"]
    if name.casefold() in map(str.casefold, sets):
        raise Refusal(f"{fighter.name} already has a set called {name}.")
    for item in roster.carried(fighter.id):
        kind = roster.rules.items.get(item.key)
        if kind and kind.slots and not is_fixed(roster, item):
            item.sets = item.sets or list(sets)
    fighter.sets = [*sets, name]
    return f"Gave {fighter.name} the equipment set {name}"


@act
def remove_set(roster: Roster, fighter_id: str, name: str) -> str:
    """Gear that was only in this set goes to the stash."""
    fighter = roster.fighter(fighter_id)
    left = [each for each in fighter.sets if each != name]
    fighter.sets = left if len(left) > 1 else []
    for item in roster.carried(fighter.id):
        if item.sets == [name] and not is_fixed(roster, item):
            _may_let_go(roster, item)
            relocate(roster, item, "")
        item.sets = [each for each in item.sets if each in fighter.sets]
    return f"Removed {fighter.name}'s equipment set {name}"


@act
def put_in_set(roster: Roster, item_id: str, name: str, included: bool) -> str:
    item = roster.item(item_id)
    fighter = roster.fighter(item.fighter_id or "")
    current = item.sets or fighter.sets
    sets = [each for each in fighter.sets if (included if each == name else each in current)]
    if not sets:
        raise Refusal(f"{item.name} must be in at least one set. Move it to the stash instead.")
    item.sets = [] if sets == fighter.sets else sets
    verb = "Put {} in" if included else "Took {} out of"
    return f"{verb.format(item.name)} {fighter.name}'s set {name}"
