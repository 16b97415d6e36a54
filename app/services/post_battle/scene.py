"""What effects work on: the gang, the facts so far, and whom the current rule is about."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from app.errors import Refusal
from app.models.entity import MASTER
from app.models.gang import GONE, Fighter, Holding
from app.rules.base import Entry
from app.rules.effects import Params
from app.rules.limits import TABLE_DEPTH
from app.rules.perks import Bearer
from app.rules.ruleset import Rules
from app.rules.tables import Row
from app.rules.tags import matches
from app.services.post_battle.facts import Body, Dealings
from app.services.post_battle.fight import Aftermath
from app.services.procedure.questions import Steps, Subject, Topic
from app.services.procedure.work import Worksheet
from app.services.roster.cards import FighterCard, GangSheet
from app.services.roster.fighter_card import fighter_card, gang_type, made_choices
from app.services.roster.roster import Roster

Rule = Callable[["Scope"], Steps[None] | None]  # a function that asks nothing returns None


class Scene:
    """One run's shared state. Without a gang, only tables that touch none can be rolled."""

    def __init__(
        self,
        work: Worksheet,
        functions: Mapping[str, Rule],
        before: GangSheet | None,
        dealings: Dealings,
    ) -> None:
        self.work, self.rules, self.functions = work, work.rules, functions
        self.facts = {key for key, setting in self.rules.settings.items() if setting.value is True}
        self.counts: dict[str, int] = {}
        self.facts_of: dict[str, set[str]] = defaultdict(set)  # by fighter
        self.counts_of: dict[str, dict[str, int]] = defaultdict(dict)
        # By action, and whom they go with:
        self.helpers: dict[tuple[str, str], list[Fighter]] = defaultdict(list)
        self.done: set[int] = set()  # effects that happen only once
        self.bodies: list[Body] = []  # the gang's own
        self.enemy_bodies: list[Body] = []
        self.dealings = dealings
        self.captives = list(dealings.captives)  # as they stand by now
        self.battle: Aftermath | None = None
        self._cards: dict[str, FighterCard] = {}
        self._bearers: dict[str, list[Bearer]] = {}
        if before:
            self.before = before  # its cards serve until `touch` drops one that has changed
            self.facts |= self.before.tags
            self._cards = {card.id: card for card in self.before.fighters}

    @cached_property
    def roster(self) -> Roster:
        if self.work.gang_id == MASTER:
            raise Refusal("This result changes a gang, so it must be rolled for one.")
        return self.work.roster

    @property
    def fight(self) -> Aftermath:
        if self.battle is None:
            raise Refusal("This rule can be used only in the sequence after a battle.")
        return self.battle

    def card(self, fighter: Fighter) -> FighterCard:
        """Good for tags, gear, value and characteristics. Read status and XP from the roster."""
        if fighter.id not in self._cards:
            self._cards[fighter.id] = fighter_card(self.roster, fighter)
        return self._cards[fighter.id]

    def touch(self, *fighters: Fighter) -> None:
        for fighter in fighters:
            self._cards.pop(fighter.id, None)
            self._bearers.pop(fighter.id, None)

    def fighter_facts(self, fighter: Fighter) -> set[str]:
        card = self.card(fighter)
        facts = {*card.tags, *self.facts_of[fighter.id], fighter.status}
        if fighter.status not in (*GONE, "captured") and card.rank != "hired-gun":
            facts.add("member")
            if fighter.status == "active":
                facts.add("ready")
        if self.battle and fighter.joined >= self.battle.settlement.number:
            facts.add("newcomer")
        return facts

    def fighters(self, *who: str) -> list[Fighter]:
        """Those on the roster whose own facts match."""
        return [f for f in self.roster.members() if matches(who, self.fighter_facts(f))]

    def count(self, key: str, amount: int, fighter: Fighter | None = None) -> None:
        counts = self.counts_of[fighter.id] if fighter else self.counts
        counts[key] = amount
        if amount:
            facts = self.facts_of[fighter.id] if fighter else self.facts
            facts.update([key], (f"{key}:{least}" for least in range(2, min(amount, 20) + 1)))

    def gang_bearers(self) -> Iterator[Bearer]:
        yield gang_type(self.roster)
        for choice, picked in made_choices(self.rules, self.roster.gang.choices):
            yield from (choice.options[key] for key in picked if key in choice.options)

    def bearers(self, fighter: Fighter) -> list[Bearer]:
        """What the fighter is and has, so far as it has triggers."""
        if fighter.id in self._bearers:
            return self._bearers[fighter.id]
        rules, card = self.rules, self.card(fighter)
        entries = (
            rules.fighters.get(fighter.hired_as),
            *(rules.skills.get(each.key) for each in card.skills),
            *(rules.injuries.get(each.key) for each in card.injuries),
            *(rules.items.get(each.key) for each in card.all_gear),
        )
        self._bearers[fighter.id] = [entry for entry in entries if entry and entry.triggers]
        return self._bearers[fighter.id]


