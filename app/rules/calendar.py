"""The shape of a campaign."""

from app.rules.base import Entry


class Phase(Entry):
    """A stretch of the calendar."""


class Triumph(Entry):
    """An award at the campaign's end."""
