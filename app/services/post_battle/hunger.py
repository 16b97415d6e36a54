"""Hunger that is counted in points on each card, and eased with food from the stash."""

from app.models.gang import Fighter
from app.rules.stats import figure
from app.services.post_battle.effects import kill
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Number, Steps, Topic, ask
from app.services.roster.fighter_card import Dealer
from app.services.roster.roster import Roster, account_name

_NEVER = 999  # the fatal points of one who lacks the characteristics, such as a vehicle's crew


def lowest_when_fed(roster: Roster, fighters: list[Fighter], stats: tuple[str, ...]) -> list[int]:
    """Of these characteristics, with injuries and gear but without any counter's points."""
    dealer = Dealer(roster)
    dealer.counters.clear()
    figures = ([figure(card.stat(key)) for key in stats] for card in map(dealer.card, fighters))
    return [min((n for n in each if n is not None), default=_NEVER) for each in figures]


def share_out(
    food: int, points: dict[str, int], fatal: dict[str, int], worth: dict[str, int]
) -> dict[str, int]:
    """Saves the lives that it can, the most valuable first, and then feeds the nearest to death."""
    shares, ranked = dict.fromkeys(points, 0), sorted(points, key=lambda key: -worth[key])
    for key in ranked:
        if 0 < (need := points[key] - fatal[key] + 1) <= food:
            shares[key], food = need, food - need

    def margin(key: str) -> int:
        return fatal[key] - points[key] + shares[key]

    while food and (hungry := [k for k in ranked if shares[k] < points[k] and margin(k) > 0]):
        shares[min(hungry, key=margin)] += 1
        food -= 1
    return shares


def hunger(scope: Scope) -> Steps[None]:
    """Each of `who` gains a point on `counter`, and each `food` takes one away.

    Whoever then has as many points as the lowest of the characteristics `fatal` dies.
    """
    scene, roster = scope.scene, scope.roster
    counter, food = scope.text("counter"), scope.text("food")
    food_name = account_name(scope.rules, food)
    gaining = {f.id for f in roster.members() if scope.but(fighter=f).holds(scope.texts("who"))}
    if "side-battle" in scene.facts:
        gaining.clear()
    points = {
        fighter.id: total
        for fighter in scene.fighters("member")
        if (total := roster.balance(counter, fighter.id) + (fighter.id in gaining))
    }
    mouths = [roster.fighter(key) for key in points]
    fatal = dict(zip(points, lowest_when_fed(roster, mouths, scope.texts("fatal")), strict=True))
    # Without its Leader a gang may end, so no fighter is worth more.
    cards = map(scene.card, mouths)
    worth = {card.id: card.value.amount + 10**6 * (card.rank == "leader") for card in cards}
    left, shares, waiting = roster.balance(food), dict[str, int](), dict(points)
    suggested = share_out(left, waiting, fatal, worth)
    for fighter in mouths:
        key = fighter.id
        risk = f" of {fatal[key]}" if fatal[key] != _NEVER else ""
        question = Number(
            "feed",
            food_name,
            Topic(key, f"{fighter.name}: {points[key]}{risk}"),
            default=suggested[key],
            most=min(waiting.pop(key), left),
            hint=f"{left} {food_name} left to share.",
        )
        shares[key] = (yield from ask(question)) if roster.balance(food) else 0
        left -= shares[key]
        if shares[key] != suggested[key]:
            suggested = share_out(left, waiting, fatal, worth)  # the rest follow the change
    scope.gain(food, -sum(shares.values()), "eaten")
    margins = {key: fatal[key] - points[key] + shares[key] for key in points}
    for fighter in mouths:
        change = points[fighter.id] - shares[fighter.id] - roster.balance(counter, fighter.id)
        scope.gain(counter, change, "unfed" if change > 0 else "fed", fighter)
    scene.touch(*mouths)
    for fighter in [each for each in mouths if margins[each.id] <= 0]:
        scope.say(f"{fighter.name} starves to death")
        yield from kill(scope, fighter, "all")
    if doomed := [f.name for f in roster.members() if margins.get(f.id) == 1]:
        scope.say(f"Will die after the next battle unless fed: {', '.join(doomed)}")
