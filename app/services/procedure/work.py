"""What a procedure works on. Nothing reaches the file until its run is finished."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from app.errors import Refusal
from app.models.entity import Entity, derived_id
from app.rules.ruleset import Rules
from app.services.books import Campaign, GangEdit
from app.services.procedure.asking import Asked
from app.services.procedure.questions import Errands, Steps, ask
from app.services.roster.acts import ACTS, perform
from app.services.roster.cards import GangSheet
from app.services.roster.roster import CREDITS, DEBT, Line, Roster
from app.services.roster.sheet import gang_sheet
from app.storage.rows import E

Procedure = Callable[..., Steps[str]]
F = TypeVar("F", bound=Procedure)
PROCEDURES: dict[str, tuple[Procedure, str]] = {}


def procedure(title: str) -> Callable[[F], F]:
    """Register `def name(work, **JSON arguments) -> Steps[str]`, which returns its history line.

    It is replayed often, so it must be quick and depend only on the campaign and its answers.
    """

    def register(function: F) -> F:
        PROCEDURES[function.__name__] = function, title
        return function

    return register


class Worksheet:
    """Gangs and rules in hand, and the results so far. It cannot read the campaign."""

    def __init__(self, rules: Rules, gang_id: str, seed: str) -> None:
        self.rules = rules
        self.gang_id = gang_id  # MASTER for a procedure that is not one gang's
        self.seed = seed
        self.lines: list[Line] = []  # every result so far, in order
        self.rosters: dict[str, Roster] = {}
        self.puts: dict[str, Entity] = {}
        self.deletes: dict[str, Entity] = {}
        self._page = ""

    @property
    def roster(self) -> Roster:
        return self.roster_of(self.gang_id)

    def roster_of(self, gang_id: str) -> Roster:
        return self.rosters[gang_id]

    def take_up(self, roster: Roster) -> None:
        self.rosters[roster.id] = roster
        roster.lines = self.lines
        roster.reseed(self.id_for(self._page))

    def turn_to(self, page: str) -> None:
        """Ids start afresh on each page, so that a change on one does not shift the next's."""
        self._page = page
        for roster in self.rosters.values():
            roster.reseed(self.id_for(page))

    def id_for(self, *parts: str) -> str:
        """An id for a new row that is the same in every replay."""
        return derived_id(self.seed, *parts)

    def say(self, text: str, rule: str = "") -> None:
        self.lines.append(Line(text, rule))

    def put(self, entity: Entity) -> None:
        """A row outside the rosters, to be written at the finish."""
        self.puts[entity.id] = entity
        self.deletes.pop(entity.id, None)

    def delete(self, entity: Entity) -> None:
        self.deletes[entity.id] = entity
        self.puts.pop(entity.id, None)


@dataclass(frozen=True)
class PastGang:
    """A gang as it once was, which a wizard shows in place of today's."""

    roster: Roster
    before: GangSheet


class Work(Worksheet):
    def __init__(self, campaign: Campaign, gang_id: str, seed: str) -> None:
        super().__init__(campaign.rules, gang_id, seed)
        self.campaign = campaign  # for reading only
        self.on_finish: list[Callable[[GangEdit], None]] = []  # run last, in the transaction
        self.any_owner = False  # set by a procedure that writes a battle's shared rows
        self.given: dict[str, Any] = {}  # the draft's answers
        self.asked: dict[str, Asked] = {}  # so far
        # For going over an earlier run again:
        self.revisits = False
        self.kept: dict[Any, Any] = {}  # what is costly to work out, and serves every replay
        self.earlier: dict[str, Any] = {}  # answers that hold until the player gives others
        self.known: dict[str, Asked] = {}  # what that run asked
        self.quiet = False  # pages with nothing new on them are passed by
        self.past: PastGang | None = None
        self.summary: list[Line] | None = None  # the results that count, if not all do

    def roster_of(self, gang_id: str) -> Roster:
        if gang_id not in self.rosters:
            self.take_up(self.campaign.roster(gang_id))
        return self.rosters[gang_id]

    def shown_roster(self, gang_id: str) -> Roster:
        return self.past.roster if self.past else self.roster_of(gang_id)

    def find(self, entity: type[E], key: str) -> E | None:
        """A row outside the rosters, as it will be after the finish."""
        if key in self.deletes:
            return None
        row = self.puts.get(key)
        return row if isinstance(row, entity) else self.campaign.file.get(entity, key)

    def write(self, edit: GangEdit) -> None:
        for roster in self.rosters.values():
            edit.save(roster)
        edit.put(*self.puts.values())
        edit.delete(*self.deletes.values())
        results = self.lines if self.summary is None else self.summary
        edit.operation.details = [line.text for line in results]


def run_errand(roster: Roster, sheet: GangSheet, errand: dict[str, Any]) -> GangSheet:
    """One act from a draft: {"id", "act", "args", "kwargs", "waive"}. All or nothing.

    One that "stands" was made long ago, and is not refused now. What the gang lacks, it owes.
    """
    restore = roster.checkpoint()
    roster.reseed(errand["id"])
    deed = partial(_call, ACTS[errand["act"]], errand["args"], errand["kwargs"])
    try:
        text, sheet = perform(roster, sheet, deed, waive=errand["waive"] or "stands" in errand)
    except Refusal:
        restore()
        raise
    roster.say(text)
    if "stands" in errand and not errand["waive"] and (short := -roster.credits) > 0:
        roster.waivers[:] = [each for each in roster.waivers if each.rule != CREDITS]
        roster.gain(CREDITS, short, "bought on credit")
        roster.gain(DEBT, short, "bought on credit")
        return gang_sheet(roster)
    return sheet


def _call(act: Callable[..., str], args: list[Any], kwargs: dict[str, Any], roster: Roster) -> str:
    return act(roster, *args, **kwargs)


def _subject_of(rules: Rules, errand: dict[str, Any]) -> str:
    key = next((each for each in errand["args"] if isinstance(each, str)), "")
    entry = rules.items.get(key) or rules.fighters.get(key)
    return entry.name if entry else "A change"


def run_errands(roster: Roster, label: str) -> Steps[None]:
    """Let the player hire, shop and seat. It must be the only question on its page."""
    errands = yield from ask(Errands("errands", label, roster.gang))
    sheet = None
    for errand in errands:
        try:
            sheet = run_errand(roster, sheet or gang_sheet(roster), errand)
        except Refusal as refusal:
            # An earlier answer has changed since the player did this.
            why = (
                f"{_subject_of(roster.rules, errand)} is left out, as it no longer works: {refusal}"
            )
            roster.left_out[errand["id"]] = why
            roster.say(why)
