"""YakTribe's gang JSON, as it is exported. Figures come as numbers or as strings of digits."""

import html
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import from_json

from app.errors import Refusal
from app.rules.limits import AMOUNT, MODELS_IN_GANG, NAME_LENGTH, NOTE_LENGTH
from app.services.transfer.rows import MOST_THINGS, USE_A_SHEET
from app.services.transfer.spelling import printable, tidy

CHARACTERISTICS = ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "cl", "wil", "int")


def _prose(text: str) -> str:
    return "\n".join(printable(html.unescape(text)).splitlines()).strip()


def _bare(value: Any) -> Any:
    """3+, 5" and a dash, as a player may have typed them over the export."""
    if isinstance(value, str):
        return "0" if value.strip() == "-" else value.strip().rstrip('+"')
    return value


Name = Annotated[
    str, Field(max_length=NAME_LENGTH), AfterValidator(lambda text: tidy(html.unescape(text)))
]
Prose = Annotated[str, Field(max_length=NOTE_LENGTH // 2), AfterValidator(_prose)]
Names = Annotated[list[Name], Field(max_length=MOST_THINGS)]
Figure = Annotated[int, Field(ge=-AMOUNT // 1000, le=AMOUNT // 1000)]
Count = Annotated[int, Field(ge=0, le=MOST_THINGS)]
Characteristic = Annotated[int, Field(ge=0, le=99), BeforeValidator(_bare)]


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return cls._from_other(data)
        return {key: value for key, value in data.items() if value not in (None, "")}

    @classmethod
    def _from_other(cls, data: Any) -> Any:
        return data


class Equipment(_Part):
    name: Name
    qty: Count = 1

    @classmethod
    def _from_other(cls, data: Any) -> Any:
        return {"name": data}  # a stash may be a list of names


Kit = Annotated[list[Equipment], Field(max_length=MOST_THINGS)]


class Ganger(_Part):
    name: Name = ""
    type: Name = ""
    label_id: Name = ""
    cost: Figure
    xp: Figure = 0
    kills: Figure = 0
    advance_count: Count = 0
    equipment: Kit = []
    skills: Names = []
    injuries: Names = []
    status: Name = "Alive"
    notes: Prose = ""
    m: Characteristic
    ws: Characteristic
    bs: Characteristic
    s: Characteristic
    t: Characteristic
    w: Characteristic
    i: Characteristic
    a: Characteristic
    ld: Characteristic
    cl: Characteristic
    wil: Characteristic
    int: Characteristic


class YakGang(_Part):
    gang_name: Name = ""
    gang_type: Name = ""
    gang_rating: Figure | None = None
    wealth: Figure | None = None
    credits: Figure
    reputation: Figure | None = None
    meat: Figure = 0
    campaign: Name = ""
    alignment: Name = ""
    allegiance: Name = ""
    territories: Names = []
    campaign_territories: Names = []
    campaign_rackets: Names = []
    stash: Kit = []
    gang_notes: Prose = ""
    gangers: list[Ganger] = Field(max_length=MODELS_IN_GANG)


def _gang_in(export: Any, source: str) -> Any:
    fields = export if isinstance(export, dict) else {}
    gang = fields.get("gang")
    if isinstance(gang, dict) and "gangers" in gang:
        return gang
    if isinstance(gang, dict) and {"fighters", "stash_items"} <= fields.keys():
        raise Refusal(
            f"{source} is a Munda Manager export, which Ashledger cannot read. {USE_A_SHEET}"
        )
    why = "its “gang” has no list of “gangers”" if "gang" in fields else "it has no “gang”"
    raise Refusal(f"{source} is JSON, but not a YakTribe gang: {why}. {USE_A_SHEET}")


def read_yaktribe(text: str, source: str) -> YakGang:
    try:
        export = from_json(printable(text))
    except ValueError as error:
        raise Refusal(f"{source} is damaged or cut short: {error}.") from error
    try:
        return YakGang.model_validate(_gang_in(export, source))
    except ValidationError as error:
        fault = error.errors()[0]
        problem = fault["msg"][:200].rstrip(".")
        steps = (f"no. {s + 1}" if isinstance(s, int) else s for s in fault["loc"])
        raise Refusal(f"{source} cannot be read at {', '.join(steps)}: {problem}.") from error
