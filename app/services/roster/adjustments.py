"""Changes made by hand, such as bringing in a gang from mid-campaign. Each keeps its reason."""

from typing import Literal

from app.errors import Refusal
from app.models.gang import GONE, Fighter, Holding, Item, Mark, Status, Vehicle
from app.rules.gangs import Advancement, FighterType
from app.rules.limits import AMOUNT, checked_name
from app.rules.ruleset import Rules
from app.services.roster.acts import act
from app.services.roster.cards import STATUS_WORDS
from app.services.roster.fighter_card import Dealer
from app.services.roster.fighters import is_new_hire, may_hire, promote, set_status
from app.services.roster.gear import item_type, receiving_host
from app.services.roster.recruits import give
from app.services.roster.roster import Roster, account_name


def _adjusted(what: str, reason: str) -> str:
    if not reason.strip():
        raise Refusal("Give a reason for the adjustment, so that the arbitrator can follow it.")
    return f"Adjustment: {what} ({checked_name(reason)})"


def _amount(amount: int) -> int:
    if abs(amount) > AMOUNT:
        raise Refusal(f"An amount can be {AMOUNT:,} at most.")
    return amount


@act
def adjust_account(
    roster: Roster, account: str, amount: int, reason: str, fighter_id: str = ""
) -> str:
    """Credits, reputation or another resource; with a fighter, its XP or a counter."""
    fighter = roster.fighter(fighter_id) if fighter_id else None
    amount = roster.gain(account, amount, f"adjustment: {reason.strip()}", fighter)
    whose = fighter.name if fighter else roster.gang.name
    return _adjusted(f"{whose} {amount:+} {account_name(roster.rules, account)}", reason)


@act
def adjust_fighter(
    roster: Roster, fighter_id: str, stats: dict[str, int], value: int, reason: str
) -> str:
    """Characteristics, by steps better or worse, and value."""
    fighter = roster.fighter(fighter_id)
    stats = {key: steps for key, steps in stats.items() if steps}
    words = [f"{steps:+} {key}" for key, steps in stats.items()]
    name = ", ".join(words + [f"{value:+} value"] * bool(value))
    if not name:
        raise Refusal("The adjustment changes nothing.")
    roster.add(
        Mark(
            fighter_id=fighter.id,
            kind="adjustment",
            origin="adjustment",
            name=name,
            stats=stats,
            value=_amount(value),
        )
    )
    return _adjusted(f"{fighter.name} {name}", reason)


@act
def add_mark(
    roster: Roster,
    fighter_id: str,
    kind: Literal["skill", "injury"],
    key: str,
    reason: str,
    name: str = "",
    value: int = 0,
) -> str:
    """Any skill or injury of the rules or, with a name and no key, one of the player's own."""
    fighter = roster.fighter(fighter_id)
    entries = roster.rules.skills if kind == "skill" else roster.rules.injuries
    name = entries[key].name if key else checked_name(name)
    roster.add(
        Mark(
            fighter_id=fighter.id,
            kind=kind,
            origin="adjustment",
            key=key,
            name=name,
            value=_amount(value),
        )
    )
    return _adjusted(f"{fighter.name} gains {name}", reason)


def stat_advancements(rules: Rules) -> dict[str, Advancement]:
    """By characteristic, the first advancement that improves it."""
    found: dict[str, Advancement] = {}
    for each in rules.advancements.values():
        for stat in each.stats:
            found.setdefault(stat, each)
    return found


def gang_types(roster: Roster) -> dict[str, FighterType]:
    """The types that this gang's fighters can be, those reached by promotion included."""
    dealer = Dealer(roster)
    return {key: kind for key, kind in roster.rules.fighters.items() if may_hire(dealer, kind)}


@act
def add_advancement(roster: Roster, fighter_id: str, stat: str, reason: str) -> str:
    """A characteristic advancement from earlier play: it has its value, and costs no XP now."""
    fighter, advancement = roster.fighter(fighter_id), stat_advancements(roster.rules)[stat]
    mark = Mark(
        fighter_id=fighter.id,
        kind="advancement",
        origin="earned",
        key=advancement.id,
        name=f"+1 {stat}",
        stats={stat: 1},
        value=advancement.value,
    )
    return _adjusted(f"{fighter.name} gains {roster.add(mark).name}", reason)


