"""Putting settled battles right: replaying them, and applying the difference to today's gang."""
