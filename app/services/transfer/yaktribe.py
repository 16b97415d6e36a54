"""Bringing in a YakTribe gang with the figures that its player knows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

from app.errors import Refusal
from app.models.entity import derived_id
from app.models.gang import GONE, Fighter, Holding, Item, Mark, Note, Status
from app.rules.gangs import Rank
from app.rules.gear import ItemType
from app.rules.ruleset import Rules, offered
from app.rules.stats import figure
from app.services.books import Campaign
from app.services.roster.cards import GangSheet
from app.services.roster.fighter_card import Dealer
from app.services.roster.fighters import may_hire
from app.services.roster.gangs import new_roster
from app.services.roster.roster import CREDITS, REPUTATION, XP, Roster
from app.services.roster.sheet import gang_sheet
from app.services.roster.shop import Shop, misfit
from app.services.transfer.arrival import Arrival, Wishes
from app.services.transfer.founding import MOST_ITEMS, gang_type_named
from app.services.transfer.names import KEEP, Index, Matcher, fold
from app.services.transfer.outfitting import host_for
from app.services.transfer.yaktribe_file import CHARACTERISTICS, Equipment, Ganger, YakGang
from app.services.words import either

SPECIALIST = "specialist"  # a Ganger with that tag
RANKS = (*get_args(Rank), SPECIALIST)  # each is a match for a fighter type that the rules lack
_STATUSES: dict[str, Status] = {"alive": "active", "inrecovery": "recovery"}
_STATUSES |= {status: status for status in get_args(Status)}
_BOOK = re.compile(r" ?\([^()]*\)$")  # Cawdor (HoF)
_REASON = "imported"


def _gang_type(rules: Rules, gang: YakGang, wishes: Wishes, matcher: Matcher) -> str:
    if wishes.gang_type.strip():
        return gang_type_named(rules, wishes.gang_type).id
    index, name = Index(matcher, "gang type", offered(rules.gangs)), gang.gang_type or "Unknown"
    kinds = index.exact(_BOOK.sub("", name)) or index.find(name, "")
    return kinds[0].id if kinds else name


def _has_played(gang: YakGang) -> bool:
    return (gang.reputation or 0) > 1 or any(
        each.xp or each.kills or each.advance_count or each.injuries or fold(each.status) != "alive"
        for each in gang.gangers
    )


class _Importer:
    def __init__(self, roster: Roster, matcher: Matcher) -> None:
        rules, dealer = roster.rules, Dealer(roster)
        self.roster, self.rules, self.matcher = roster, rules, matcher
        own = [kind for kind in rules.fighters.values() if may_hire(dealer, kind)]
        self.usual = [kind for kind in own if dealer.gang_type.id in kind.gangs]
        self.types = Index(matcher, "fighter type", own, (KEEP, *RANKS))
        self.items = Index(matcher, "item", rules.items.values())
        self.skills = Index(matcher, "skill", rules.skills.values())
        self.injuries = Index(matcher, "injury", rules.injuries.values())
        self.empty = gang_sheet(roster)
        self.remarks: list[str] = []
        self.notes: list[Note] = []
        self.stated: dict[str, list[int]] = {}  # characteristics, by fighter

    def note(self, subject: str, *lines: str) -> None:
        if text := "\n".join(filter(None, lines)):
            key = derived_id("note", self.roster.id, subject)
            self.notes.append(Note(id=key, owner=self.roster.id, subject=subject, text=text))

    def add_fighter(self, ganger: Ganger) -> None:
        roster, type_name = self.roster, ganger.type or "Fighter"
        name = ganger.name or type_name
        kinds = self.types.find(type_name, name, self.usual)
        rank = "" if kinds else self.matcher.match_for("fighter type", type_name)
        stated = [getattr(ganger, key) for key in CHARACTERISTICS]
        key = kinds[0].id if kinds else _custom_type(self.rules, type_name)
        status = _STATUSES.get(fold(ganger.status))
        if status is None:
            self.remarks.append(f"{name}: the status “{ganger.status}” was taken as ready.")
        fighter = roster.add(
            Fighter(
                name=name,
                type=key,
                hired_as=key,
                own_profile=_profile(stated),
                rank="ganger" if rank == SPECIALIST else rank if rank in RANKS else "",
                status=status or "active",
                tags=["imported", SPECIALIST] if rank == SPECIALIST else ["imported"],
            )
        )
        self.stated[fighter.id] = stated
        roster.gain(XP, ganger.xp, _REASON, fighter)
        self._add_marks(fighter, ganger)
        gear = self.add_gear(ganger.equipment, fighter)
        # The file has only the total. Gear takes its list price out of that, while that lasts.
        left = ganger.cost
        for item in gear:
            item.paid = item.value = max(0, min(item.value, left))
            left -= item.value
        fighter.paid = fighter.value = left
        kills, label = ganger.kills, ganger.label_id
        self.note(
            fighter.id, ganger.notes, label and f"Label: {label}", f"Kills: {kills}" * bool(kills)
        )

    def _add_marks(self, fighter: Fighter, ganger: Ganger) -> None:
        kind, add = self.rules.fighters.get(fighter.type), self.roster.add
        for name in filter(None, ganger.skills):
            skill = next(iter(self.skills.find(name, fighter.name)), None)
            key, name = (skill.id, skill.name) if skill else ("", name)
            if not (kind and key in kind.skills):
                add(Mark(fighter_id=fighter.id, kind="skill", origin="stated", key=key, name=name))
        for name in filter(None, ganger.injuries):
            injury = next(iter(self.injuries.find(name, fighter.name)), None)
            key, name = (injury.id, injury.name) if injury else ("", name)
            add(Mark(fighter_id=fighter.id, kind="injury", origin="stated", key=key, name=name))
        # The file has only their number, which still counts towards a promotion.
        for _ in range(ganger.advance_count):
            name = "Earlier advancement"
            add(Mark(fighter_id=fighter.id, kind="advancement", origin="earned", name=name))

    def add_gear(self, lines: Sequence[Equipment], fighter: Fighter | None) -> list[Item]:
        """At list prices. Ammunition and sights name no weapon, and go on the first that fits."""
        roster, place = self.roster, fighter.name if fighter else "the stash"
        card = Dealer(roster).card(fighter) if fighter else None
        shop, kind = (
            Shop(self.rules, self.empty, card),
            self.rules.fighters.get(card.type if card else ""),
        )
        free = [*kind.gear] if kind else []
        gear: list[Item] = []
        for line in (each for each in lines if each.name for _ in range(each.qty)):
            kinds = self.items.find(line.name, place)
            item = roster.add(Item(name=line.name, fighter_id=fighter.id if fighter else None))
            gear.append(item)
            if kinds:
                best = min(
                    kinds, key=lambda k: (bool(misfit(self.rules, k, card)), not shop.offer(k))
                )
                item.key, item.name, item.value = best.id, best.name, _list_price(shop, best)
            if item.key in free:
                free.remove(item.key)
                item.value, item.starting, item.granted_by = 0, True, "starting gear"
        for item in gear if fighter else ():
            if (fitting := self.rules.items.get(item.key)) and fitting.fits:
                self._fit(item, fitting, gear, place)
        return gear

    def _fit(self, item: Item, kind: ItemType, gear: list[Item], place: str) -> None:
        host = host_for(self.roster, kind, gear)
        if host is None:
            self.remarks.append(f"{place}: {item.name} fits no weapon, and is carried loose.")
            return
        if host_for(self.roster, kind, [each for each in gear if each.key != host.key]):
            self.remarks.append(f"{place}: {item.name} was fitted to the {host.name}.")
        item.fighter_id, item.parent_id = None, host.id

    def link_beasts(self) -> None:
        """A beast is both a line of its keeper's gear and a fighter, with nothing to join them."""
        living = {f.id: f for f in self.roster.fighters if f.status not in GONE}
        unclaimed = dict[str, list[Item]]()
        for item in self.roster.items:
            kind = self.rules.items.get(item.key)
            if item.fighter_id in living and (kind is None or kind.beast):
                unclaimed.setdefault(kind.beast or "" if kind else fold(item.name), []).append(item)
        keepers = {item.fighter_id for items in unclaimed.values() for item in items}
        beasts = set[str]()
        for fighter in self.roster.fighters:
            key = fighter.type if fighter.type in self.rules.fighters else fold(fighter.type)
            if key not in unclaimed or (fighter.value and fighter.id in keepers):
                continue
            if fighter.type not in self.rules.fighters:
                fighter.rank = fighter.rank or "beast"
            items = [i for i in unclaimed[key] if i.fighter_id not in (fighter.id, *beasts)]
            if fighter.id in living and items:
                unclaimed[key].remove(items[0])
                beasts.add(fighter.id)
                fighter.granted_by, keeper = items[0].id, living[items[0].fighter_id or ""]
                self.remarks.append(f"{fighter.name} was taken to be {keeper.name}'s beast.")

    def keep_stated_profiles(self) -> None:
        """Gear may change a characteristic. Take that off the base, so the card reads as stated."""
        dealer = Dealer(self.roster)
        for fighter in self.roster.fighters:
            stated = base = self.stated[fighter.id]
            for _ in range(4):  # a limit can hide part of a change
                shown = [figure(stat.value) or 0 for stat in dealer.card(fighter).stats]
                if shown == stated:
                    break
                base = [
                    b and max(1, b + s - n) for b, s, n in zip(base, stated, shown, strict=True)
                ]
                fighter.own_profile = _profile(base)

    def add_holdings(self, gang: YakGang) -> list[str]:
        """Returns those that the rules lack. A name in both of the file's lists is one place."""
        index = Index(self.matcher, "territory", self.rules.territories.values())
        names = Counter(gang.territories) | Counter(gang.campaign_territories)
        own, lacking = [holding.key for holding in self.roster.holdings], []
        for name in filter(None, names.elements()):
            if not (kinds := index.find(name, "")):
                lacking.append(name)
            elif kinds[0].id in own:
                own.remove(kinds[0].id)
            else:
                self.roster.add(Holding(key=kinds[0].id, stake=self.roster.next_id()))
        return lacking