def needs_reason(roster: Roster, mark_id: str) -> bool:
    """A new recruit's starting skill can simply be picked again."""
    mark = roster.mark(mark_id)
    return not (mark.origin == "start" and is_new_hire(roster, roster.fighter(mark.fighter_id)))


@act
def remove_mark(roster: Roster, mark_id: str, reason: str = "") -> str:
    mark, adjustment = roster.mark(mark_id), needs_reason(roster, mark_id)
    roster.remove(mark)
    what = f"{roster.fighter(mark.fighter_id).name} loses {mark.name}"
    return _adjusted(what, reason) if adjustment else what


@act
def add_item(
    roster: Roster,
    holder_id: str,
    key: str,
    value: int,
    reason: str,
    name: str = "",
    note: str = "",
) -> str:
    """Any item of the rules, or with a name and no key a custom one. Nothing is paid."""
    holder = roster.holder(holder_id)
    if key:
        host = receiving_host(roster, item_type(roster, key), holder_id)
        item = give(roster, key, holder_id, host, value=_amount(value))
        item.note = note.strip()
    else:
        item = roster.add(
            Item(
                name=checked_name(name),
                value=_amount(value),
                note=checked_name(note) if note.strip() else "",
                acquired=roster.gang.battles,
                fighter_id=holder_id if isinstance(holder, Fighter) else None,
                vehicle_id=holder_id if isinstance(holder, Vehicle) else None,
            )
        )
    return _adjusted(f"{holder.name if holder else 'The stash'} gains {item.name}", reason)


@act
def revalue_item(roster: Roster, item_id: str, value: int, reason: str) -> str:
    """Only the item itself: its fittings keep their own values."""
    item = roster.item(item_id)
    old, item.value = item.value, _amount(value)
    return _adjusted(f"{item.name} counts for {value}, not {old}", reason)


@act
def adjust_status(roster: Roster, fighter_id: str, status: Status, reason: str) -> str:
    fighter = roster.fighter(fighter_id)
    if status == "dead" and fighter.status not in GONE:
        from app.services.post_battle.deaths import die  # slow, and built on this package

        die(roster, fighter)
    else:
        set_status(roster, fighter, status)
    return _adjusted(f"{fighter.name} is now: {STATUS_WORDS[status]}", reason)


@act
def adjust_type(roster: Roster, fighter_id: str, key: str, reason: str) -> str:
    fighter = roster.fighter(fighter_id)
    promote(roster, fighter, key)
    return _adjusted(f"{fighter.name} is now a {roster.rules.fighters[key].name}", reason)


@act
def add_territory(roster: Roster, key: str, reason: str) -> str:
    name = roster.rules.territories[key].name
    roster.add(Holding(key=key, stake=roster.next_id()))
    return _adjusted(f"{roster.gang.name} holds {name}", reason)


@act
def remove_territory(roster: Roster, holding_id: str, reason: str) -> str:
    holding = next((each for each in roster.holdings if each.id == holding_id), None)
    if holding is None:
        raise Refusal("The gang no longer holds that territory.")
    roster.remove(holding)
    return _adjusted(
        f"{roster.gang.name} loses {roster.rules.territories[holding.key].name}", reason
    )


@act
def end_founding(roster: Roster, battles: int, reason: str) -> str:
    """For a gang that has fought elsewhere: it keeps its credits, and is no longer new."""
    roster.gang.founding, roster.gang.battles = False, max(1, _amount(battles))
    return _adjusted(f"{roster.gang.name} has fought {roster.gang.battles} battles", reason)


@act
def adjust_availability(roster: Roster, rarity: int, reason: str) -> str:
    roster.gang.availability = _amount(rarity)
    return _adjusted(f"the trade roll is {rarity}", reason)
