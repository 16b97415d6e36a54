"""Hiring fighters, and the ways in which they leave."""

from typing import Literal

from app.errors import Refusal
from app.models.gang import GONE, Fighter, Item, Status, Vehicle
from app.rules.gangs import FighterType
from app.rules.limits import checked_name
from app.rules.ruleset import offered
from app.rules.tags import matches
from app.services.roster.acts import Preview, act, preview
from app.services.roster.cards import STATUS_WORDS, GangSheet
from app.services.roster.fighter_card import Dealer, fighter_type
from app.services.roster.gear import buy, is_fixed, paid_for, relocate
from app.services.roster.recruits import enlist, erase, give_kit, unused_name
from app.services.roster.roster import CREDITS, XP, Roster
from app.services.roster.vehicles import take_free_seat

Salvage = Literal["all", "all-but-armour", "nothing"]


def hire_price(dealer: Dealer, kind: FighterType) -> int:
    own = [price for tag, price in kind.prices.items() if tag in dealer.gang_tags]
    return min(own, default=kind.price)


def may_hire(dealer: Dealer, kind: FighterType) -> bool:
    bans = dealer.gang_type.bans
    banned = bool(bans) and matches(bans, {kind.id, kind.rank, *kind.tags})
    return not kind.banned and not banned and matches(kind.gangs, dealer.gang_tags)


def hirable_types(roster: Roster) -> list[tuple[FighterType, int]]:
    """With this gang's price for each, by rank."""
    dealer = Dealer(roster)
    ranks = ["leader", "champion", "ganger", "juve", "hanger-on", "brute", "hired-gun", "beast"]
    kinds = [k for k in offered(roster.rules.fighters) if k.hirable and may_hire(dealer, k)]
    kinds.sort(key=lambda kind: ranks.index(kind.rank))
    return [(kind, hire_price(dealer, kind)) for kind in kinds]


@act
def hire(
    roster: Roster,
    key: str,
    name: str = "",
    profile: int = 0,
    gear_choices: list[str] | None = None,
    option: int = 0,
) -> str:
    if key not in roster.rules.fighters:
        raise Refusal(f"These rules have no fighter type “{key}”.")
    kind, dealer = roster.rules.fighters[key], Dealer(roster)
    if not 0 <= profile < len(kind.profiles):
        raise Refusal(f"A {kind.name} has profiles 1 to {len(kind.profiles)}, not {profile + 1}.")
    if not (kind.hirable and may_hire(dealer, kind)):
        roster.object_to("hiring", f"{dealer.gang_type.name} cannot hire this type: {kind.name}.")
    if roster.balance(f"barred-{key}"):
        roster.object_to("hiring", f"{kind.name} will never work for {roster.gang.name} again.")
    value = hire_price(dealer, kind)
    paid = value + roster.balance(f"surcharge-{key}")
    terms = kind.options[option] if kind.options else None
    if terms:
        paid, value = terms.price, terms.price if terms.value is None else terms.value
    name = checked_name(name) if name.strip() else ""
    fighter = enlist(roster, kind, name, profile, gear_choices or (), paid=paid, value=value)
    if terms:
        fighter.tags = [*fighter.tags, *terms.grants]
    if terms and (kit := terms.vehicle):
        vehicle = roster.add(
            Vehicle(name=kit.name, granted_by=fighter.id, paid=kit.price, value=kit.price)
        )
        give_kit(roster, vehicle.id, kit.parts)
        for rider in (fighter, *(f for f in roster.fighters if f.granted_by == fighter.id)):
            rider.vehicle_id, rider.drives = vehicle.id, rider is fighter
        paid += kit.price
    elif kind.rank != "hired-gun":
        take_free_seat(roster, fighter)
    roster.gain(CREDITS, -paid, f"{fighter.name} hired")
    return f"Hired {fighter.name}" + (f", {kind.name}" if name else "")


def preview_hire(
    roster: Roster,
    sheet: GangSheet,
    key: str,
    name: str,
    profile: int,
    gear_choices: list[str],
    option: int,
) -> Preview:
    return preview(roster, sheet, lambda r: hire(r, key, name, profile, gear_choices, option))


@act
def duplicate(roster: Roster, fighter_id: str) -> str:
    """Hire another of the same type and buy it the same gear, at today's prices."""
    model = roster.fighter(fighter_id)
    if model.hired_as not in roster.rules.fighters or model.granted_by:
        raise Refusal(f"{model.name} was not hired from the gang's list, so cannot be duplicated.")
    carried, known = roster.carried(model.id), {fighter.id for fighter in roster.fighters}
    starting = [item.key for item in carried if item.starting]
    hire(roster, model.hired_as, unused_name(roster, model.name), model.profile, starting)
    twin = next(fighter for fighter in roster.fighters if fighter.id not in known)
    twin.sets, twin.choices = list(model.sets), dict(model.choices)

    def for_sale(item: Item) -> bool:
        return not item.granted_by and item.key in roster.rules.items

    # What opens a list, such as a House Legacy, must come before what it sells.
    for item in sorted(carried, key=lambda item: not is_fixed(roster, item)):
        if for_sale(item):
            buy(roster, item.key, twin.id)
        copy = next((i for i in reversed(roster.carried(twin.id)) if i.key == item.key), None)
        if copy:
            copy.sets = list(item.sets)
            for fitting in filter(for_sale, roster.fittings(item)):
                buy(roster, fitting.key, twin.id, copy.id)
    return f"Hired {twin.name} as a duplicate of {model.name}"


