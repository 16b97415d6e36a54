"""The arbitrator's secret hazards, and what gangs have scouted of them."""

from sqlmodel import Field

from app.models.entity import Entity


class Hazard(Entity):
    """Every field is a secret."""

    week: str = Field(index=True)  # the ISO date of its Monday
    name: str
    effect: str = ""
    counter: str = ""  # the mutations or equipment that help against it
    at: str = ""


class Scouting(Entity):
    """A gang has paid to learn one of a week's hazards, or all. The master works out which."""

    week: str = Field(index=True)
    full: bool = False
    at: str = ""


ENTITIES: tuple[type[Entity], ...] = (Hazard, Scouting)
