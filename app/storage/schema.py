"""The tables of a new campaign file, derived from the entities."""

from copy import copy
from functools import cache
from typing import Literal, get_origin

from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable, ExecutableDDLElement
from sqlmodel import SQLModel
from sqlmodel.main import SQLModelMetaclass

from app.models.tables import BY_TABLE

# These keep a gang's everyday queries from slowing as the history grows.
_INDEXES = (
    "CREATE INDEX ix_balances ON ledgerentry (owner, account, subject, amount)",
    "CREATE INDEX ix_latest_totals ON totals (owner, seq)",
    "CREATE INDEX ix_undoable ON operation (kind, state, seq)",
)


@cache
def statements() -> list[str]:
    # Table classes are slow to build, and only a new file needs them.
    for table, entity in BY_TABLE.items():
        # SQLModel has no column type for a Literal. Ours are all text.
        words = {
            n: f for n, f in entity.model_fields.items() if get_origin(f.annotation) is Literal
        }
        namespace = {
            "__tablename__": table,
            "__module__": __name__,
            "__annotations__": dict.fromkeys(words, str),
            **{name: copy(field) for name, field in words.items()},
        }
        SQLModelMetaclass(f"{entity.__name__}Row", (entity,), namespace, table=True)
    tables = SQLModel.metadata.sorted_tables
    indexes = sorted((index for table in tables for index in table.indexes), key=str)
    parts: list[ExecutableDDLElement] = [*map(CreateTable, tables), *map(CreateIndex, indexes)]
    return [*(str(part.compile(dialect=sqlite.dialect())) for part in parts), *_INDEXES]
