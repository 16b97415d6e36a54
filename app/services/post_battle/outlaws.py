"""An outlaw gang's living: looted land, sold and eaten captives, supplies, an underdog's XP."""

from collections.abc import Mapping

from app.models.gang import Fighter, Mark
from app.rules.stats import figure
from app.services.post_battle import custody, fates
from app.services.post_battle.effects import kill
from app.services.post_battle.facts import RATING
from app.services.post_battle.fight import ANY_NUMBER
from app.services.post_battle.scene import Scope
from app.services.post_battle.upkeep import who_goes_hungry
from app.services.procedure.questions import (
    Number,
    Option,
    Pick,
    PickMany,
    Steps,
    ask,
    roll,
    together,
)
from app.services.roster.advancing import roll_for_recruit
from app.services.roster.roster import CREDITS, XP

_MOUTHS, _SERVINGS = "member+!newcomer", "servings"


def recruit_rolls(scope: Scope) -> Steps[None]:
    """Starting XP and free advances that were left on the checklist."""
    due = {todo.subject for todo in scope.scene.before.todos if todo.kind == "advance"}
    fighters = [fighter for fighter in scope.roster.members() if fighter.id in due]
    yield from together([roll_for_recruit(scope.roster, fighter) for fighter in fighters])
    scope.scene.touch(*fighters)


def table_notes(scope: Scope) -> None:
    """Whoever a condition marked with `note` at the table has the facts `grants`."""
    crew = scope.scene.fight.crew
    for key, member in crew.members.items() if crew else ():
        if scope.text("note") in member.notes:
            scope.scene.facts_of[key].update(scope.texts("grants"))


def for_next_battle(scope: Scope) -> None:
    """The fighter has `injury` until the next battle is over."""
    fighter, injury = scope.subject, scope.rules.injuries.get(scope.text("injury"))
    if injury:
        scope.roster.add(
            Mark(fighter_id=fighter.id, kind="boost", key=injury.id, name=injury.name, lapses=True)
        )
        scope.scene.touch(fighter)
        scope.say(f"{fighter.name}: {injury.name} in the next battle")


def underdog_xp(scope: Scope) -> Steps[None]:
    """1 XP each for every one of `gaps` that the gang was behind, and 1 less unless it won."""
    scene, fight = scope.scene, scope.scene.fight
    own = fight.settlement.counts[RATING]
    theirs = max(each.count(RATING) for each in fight.opponents)
    untold = [each for each in fight.opponents if each.untold]
    told = [each for each in fight.opponents if not each.untold]
    known = max((each.count(RATING) for each in told), default=0)
    if untold:
        hint = f"Before the battle, when yours was {own}. {scope.rule.reminder}"
        question = Number("rating", "Opponent's rating", default=theirs, most=99999, hint=hint)
        theirs = max((yield from ask(question)), known)
    steps = sorted(own + (figure(gap) or 1) for gap in scope.texts("gaps"))
    reached = sum(theirs >= step for step in steps)
    least, beyond = [0, *steps, ANY_NUMBER][reached : reached + 2]
    deciding = told if told and known >= least else untold
    strongest = max(deciding, key=lambda each: each.count(RATING))
    for opponent in fight.opponents:
        fight.assume(opponent, RATING, least if opponent is strongest else 0, beyond - 1)
    bonus = max(reached - ("won" not in scene.facts), 0)
    for fighter in scene.fighters("fought"):
        scope.gain(XP, bonus, f"underdog by {theirs - own}", fighter)


