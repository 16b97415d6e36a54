"""Battles, who takes part in them, and what happened at the table.

A battle and its sides are shared: any gang that takes part may write them from its own copy.
"""

from typing import Any, Literal

from sqlmodel import Field, SQLModel

from app.models.entity import Entity, json_field

Outcome = Literal["", "won", "lost", "draw"]
Role = Literal["", "attacker", "defender"]
# unclaimed: a blank stake. territory: one that a gang holds. rescue: a captive.
# assault: a base that cannot be taken.
StakeKind = Literal["", "unclaimed", "territory", "rescue", "assault"]
# reserve: has not come on. left-behind: fell off the back of a rolling road, unhurt.
State = Literal["reserve", "standing", "seriously-injured", "out-of-action", "fled", "left-behind"]


class Battle(Entity):
    scenario: str = ""  # an id in the rules; empty until it is rolled or picked
    day: str = Field(index=True)  # ISO date
    status: Literal["scheduled", "playing", "played", "void"] = "scheduled"
    stake_kind: StakeKind = ""
    # A holding's `stake`, a new one if unclaimed, or the captive's id.
    stake: str = Field(default="", index=True)
    side_battle: bool = False  # in Downtime: XP and injuries only
    table: dict[str, Any] = json_field(dict)  # the round, conditions and the like


class Side(Entity):
    """One gang's place in a battle."""

    battle_id: str = Field(foreign_key="battle.id", index=True)
    gang_id: str = Field(default="", index=True)  # empty for an opponent known only by name
    name: str
    position: int = 0
    role: Role = ""
    outcome: Outcome = ""
    bottled: bool = False
    held_field: bool = False  # had fighters on the field at the end


class Takedown(SQLModel):
    name: str = ""
    fighter_id: str = ""  # if the victim is in the file
    rank: str = ""


class CrewMember(SQLModel):
    set_name: str = ""
    state: State = "standing"
    by: str = ""  # the fighter who took it out of action, if that one is in the file
    on_foot: bool = False  # not in its seat
    notes: list[str] = Field(default_factory=list)  # what conditions have done to it
    wounds_lost: int = 0
    flesh_wounds: int = 0
    takedowns: list[Takedown] = Field(default_factory=list)
    counts: dict[str, int] = Field(default_factory=dict)  # by the ids of the pack's tallies


class Crew(Entity):
    """One gang's part at the table, which the post-battle wizard starts from.

    Its id is `derived_id("crew", battle_id, gang_id)`.
    """

    battle_id: str = Field(foreign_key="battle.id", index=True)
    members: dict[str, CrewMember] = json_field(dict)  # by fighter
    vehicles: list[str] = json_field(list)
    waiting: list[str] = json_field(list)  # those of its vehicles that have not come on
    objective: str = ""  # the vehicle that the scenario is about
    cost: int = 0  # of the starting crew
    size: int = 0  # the number of fighters that bottle checks go by
    bottled: bool = False
    damage: dict[str, dict[str, int]] = json_field(dict)  # taken in this battle, by part and column
    counts: dict[str, int] = json_field(dict)  # the gang's, such as loot, by tally id


ENTITIES: tuple[type[Entity], ...] = (Battle, Side, Crew)
