"""Keeping the gang going: food, replacements and a new Leader."""

from collections.abc import Callable

from app.models.gang import Fighter
from app.rules.stats import figure
from app.rules.tags import matches
from app.services.post_battle import fates, gifts
from app.services.post_battle.effects import kill
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Option, Pick, PickMany, Steps, ask
from app.services.roster.fighters import leader_type, promote
from app.services.roster.roster import CREDITS


def who_goes_hungry(
    scope: Scope, mouths: list[Fighter], suggested: list[Fighter], dies: Callable[[Fighter], bool]
) -> Steps[list[str]]:
    """Exactly as many as are suggested."""
    short = len(suggested)
    question = PickMany(
        "unfed",
        f"Who goes hungry ({short})",
        options=[Option(f.id, f.name + " (would die)" * dies(f)) for f in mouths],
        default=[fighter.id for fighter in suggested],
        least=short,
        most=short,
        hint=scope.rule.reminder,
    )
    return (yield from ask(question))


def _unfed(scope: Scope, hungry: list[Fighter], short: int) -> Steps[list[Fighter]]:
    """Suggests those who would survive it, and of them the cheapest."""
    account, limit = scope.text("counter"), scope.number("strikes")
    if short == len(hungry):
        return hungry

    def dies(fighter: Fighter) -> bool:
        return scope.roster.balance(account, fighter.id) + 1 >= limit

    ranked = sorted(
        hungry, key=lambda f: (dies(f), f.status == "active", scope.scene.card(f).value.amount)
    )
    keys = yield from who_goes_hungry(scope, hungry, ranked[:short], dies)
    return [fighter for fighter in hungry if fighter.id in keys]


def starvation(scope: Scope) -> Steps[None]:
    """Each mouth costs `price`. The unfed miss a battle, and die at `strikes` on `counter`."""
    scene, roster = scope.scene, scope.roster
    price, account = scope.number("price"), scope.text("counter")
    mouths = scene.fighters("member+!newcomer")
    hungry = [f for f in mouths if "fed" not in scene.facts | scene.facts_of[f.id]]
    paid = min(len(hungry), max(roster.credits, 0) // price) if price else len(hungry)
    scope.gain(CREDITS, -paid * price, f"food for {paid}")
    unfed = (yield from _unfed(scope, hungry, len(hungry) - paid)) if paid < len(hungry) else []
    starving = {fighter.id for fighter in unfed}
    for fighter in mouths:
        strikes = roster.balance(account, fighter.id)
        if fighter.id not in starving:
            scope.gain(account, -strikes, "fed", fighter)
        elif strikes + 1 < scope.number("strikes"):
            scope.gain(account, 1, "unfed", fighter)
            fates.lay_up(scope, fighter, "recovery")
        else:
            scope.say(f"{fighter.name} has gone unfed again")
            yield from kill(scope, fighter, "all")


def replacements(scope: Scope) -> None:
    """A free `fighter` for each of `who` that has died or retired, whenever that was."""
    for fighter in list(scope.roster.fighters):
        due = fighter.status in ("dead", "retired") and "replaced" not in fighter.tags
        if due and matches(scope.texts("who"), scope.scene.card(fighter).tags):
            fighter.tags = [*fighter.tags, "replaced"]
            gifts.join(scope, scope.rules.fighters[scope.text("fighter")])


def succession(scope: Scope) -> Steps[None]:
    """From the first of `pools` that has anyone: the best `stat`, then the most advancements."""
    scene, roster = scope.scene, scope.roster
    ranks = (scope.rules.fighters.get(f.type) for f in roster.members())
    if any(kind and kind.rank == "leader" for kind in ranks) or scene.fighters("leader"):
        return
    stat = next(s for s in scope.rules.stat_lines["fighter"].columns if s.id == scope.text("stat"))

    def merit(fighter: Fighter) -> tuple[int, int]:
        card = scene.card(fighter)
        value = figure(card.stat(stat.id)) or 0
        return (value if stat.better == "high" else -value), card.advancement_count

    for pool in scope.texts("pools"):
        heirs = {f.id: f for f in scene.fighters(f"member+{pool}") if leader_type(roster, f)}
        if not heirs:
            continue
        best = max(map(merit, heirs.values()))
        options = [Option(key, f.name) for key, f in heirs.items() if merit(f) == best]
        key = options[0].key
        if len(options) > 1:
            key = yield from ask(Pick("heir", "New Leader", options=options, default=key))
        promote(roster, heirs[key], leader_type(roster, heirs[key]) or "")
        scene.touch(heirs[key])
        return
