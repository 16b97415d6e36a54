"""What passes between the arbitrator and the players."""

from app.models.entity import Entity

ENTITIES: tuple[type[Entity], ...] = ()