def _custom_type(rules: Rules, name: str) -> str:
    """It must not pass for the id of another gang's type."""
    return f"{name} (custom)" if name in rules.fighters else name


def _profile(figures: Sequence[int]) -> str:
    return " ".join(str(each or "-") for each in figures)


def _list_price(shop: Shop, kind: ItemType) -> int:
    offer = shop.offer(kind) or shop.elsewhere(kind)
    return offer.value if offer else 0


def _gaps(gang: YakGang, sheet: GangSheet) -> Iterator[str]:
    rating, wealth = sheet.rating.amount, sheet.wealth.amount
    if gang.gang_rating not in (None, rating):
        yield f"The file gives a rating of {gang.gang_rating}; its living fighters make {rating}."
    if gang.wealth not in (None, wealth):
        yield f"The file gives a wealth of {gang.wealth}; at these prices it is {wealth}."


def from_yaktribe(campaign: Campaign, gang: YakGang, name: str, wishes: Wishes) -> Arrival:
    rules, matcher = campaign.rules, Matcher(wishes.matches)
    columns = [stat.id for stat in rules.stat_lines["fighter"].columns]
    if tuple(map(str.lower, columns)) != CHARACTERISTICS:
        raise Refusal(
            f"A YakTribe gang has other characteristics than the {rules.name} rules, which use"
            f" {either(columns, 'and')}. Bring it in from a gang sheet instead."
        )
    kits = (gang.stash, *(ganger.equipment for ganger in gang.gangers))
    things = sum(line.qty for kit in kits for line in kit)
    things += sum(len(g.skills) + len(g.injuries) + g.advance_count for g in gang.gangers)
    if things > MOST_ITEMS:
        raise Refusal(f"A gang can bring {MOST_ITEMS:,} items, skills and injuries at most.")
    roster = new_roster(campaign, name, _gang_type(rules, gang, wishes, matcher))
    importer = _Importer(roster, matcher)
    for ganger in gang.gangers:
        importer.add_fighter(ganger)
    importer.add_gear(gang.stash, None)
    importer.link_beasts()
    if _has_played(gang):
        roster.gang.founding, roster.gang.battles = False, 1
    lacking = importer.add_holdings(gang)
    importer.keep_stated_profiles()
    for account, amount in (
        (CREDITS, gang.credits),
        (REPUTATION, gang.reputation),
        ("meat", gang.meat),
    ):
        if amount is not None and account in rules.resources:
            roster.gain(account, amount - roster.balance(account), _REASON)
    facts = {
        "Campaign": gang.campaign,
        "Alignment": gang.alignment,
        "Allegiance": gang.allegiance,
        "Meat": "" if "meat" in rules.resources else gang.meat,
        "Territories": ", ".join(lacking),
        "Rackets": ", ".join(gang.campaign_rackets),
    }
    importer.note(roster.id, gang.gang_notes, *(f"{k}: {v}" for k, v in facts.items() if v))
    if kept := [key.lower() for key, value in facts.items() if value]:
        importer.remarks.append(f"The gang's notes keep its {either(kept, 'and')}.")
    if any(f.type not in rules.fighters and not f.rank for f in roster.fighters):
        importer.remarks.append(
            "The file gives no ranks: a custom fighter type is a Ganger unless matched to a rank."
        )
    sheet = gang_sheet(roster)
    remarks = [*_gaps(gang, sheet), *importer.remarks]
    return Arrival("YakTribe", roster, sheet, [*matcher.unknown.values()], remarks, importer.notes)
