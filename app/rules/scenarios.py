"""Scenarios."""

from app.rules.post_battle import Rewarding


class Scenario(Rewarding):
    """A battle's set-up, crews, ending and rewards."""