@act
def rename(roster: Roster, holder_id: str, name: str) -> str:
    """A fighter or a vehicle."""
    holder = roster.holder(holder_id)
    if holder is None:
        raise Refusal("The stash has no name to change.")
    old, holder.name = holder.name, checked_name(name)
    return f"Renamed {old} to {holder.name}"


@act
def reorder(roster: Roster, fighter_id: str, steps: int) -> str:
    """Move a card earlier (negative) or later on the roster."""
    fighter, members = roster.fighter(fighter_id), roster.members()
    if fighter not in members:
        raise Refusal(f"{fighter.name} is no longer on the roster.")
    target = members[min(max(members.index(fighter) + steps, 0), len(members) - 1)]
    roster.fighters.insert(
        roster.fighters.index(target), roster.fighters.pop(roster.fighters.index(fighter))
    )
    for position, each in enumerate(roster.fighters, 1):
        each.position = position
    return f"Moved {fighter.name} {'up' if steps < 0 else 'down'} the roster"


def depart(roster: Roster, fighter: Fighter, status: Status, salvage: Salvage) -> None:
    """Take a fighter off the roster. What is not salvaged stays on the card, out of the books."""
    fighter.status, fighter.vehicle_id, fighter.drives = status, None, False
    fighter.out_for, fighter.captor = 0, ""
    for item in roster.carried(fighter.id) if salvage != "nothing" else ():
        kind = roster.rules.items.get(item.key)
        if is_fixed(roster, item) or item.lapses:
            for fitting in roster.fittings(item):
                if not is_fixed(roster, fitting):
                    relocate(roster, fitting, "")
        elif salvage == "all" or not kind or kind.category != "armour":
            relocate(roster, item, "")
            roster.say(f"{item.name} goes from {fighter.name} to the stash")
    for other in roster.fighters:
        if roster.keeper(other) is fighter:
            other.vehicle_id, other.drives = None, False
    # A beast is bought as an item of its keeper's, which goes when the beast does.
    for item in [each for each in roster.items if each.id == fighter.granted_by]:
        fighter.value += item.value
        fighter.granted_by = ""
        roster.remove(item)


def is_new_hire(roster: Roster, fighter: Fighter) -> bool:
    return roster.gang.founding or fighter.joined == roster.gang.battles


@act
def dismiss(roster: Roster, fighter_id: str) -> str:
    """Undo a hire: refund the fighter and what was bought for it."""
    fighter = roster.fighter(fighter_id)
    if keeper := roster.keeper(fighter):
        raise Refusal(f"{fighter.name} comes with {keeper.name}. Remove it from that card.")
    if not is_new_hire(roster, fighter):
        message = f"{fighter.name} joined before the last battle, and can only retire."
        roster.object_to("refund", message)
    paid = fighter.paid + sum(v.paid for v in roster.vehicles if v.granted_by == fighter.id)
    for item in roster.carried(fighter.id):
        if roster.gang.founding or item.acquired == roster.gang.battles or is_fixed(roster, item):
            paid += paid_for(roster, item)
        else:
            relocate(roster, item, "")
    roster.gain(XP, -roster.balance(XP, fighter.id), "dismissed", fighter)
    roster.gain(CREDITS, paid, f"{fighter.name} refunded")
    erase(roster, fighter)
    return f"Dismissed {fighter.name} with a refund"


@act
def retire(roster: Roster, fighter_id: str) -> str:
    fighter = roster.fighter(fighter_id)
    if fighter.status in GONE:
        raise Refusal(f"{fighter.name} is no longer in the gang.")
    if roster.gang.founding:
        return dismiss(roster, fighter_id)
    if fighter_type(roster.rules, fighter).rank == "leader":
        roster.object_to("leader-retires", "A Leader cannot retire.")
    depart(roster, fighter, "retired", "nothing" if fighter.status == "captured" else "all")
    return f"Retired {fighter.name}"


def set_status(roster: Roster, fighter: Fighter, status: Status, salvage: Salvage = "all") -> None:
    if status in GONE and fighter.status not in GONE:
        depart(roster, fighter, status, salvage)
    fighter.status, fighter.out_for = status, 0
    if status == "captured":
        fighter.vehicle_id, fighter.drives = None, False
    else:
        fighter.captor = ""
    roster.say(f"{fighter.name}: {STATUS_WORDS[status]}")


def promote(roster: Roster, fighter: Fighter, key: str) -> None:
    """A new type for gear and skills. Profile and value stay."""
    fighter.type = key
    roster.say(f"{fighter.name} becomes a {roster.rules.fighters[key].name}")


def leader_type(roster: Roster, fighter: Fighter) -> str | None:
    """The Leader's type at the top of this fighter's line of promotion."""
    kind = roster.rules.fighters.get(fighter.type)
    for _ in roster.rules.fighters:
        if kind is None or kind.rank == "leader":
            break
        kind = roster.rules.fighters.get(kind.promotes_to or "")
    return kind.id if kind and kind.rank == "leader" else None
