"""What all pack entries share, and the field types that check one entry against the others."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo

from app.errors import Refusal
from app.rules.dice import parse_dice
from app.rules.limits import AMOUNT, NAME_LENGTH
from app.rules.tags import alternatives

Basis = Literal["printed", "official", "estimate", "house"]
BASIS_WORDS: dict[Basis, str] = {
    "printed": "Printed in the campaign",
    "official": "From the official game",
    "estimate": "Estimate",
    "house": "House rule",
}


@dataclass(frozen=True)
class Known:
    """The validation context: what the stack of packs declares."""

    ids: dict[str, set[str]]
    tags: set[str]


def refers_to(section: str) -> AfterValidator:
    def check(key: str, info: ValidationInfo) -> str:
        if info.context and key not in info.context.ids[section]:
            raise ValueError(f"there is no “{key}” among the {section.replace('_', ' ')}")
        return key

    return AfterValidator(check)


def _known_tags(match: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
    for needed, barred in alternatives(match):
        if info.context and (unknown := (needed | barred) - info.context.tags):
            raise ValueError(f"nothing has the tag “{min(unknown)}”")
    return match


def _dice(notation: str) -> str:
    try:
        parse_dice(notation)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from refusal
    return notation


Match = Annotated[tuple[str, ...], AfterValidator(_known_tags)]
Notation = Annotated[str, AfterValidator(_dice)]
Amount = Annotated[int, Field(ge=-AMOUNT, le=AMOUNT)]
ItemId = Annotated[str, refers_to("items")]
ListId = Annotated[str, refers_to("lists")]
SkillId = Annotated[str, refers_to("skills")]
SkillSetId = Annotated[str, refers_to("skill_sets")]
FighterId = Annotated[str, refers_to("fighters")]
ConstraintId = Annotated[str, refers_to("constraints")]
SettingId = Annotated[str, refers_to("settings")]
TableId = Annotated[str, refers_to("tables")]
InjuryId = Annotated[str, refers_to("injuries")]
TerritoryId = Annotated[str, refers_to("territories")]
AdvancementId = Annotated[str, refers_to("advancements")]
StatId = Annotated[str, refers_to("characteristics")]


class Part(BaseModel):
    """A piece of an entry."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Entry(Part):
    id: str = ""  # filled in from the entry's key
    name: str = Field(min_length=1, max_length=NAME_LENGTH)
    source: str
    basis: Basis
    reminder: str = ""
    aliases: tuple[str, ...] = ()  # what other tools call it
    banned: bool = False  # no longer offered; what gangs already have stays


class Setting(Entry):
    """A figure or switch. Options are the ones on which fair groups differ."""

    value: bool | Amount | str
    choices: dict[str, str] = Field(default_factory=dict)  # value → label, for text settings
    option: bool = False


class Resource(Entry):
    """Something counted in the ledger: credits, reputation, Meat, a fighter's starvation."""

    scope: Literal["gang", "fighter"] = "gang"
    start: Amount = 0
    each_point: dict[StatId, int] = Field(default_factory=dict)  # what a fighter's points do
    floor: Amount | None = None
