"""The campaign's calendar."""

from app.models.entity import Entity

ENTITIES: tuple[type[Entity], ...] = ()
