"""Working out one fighter's card, whole, from its type, marks and gear."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, cast

from pydantic_core import to_json

from app.models.gang import Fighter, Item, Mark
from app.rules.gangs import Choice, FighterType, GangType, Rank
from app.rules.perks import Bearer, Perk
from app.rules.ruleset import Rules
from app.rules.tags import matches
from app.services.roster.advance_options import can_advance
from app.services.roster.cards import FighterCard, Gear, Named, Total
from app.services.roster.characteristics import Characteristics
from app.services.roster.gear_card import add_traits, gear_card
from app.services.roster.roster import XP, Roster, account_name

Source = tuple[str, Iterable[Perk]]  # perks, under the name that explains them
_WORST_SAVE, _BEST_SAVE = 6, 2
_KEPT = 200
_dealt: dict[str, tuple[Rules, bytes, FighterCard]] = {}  # each fighter's latest card


def gang_type(roster: Roster) -> GangType:
    """An imported gang of a type that the rules lack gets one with no rules of its own."""
    key = roster.gang.type
    return roster.rules.gangs.get(key) or GangType(name=key, source="", basis="house")


def fighter_type(rules: Rules, fighter: Fighter) -> FighterType:
    return rules.fighters.get(fighter.type) or FighterType(
        name=fighter.type,
        source="",
        basis="official",
        rank=cast(Rank, fighter.rank or "ganger"),
        gangs=(),
        price=fighter.value,
        profiles=(fighter.own_profile,),
    )


def profile_of(rules: Rules, fighter: Fighter) -> str:
    if fighter.own_profile:
        return fighter.own_profile
    profiles = rules.fighters[fighter.hired_as].profiles
    return profiles[min(fighter.profile, len(profiles) - 1)]


def made_choices(rules: Rules, choices: Mapping[str, list[str]]) -> list[tuple[Choice, list[str]]]:
    return [(rules.choices[key], picked) for key, picked in choices.items() if key in rules.choices]


def choice_words(rules: Rules, choice: Choice, picked: list[str]) -> str:
    entries = rules.skill_sets if choice.ranks else choice.options
    return ", ".join(entries[key].name for key in picked)


def _choice_tags(choices: list[tuple[Choice, list[str]]]) -> list[str]:
    return [
        tag
        for choice, picked in choices
        if not choice.ranks
        for key in picked
        for tag in choice.options[key].tags
    ]


def gear_sources(rules: Rules, gear: Iterable[Gear | Item]) -> list[Source]:
    """`gear` has each fitting after the thing that it is on."""
    kinds = (rules.items.get(each.key) for each in gear)
    return [(kind.name, kind.perks) for kind in kinds if kind and kind.perks]


class Backing:
    """What a gang gives to every one of its cards."""

    def __init__(self, roster: Roster) -> None:
        rules, gang = roster.rules, roster.gang
        held = [holding.key for holding in roster.holdings if not holding.policed]
        self.rules, self.kind = rules, gang_type(roster)
        self.key = to_json((gang.type, gang.founding, gang.choices, held))
        choices = made_choices(rules, gang.choices)
        self.tags = frozenset(
            [self.kind.id, *self.kind.tags, *_choice_tags(choices)] + ["founding"] * gang.founding
        )
        self.sources: list[Source] = [
            *(
                (each.name, each.perks)
                for each in (self.kind, *map(rules.territories.__getitem__, held))
            ),
            *((choice.name, choice.perks(picked)) for choice, picked in choices),
        ]


class Hand(NamedTuple):
    """With the gang's backing, all that a fighter's card is worked out from."""

    fighter: Fighter
    items: list[tuple[Item, list[Item]]]  # each with its fittings
    marks: list[Mark]
    xp: int
    counters: dict[str, int]
    on_roster: bool
    is_fresh: bool
    keeper_id: str
    keeper: str
    vehicle: str  # its name


class Dealer:
    """Makes cards. It indexes the roster once, so make a new one after changing the roster."""

    def __init__(self, roster: Roster) -> None:
        self.roster, self.rules, self.backing = roster, roster.rules, Backing(roster)
        self.gang_type, self.gang_tags = self.backing.kind, self.backing.tags
        self.held: dict[str, list[Item]] = defaultdict(list)  # by fighter, vehicle or item
        for item in roster.items:
            self.held[item.parent_id or item.fighter_id or item.vehicle_id or ""].append(item)
        self.marks: dict[str, list[Mark]] = defaultdict(list)
        for mark in roster.marks:
            self.marks[mark.fighter_id].append(mark)
        self.counters: dict[str, dict[str, int]] = defaultdict(dict)
        for (account, subject), amount in roster.balances.items():
            if amount and account != XP:
                self.counters[subject][account] = amount

    def gear(self, holder_id: str) -> list[Gear]:
        return [gear_card(self.rules, item, self.held[item.id]) for item in self.held[holder_id]]

    def card(self, fighter: Fighter) -> FighterCard:
        """Cards are shared, so never change one."""
        roster = self.roster
        keeper = roster.keeper(fighter)
        hand = Hand(
            fighter=fighter,
            items=[(item, self.held[item.id]) for item in self.held[fighter.id]],
            marks=self.marks[fighter.id],
            xp=roster.balance(XP, fighter.id),
            counters=self.counters[fighter.id],
            on_roster=roster.is_member(fighter),
            is_fresh=fighter.joined == roster.gang.battles,
            keeper_id=keeper.id if keeper else "",
            keeper=keeper.name if keeper else "",
            vehicle=roster.vehicle(fighter.vehicle_id).name if fighter.vehicle_id else "",
        )
        # An act changes a card or two of dozens. The same hand always gives the same card.
        key = self.backing.key + to_json(hand)
        rules, known, card = _dealt.get(fighter.id, (None, None, None))
        if card is None or rules is not self.rules or known != key:
            if len(_dealt) >= _KEPT:
                _dealt.clear()
            card = _whole_card(self.backing, hand)
            _dealt[fighter.id] = self.rules, key, card
        return card


def _whole_card(backing: Backing, hand: Hand) -> FighterCard:
    rules = backing.rules
    gear = [gear_card(rules, item, fittings) for item, fittings in hand.items]
    card = _card(backing, hand, gear, "")
    for name in hand.fighter.sets:
        kit = [each for each in gear if not each.sets or name in each.sets]
        card.sets.append(_card(backing, hand, kit, name))
    card.can_advance = hand.on_roster and can_advance(rules, card, hand.marks)
    return card


def _bearer(rules: Rules, mark: Mark) -> Bearer | None:
    if mark.kind == "skill":
        return rules.skills.get(mark.key)
    return rules.injuries.get(mark.key) if mark.kind in ("injury", "boost") else None


def _named(rules: Rules, mark: Mark) -> Named:
    bearer = _bearer(rules, mark)
    reminder, house = (bearer.reminder, bearer.basis == "house") if bearer else ("", False)
    return Named(mark.name, mark.key, reminder, mark.id, mark.value, house)


def _without_repeats(rules: Rules, marks: list[Mark]) -> list[Mark]:
    """A skill, or an injury that comes once, works once however often a file has it."""
    kept, seen = [], set()
    for mark in marks:
        injury = rules.injuries.get(mark.key) if mark.kind == "injury" else None
        if (mark.kind == "skill" and mark.key) or (injury and injury.once):
            if (mark.kind, mark.key) in seen:
                continue
            seen.add((mark.kind, mark.key))
        kept.append(mark)
    return kept


def _working(gear: list[Gear], perks: list[Perk]) -> list[Gear]:
    """With its fittings, but without what the holder can get no good of."""
    disabled = tuple(match for perk in perks for match in perk.disables)
    tops = (each for each in gear if not (disabled and matches(disabled, each.tags)))
    return [each for top in tops for each in (top, *top.fittings)]


def _tags(backing: Backing, hand: Hand, kind: FighterType, gear: list[Gear]) -> set[str]:
    rules, fighter = backing.rules, hand.fighter
    tags = {*backing.tags, kind.id, kind.rank, *kind.tags, *fighter.tags}
    tags.update(_choice_tags(made_choices(rules, fighter.choices)))
    tags.update(hand.counters)
    tags.update(f"bought-{each.category}" for each in gear if "bought" in each.tags)
    for mark in hand.marks:
        if bearer := _bearer(rules, mark):
            tags.update((bearer.id, *bearer.tags))
        if mark.origin == "earned":
            tags.add("advanced")
    if hand.is_fresh:
        tags.add("fresh")
    if fighter.drives:
        tags.add("driver")
    return tags


def _change(stats: Characteristics, name: str, perk: Perk, mark: Mark | None) -> None:
    """`mark` is the one that the perk comes from, if any."""
    if mark and mark.origin == "stated":
        stats.note_injury(mark.key, perk.stats)
    elif mark and mark.kind == "injury":
        stats.injure(mark.key, name, perk.stats)
    elif perk.mends:
        stats.mend(perk.mends, name, perk.stats)
    else:
        stats.change(name, perk.stats)


def _card(backing: Backing, hand: Hand, gear: list[Gear], set_name: str) -> FighterCard:
    rules, fighter = backing.rules, hand.fighter
    kind, marks = fighter_type(rules, fighter), _without_repeats(rules, hand.marks)
    choices = made_choices(rules, fighter.choices)
    tags = _tags(backing, hand, kind, gear)
    perks: list[Perk] = []
    stats = Characteristics(rules, profile_of(rules, fighter))

    def apply(sources: Iterable[Source], mark: Mark | None = None) -> None:
        for name, offered in sources:
            for perk in offered:
                if matches(perk.who, tags):
                    perks.append(perk)
                    tags.update(perk.grants)
                    if perk.stats:
                        _change(stats, name, perk, mark)

    # In the order they came about: birth and gang, then the career, then what can be put down.
    hired_as = rules.fighters.get(fighter.hired_as, kind)
    apply([(hired_as.name, hired_as.perks), *backing.sources])
    apply((choice.name, choice.perks(picked)) for choice, picked in choices)
    for mark in sorted(marks, key=lambda mark: mark.lapses):
        if bearer := _bearer(rules, mark):
            apply([(mark.name, bearer.perks)], mark)
        if mark.stats:
            stats.change(mark.name, mark.stats)
    apply(gear_sources(rules, _working(gear, perks)))

    skills = [_named(rules, mark) for mark in marks if mark.kind == "skill"]
    for key in (*hired_as.skills, *(key for perk in perks for key in perk.skills)):
        if key not in tags:
            skill = rules.skills[key]
            tags.add(key)
            skills.append(Named(skill.name, key, skill.reminder, house_rule=skill.basis == "house"))
            apply([(skill.name, skill.perks)])
    counters = hand.counters
    is_starved = bool(counters) and stats.is_starved_by(counters)
    for account, points in counters.items():
        if (resource := rules.resources.get(account)) and resource.each_point:
            steps = {key: step * points for key, step in resource.each_point.items()}
            stats.change(f"{resource.name} ×{points}", steps)

    add_traits(gear, perks)
    primary = dict.fromkeys((*kind.primary, *(key for p in perks for key in p.primary)))
    secondary = dict.fromkeys((*kind.secondary, *(key for p in perks for key in p.secondary)))
    riding = "Drives" if fighter.drives else "Rides in"
    return FighterCard(
        id=fighter.id,
        name=fighter.name,
        value=Total(
            [
                (hired_as.name, fighter.value),
                *((each.label, each.total) for each in gear if each.total),
                *((mark.name, mark.value) for mark in hand.marks if mark.value),
            ]
        ),
        gear=gear,
        tags=frozenset(tags),
        perks=perks,
        type=fighter.type,
        hired_as=fighter.hired_as,
        type_name=kind.name,
        rank=kind.rank,
        status=fighter.status,
        on_roster=hand.on_roster,
        xp=hand.xp,
        starting_xp=fighter.starting_xp,
        counters={account_name(rules, account): n for account, n in counters.items()},
        stats=stats.values(),
        save=_save(perks),
        skills=skills,
        injuries=[_named(rules, mark) for mark in marks if mark.kind == "injury"],
        advancements=[_named(rules, mark) for mark in marks if mark.kind == "advancement"],
        conditions=[
            *(Named(f"{c.name}: {choice_words(rules, c, p)}", c.id) for c, p in choices),
            *(_named(rules, mark) for mark in marks if mark.kind in ("boost", "adjustment")),
        ],
        advancement_count=sum(mark.origin in ("start", "earned") for mark in marks),
        primary=list(primary),
        secondary=[key for key in secondary if key not in primary],
        keeper_id=hand.keeper_id,
        keeper=hand.keeper,
        vehicle_id=fighter.vehicle_id or "",
        seat=f"{riding} {hand.vehicle}" if fighter.vehicle_id else "",
        house_rule=kind.basis == "house",
        set_name=set_name,
        sets=[],
        is_starved=is_starved,
    )


def _save(perks: list[Perk]) -> str:
    """The best save, bettered by what adds to armour. With no armour, that starts from 7+."""
    saves = [perk.save for perk in perks if perk.save]
    save = min(saves, default=_WORST_SAVE + 1) - sum(perk.save_bonus for perk in perks)
    return f"{max(save, _BEST_SAVE)}+" if save <= _WORST_SAVE else "-"


def fighter_card(roster: Roster, fighter: Fighter) -> FighterCard:
    return Dealer(roster).card(fighter)


def member_cards(roster: Roster) -> list[FighterCard]:
    dealer = Dealer(roster)
    return [dealer.card(fighter) for fighter in roster.members()]
