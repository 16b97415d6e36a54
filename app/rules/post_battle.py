"""Territories, and the steps and actions of the post-battle sequence."""

from app.rules.base import Entry
from app.rules.perks import Bearer


class TerritoryType(Bearer):
    """Its perks reach each fighter of the gang that holds it."""


class Step(Entry):
    """A page of the post-battle sequence."""

    order: int


class Action(Entry):
    """Something that a fighter can do after a battle."""
