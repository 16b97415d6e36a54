"""What every row has.

Entities are plain, validating SQLModel classes with no ORM state, so rules code may hold and
change them freely. Storage derives the tables from them.
"""

from typing import Any
from uuid import NAMESPACE_OID, uuid4, uuid5

from sqlalchemy import JSON
from sqlmodel import Field, SQLModel

MASTER = ""  # the owner of whatever no gang owns


def new_id() -> str:
    return str(uuid4())


def derived_id(*parts: str) -> str:
    """The same UUID on every laptop, for a thing that must exist only once."""
    return str(uuid5(NAMESPACE_OID, "/".join(parts)))


def json_field(factory: type) -> Any:
    return Field(default_factory=factory, sa_type=JSON)


class Entity(SQLModel):
    model_config = SQLModel.model_config | {"defer_build": True}

    id: str = Field(default_factory=new_id, primary_key=True)
    owner: str = Field(default=MASTER, index=True)  # a gang's id, or MASTER