def typed_income(scope: Scope) -> Steps[None]:
    """`percent` of what the player says that the territory gave."""
    question = Number("income", "Its income", scope.about, hint=scope.rule.reminder)
    income = yield from ask(question)
    scope.gain(CREDITS, income * scope.number("percent") // 100, scope.rule.name)


def loot(scope: Scope) -> Steps[None]:
    """A territory just taken pays `times` its income and is gone, or with `may-move` is home."""
    roster, holding, times = scope.roster, scope.holding, scope.number("times")
    if holding is None:
        return
    kind = scope.rules.territories[holding.key]
    if scope.params.get("may-move"):
        options = [Option("loot", "Loot it"), Option("move", "Make it the hideout")]
        question = Pick("loot", "Territory taken", scope.about, options=options, default="loot")
        if (yield from ask(question)) == "move":
            for old in [each for each in roster.holdings if each.home]:
                roster.remove(old)
            holding.home = True
            scope.say(f"{kind.name} is the gang's new hideout")
            return
    amount = kind.loot
    if not amount:
        hint = f"Roll it as usual. Looting pays {times} times that, once."
        amount = times * (
            yield from ask(Number("loot-income", "Its income", scope.about, hint=hint))
        )
    scope.gain(CREDITS, amount, f"{kind.name} looted")
    roster.remove(holding)
    scope.say(f"{kind.name} is stripped bare, and left")


def auction(scope: Scope) -> Steps[None]:
    """Each captive that is sold fetches a roll of `price`."""
    captives = custody.disposable(scope.scene)
    if not captives:
        return
    options = [Option(each.id, each.name) for each in captives]
    question = PickMany("auction", "Sell captives", options=options, hint=scope.rule.reminder)
    keys = yield from ask(question)
    sold = [each for each in captives if each.id in keys]
    throws = yield from together([roll(scope.text("price"), "price", "Price", c) for c in sold])
    for captive, throw in zip(sold, throws, strict=True):
        scope.gain(CREDITS, throw.total, f"{captive.name} sold")
        custody.part_with(scope, captive, "sold")


def _feeds(scope: Scope, stats: Mapping[str, str]) -> int:
    """The product of the characteristics `multiply`, plus those of `add`."""
    amount = 1
    for stat in scope.texts("multiply"):
        amount *= figure(stats.get(stat, "")) or 0
    return amount + sum(figure(stats.get(stat, "")) or 0 for stat in scope.texts("add"))


def cooking_pot(scope: Scope) -> Steps[None]:
    """Members who match `who`, and captives past rescue, feed others in place of supplies."""
    scene = scope.scene
    members = {fighter.id: fighter for fighter in scene.fighters(*scope.texts("who"))}
    captives = {each.id: each for each in custody.disposable(scene)}
    options, feeds = list[Option](), dict[str, int]()
    for key, captive in captives.items():
        if captive.stats:
            feeds[key] = _feeds(scope, captive.stats)
        options.append(Option(key, f"{captive.name} (captive)"))
    for key, fighter in members.items():
        feeds[key] = _feeds(scope, fates.body_of(scene.card(fighter)).stats)
        options.append(Option(key, fighter.name))
    if not options:
        return
    options = [
        Option(each.key, f"{each.label}: feeds {feeds[each.key]}") if each.key in feeds else each
        for each in options
    ]
    question = PickMany("pot", "Into the pot", options=options, hint=scope.rule.reminder)
    for key in (yield from ask(question)):
        victim = members.get(key) or captives[key]
        if key not in feeds:
            hint = scope.rule.reminder
            feeds[key] = yield from ask(Number("feeds", "Feeds", victim, default=10, hint=hint))
        scope.say(f"{victim.name} goes into the pot, and feeds {feeds[key]}")
        scene.counts[_SERVINGS] = scene.counts.get(_SERVINGS, 0) + feeds[key]
        if key in members:
            yield from kill(scope, members[key], "all")
        else:
            custody.part_with(scope, captives[key], "eaten")


def _strength_left(scope: Scope, fighter: Fighter) -> int:
    """The lowest of the characteristics that going without wears down."""
    card, worn = scope.scene.card(fighter), scope.rules.resources[scope.text("counter")].each_point
    return min((figure(card.stat(stat)) or 0 for stat in worn), default=2)


def _unsupplied(scope: Scope, mouths: list[Fighter], short: int) -> Steps[list[str]]:
    """Suggests those who are furthest from death, and of them the cheapest."""
    if short in (0, len(mouths)):
        return [fighter.id for fighter in mouths[:short]]
    left = {fighter.id: _strength_left(scope, fighter) for fighter in mouths}
    ranked = sorted(mouths, key=lambda f: (-left[f.id], scope.scene.card(f).value.amount))
    return (yield from who_goes_hungry(scope, mouths, ranked[:short], lambda f: left[f.id] <= 1))


def supplies(scope: Scope) -> Steps[None]:
    """Each mouth costs `price`, or the parameter named for the gang's type.

    Going without adds a point to `counter`, and a meal takes one away.
    """
    scene, roster, account = scope.scene, scope.roster, scope.text("counter")
    price = scope.number(roster.gang.type if roster.gang.type in scope.params else "price")
    mouths = scene.fighters(_MOUTHS)
    hungry = max(len(mouths) - scene.counts.get(_SERVINGS, 0), 0)
    paid = min(hungry, max(roster.credits, 0) // price) if price > 0 else hungry
    scope.gain(CREDITS, -paid * price, f"supplies for {paid}")
    if account not in scope.rules.resources:
        return
    unfed = yield from _unsupplied(scope, mouths, hungry - paid)
    for fighter in mouths:
        if fighter.id not in unfed:
            if scope.gain(account, -min(roster.balance(account, fighter.id), 1), "fed", fighter):
                scene.touch(fighter)
        elif _strength_left(scope, fighter) > 1:
            scope.gain(account, 1, "unfed", fighter)
            scene.touch(fighter)
        else:
            scope.say(f"{fighter.name} starves")
            yield from kill(scope, fighter, "all")
