"""What a settlement began from: the gang, the facts and the rules."""

from functools import lru_cache
from json import dumps, loads
from typing import Any, Self

from pydantic import Field, ValidationError

from app.models.campaign import FormerRules, HouseRule, RuleBook
from app.models.entity import Entity, Record
from app.models.gang import Fighter, Gang, Holding, Item, Mark, Vehicle, Waiver
from app.rules.ruleset import Rules
from app.services.books import Campaign, with_house_rules
from app.services.post_battle.facts import BattleFacts
from app.services.roster.roster import Roster, Stored
from app.storage.faults import DamagedFile
from app.storage.rows import row_of


class RulesRevision(Record):
    book: str
    house_rules: list[dict[str, Any]] = Field(default_factory=list)


def rules_revision(campaign: Campaign) -> RulesRevision:
    ((book,),) = campaign.file.query("SELECT revision FROM rulebook")
    rows = campaign.file.find(HouseRule, "ORDER BY section, key")
    fields = {"section", "key", "changes"}
    return RulesRevision(book=book, house_rules=[row.model_dump(include=fields) for row in rows])


@lru_cache(maxsize=4)
def _resolved(book: str, house_rules: str) -> Rules:
    rows = [HouseRule(**fields) for fields in loads(house_rules)]
    return with_house_rules(RuleBook(rules=book, revision=""), rows)


def rules_at(campaign: Campaign, revision: RulesRevision) -> Rules | None:
    """None if the file has lost that book, as when the master was restored from before it."""
    if revision == rules_revision(campaign):
        return campaign.rules
    books = campaign.file.find(RuleBook, "WHERE revision = ?", revision.book)
    book = books[0] if books else campaign.file.get(FormerRules, revision.book)
    return _resolved(book.rules, dumps(revision.house_rules)) if book else None


class GangState(Record):
    gang: Gang
    fighters: list[Fighter]
    vehicles: list[Vehicle]
    items: list[Item]
    marks: list[Mark]
    holdings: list[Holding]
    waivers: list[Waiver]
    balances: list[tuple[str, str, int]]  # account, subject and sum

    @classmethod
    def of(cls, roster: Roster) -> Self:
        return cls(
            gang=roster.gang,
            fighters=roster.fighters,
            vehicles=roster.vehicles,
            items=roster.items,
            marks=roster.marks,
            holdings=roster.holdings,
            waivers=roster.waivers,
            balances=[(*key, amount) for key, amount in roster.balances.items() if amount],
        )

    def roster(self, rules: Rules) -> Roster:
        lists: dict[type[Entity], list[Any]] = {
            Fighter: self.fighters,
            Vehicle: self.vehicles,
            Item: self.items,
            Mark: self.marks,
            Holding: self.holdings,
            Waiver: self.waivers,
        }
        stored = Stored(
            gang=row_of(self.gang),
            rows={entity: [row_of(row) for row in rows] for entity, rows in lists.items()},
            balances={(account, subject): amount for account, subject, amount in self.balances},
        )
        return Roster(rules, stored)


class Start(Record):
    gang: GangState
    facts: BattleFacts
    rules: RulesRevision
    seed: str  # of the ids of what the sequence makes
    # Only for a settlement from before format 4: what each of those ids was at the time.
    ids: dict[str, str] | None = None

    @classmethod
    def read(cls, stored: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(stored)
        except ValidationError as error:
            raise DamagedFile("What a settlement began from is damaged.") from error

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)
