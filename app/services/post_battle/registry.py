"""The code for each function that a pack can name."""

from app.services.post_battle.scene import Rule

FUNCTIONS: dict[str, Rule] = {}
