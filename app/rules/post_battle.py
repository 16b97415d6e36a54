"""Territories, and the steps and actions of the post-battle sequence."""

from typing import Annotated, Literal

from app.rules.base import Entry, refers_to
from app.rules.perks import Bearer


class TerritoryType(Bearer):
    """Its perks reach each fighter of the gang that holds it."""


class Step(Entry):
    """A page of the post-battle sequence."""

    order: int


class Action(Entry):
    """Something that a fighter can do after a battle."""


class Tally(Entry):
    """Something counted during a battle that the post-battle sequence pays for, such as loot."""

    scope: Literal["gang", "fighter"] = "gang"
    most: int = 99


class Rewarding(Entry):
    """The part of a scenario that the post-battle sequence reads."""

    tallies: tuple[Annotated[str, refers_to("tallies")], ...] = ()
