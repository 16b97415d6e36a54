"""Scenarios and the shape of the campaign."""

from app.rules.base import Entry


class Scenario(Entry):
    """A battle's set-up, crews, ending and rewards."""


class Phase(Entry):
    """A stretch of the calendar."""


class Triumph(Entry):
    """An award at the campaign's end."""
