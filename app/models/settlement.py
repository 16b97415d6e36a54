"""What a gang's post-battle sequence leaves on record."""

from sqlmodel import Field

from app.models.entity import Entity


class Settlement(Entity):
    """Its id is `derived_id("settlement", battle_id, gang_id)`, wherever it was made."""

    battle_id: str = Field(foreign_key="battle.id", index=True)
    operation_id: str = ""
    takedowns: int = 0  # enemies taken out of action
    voided: bool = False


ENTITIES: tuple[type[Entity], ...] = (Settlement,)
