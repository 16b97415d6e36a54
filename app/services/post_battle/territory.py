"""Territories that change hands without a battle, as when a challenge is declined."""

from app.services.post_battle import holdings
from app.services.post_battle.custody import hand_over
from app.services.post_battle.outside import scene_of
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Steps
from app.services.procedure.work import Work


def _scope(work: Work) -> Scope:
    return Scope.named(scene_of(work), "stake", "Territory")


def take_territory(work: Work, stake: str, key: str = "") -> Steps[None]:
    """Rolls the type if none is given, and loots or polices it as the gang's rules say."""
    yield from holdings.take(_scope(work), stake, key)


def lose_territory(work: Work, stake: str, taker_id: str) -> Steps[None]:
    """With whatever it granted, and the captives who work it."""
    for holding in [each for each in work.roster.holdings if each.stake == stake]:
        scope = _scope(work)
        hand_over(scope, stake, taker_id, work.campaign.gang_name(taker_id))
        yield from holdings.lose(scope, holding)
