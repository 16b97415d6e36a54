from tests.post_battle.conftest import dogs, first_dogs

__all__ = ["dogs", "first_dogs"]
