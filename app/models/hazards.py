"""The arbitrator's secret hazards, and what gangs have scouted of them."""

from app.models.entity import Entity

ENTITIES: tuple[type[Entity], ...] = ()