@dataclass(frozen=True)
class Scope:
    """One rule at work, and whom or what it is about."""

    scene: Scene
    rule: Entry
    fighter: Fighter | None = None
    holding: Holding | None = None
    topic: Subject | None = None  # what its questions are about, when that is no fighter
    party: tuple[Fighter, ...] = ()
    facts: Set[str] = frozenset()
    counts: Mapping[str, int] = field(default_factory=dict)
    params: Params = field(default_factory=dict)
    cause: str = ""  # the table result that this follows from
    results: list[Row] = field(default_factory=list)  # outermost first
    averted: list[str] = field(default_factory=list)  # by which rules
    depth: int = 0

    @classmethod
    def named(cls, scene: Scene, key: str, name: str) -> "Scope":
        """For what happens under no entry of the rules. `key` is in the keys of its answers."""
        return cls(scene, Entry(id=key, name=name, source="", basis="house"))

    @property
    def roster(self) -> Roster:
        return self.scene.roster

    @property
    def rules(self) -> Rules:
        return self.scene.rules

    @property
    def about(self) -> Subject | None:
        return self.fighter or self.topic

    @property
    def subject(self) -> Fighter:
        if self.fighter is None:
            raise Refusal(f"{self.rule.name} must say which fighter it happens to.")
        return self.fighter

    def but(self, **changes: Any) -> "Scope":
        # As dataclasses.replace, which is four times slower and is called for every fighter.
        other = object.__new__(Scope)
        vars(other).update(vars(self), **changes)
        return other

    def deeper(self, **changes: Any) -> "Scope":
        if self.depth >= TABLE_DEPTH:
            raise Refusal(f"{self.rule.name} leads through more than {TABLE_DEPTH} tables.")
        return self.but(depth=self.depth + 1, **changes)

    def at(self, holding: Holding) -> "Scope":
        """The territory's own rule."""
        kind = self.rules.territories[holding.key]
        topic = Topic(holding.stake, kind.name)
        return self.but(rule=kind, holding=holding, topic=topic, fighter=None, cause="")

    def all_facts(self) -> set[str]:
        facts = self.scene.facts | self.facts
        if self.fighter:
            facts |= self.scene.fighter_facts(self.fighter)
            if any(each is self.fighter for each in self.party):
                facts.add("party")
        if self.holding and self.holding.policed:
            facts.add("policed")
        return facts

    def holds(self, match: tuple[str, ...]) -> bool:
        return not match or matches(match, self.all_facts())

    def count(self, name: str) -> int:
        scene = self.scene
        if name in self.counts:
            return self.counts[name]
        if name == "party":
            return len(self.party)
        if name == "members":
            return len(scene.fighters("member"))
        if self.fighter and name in scene.counts_of[self.fighter.id]:
            return scene.counts_of[self.fighter.id][name]
        return scene.counts.get(name, 0)

    def _param(self, name: str) -> Any:
        if name not in self.params:
            raise Refusal(f"The rule {self.rule.name} lacks its parameter “{name}”.")
        return self.params[name]

    def number(self, name: str) -> int:
        """A parameter that is a figure, or the id of the setting that gives it."""
        value = self._param(name)
        return value if isinstance(value, int) else self.rules.number(str(value))

    def text(self, name: str) -> str:
        return str(self._param(name))

    def texts(self, name: str) -> tuple[str, ...]:
        value = self._param(name)
        return value if isinstance(value, tuple) else (str(value),)

    def say(self, text: str) -> None:
        self.scene.work.say(text, self.rule.name)

    def sign(self, first: int) -> None:
        """Put this rule's name to the lines from `first` on that have none."""
        lines = self.scene.work.lines
        lines[first:] = [
            ln if ln.rule else replace(ln, rule=self.rule.name) for ln in lines[first:]
        ]

    def gain(self, account: str, amount: int, reason: str, fighter: Fighter | None = None) -> int:
        return self.roster.gain(account, amount, reason, fighter, self.rule.name)
