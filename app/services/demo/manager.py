"""An invented player's hands on a roster: acts that are tried, and dropped if they break a rule."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from random import Random
from typing import Concatenate, ParamSpec, TypeVar

from app.errors import Refusal
from app.services.roster.acts import perform
from app.services.roster.cards import GangSheet, Todo
from app.services.roster.choices import choose, learn_starting_skill, starting_skill_options
from app.services.roster.roster import Roster

P = ParamSpec("P")
T = TypeVar("T")
SEATING = ("seats", "driver")  # breaches that the garage mends, after the hiring


def trouble(sheet: GangSheet) -> int:
    """How far the gang is from legal, seats aside."""
    return sum(breach.excess for breach in sheet.breaches if breach.rule not in SEATING)


class Manager:
    def __init__(self, roster: Roster, sheet: GangSheet, random: Random) -> None:
        self.roster, self.sheet, self.random = roster, sheet, random
        self.rules = roster.rules
        self.done: list[str] = []  # the history line of each act

    def attempt(
        self, act: Callable[Concatenate[Roster, P], str], *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """Do it, unless it is refused or leaves the gang less legal."""
        return self.attempt_if(lambda roster: act(roster, *args, **kwargs), trouble(self.sheet))

    def attempt_if(self, deed: Callable[[Roster], str], most_trouble: float) -> bool:
        restore = self.roster.checkpoint()
        try:
            text, sheet = perform(self.roster, self.sheet, deed)
        except Refusal:
            restore()
            return False
        if trouble(sheet) > most_trouble:
            restore()
            return False
        self.sheet = sheet
        self.done.append(text)
        return True

    def checkpoint(self) -> Callable[[], None]:
        """Returns what takes back every act from here on."""
        restore, sheet, done = self.roster.checkpoint(), self.sheet, len(self.done)

        def take_back() -> None:
            restore()
            self.sheet, self.done[done:] = sheet, []

        return take_back

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return self.random.sample(things, len(things))

    def by_liking(self, things: Sequence[T], weight: Callable[[T], float]) -> list[T]:
        """In a random order in which the heavier tend to come first."""
        return sorted(things, key=lambda thing: self.random.expovariate(weight(thing)))

    def decide(self) -> None:
        """Make every choice on the to-do list. Free advances need dice, and are left."""
        while any(self._decide(todo) for todo in self.sheet.todos):
            pass

    def _decide(self, todo: Todo) -> bool:
        if todo.kind == "skill":
            options = starting_skill_options(self.roster, todo.subject)
            skills = self.shuffled([skill for _, skills in options for skill in skills])
            return any(self.attempt(learn_starting_skill, todo.subject, s.id) for s in skills)
        if todo.kind != "choice":
            return False
        choice = self.rules.choices[todo.key]
        if choice.ranks:
            picks = [self.random.sample(choice.skill_sets, len(choice.ranks))]
        else:
            picks = [[key] for key, option in choice.options.items() if not option.banned]
        # A choice may bring a rule of its own, which the hiring then meets.
        deeds = [partial(choose, key=todo.key, picked=p, fighter_id=todo.subject) for p in picks]
        return any(self.attempt_if(deed, inf) for deed in self.shuffled(deeds))
