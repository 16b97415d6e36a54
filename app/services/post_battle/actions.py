"""Post-battle actions, trading and shopping."""

from math import ceil

from app.models.gang import Fighter
from app.rules.post_battle import Action
from app.rules.ruleset import offered
from app.services.post_battle.effects import apply, call
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import (
    Option,
    Pick,
    PickMany,
    Steps,
    ask,
    ask_all,
    roll,
    together,
)
from app.services.procedure.work import run_errands
from app.services.roster.advancing import spend_xp
from app.services.roster.gear import is_unsellable, sale_value
from app.services.roster.roster import CREDITS, REPUTATION, XP
from app.services.roster.trading import haggle, sale_terms


def _question(scope: Scope, fighter: Fighter, open_now: list[Action], last: bool) -> Pick:
    own = [each for each in open_now if scope.but(fighter=fighter).holds(each.who)]
    suggested = [each for each in own if each.urgency == 1 or (each.urgency and last)]
    return Pick(
        "action",
        "Action",
        fighter,
        options=[
            Option("", "Nothing"),
            *(Option(each.id, each.name, each.reminder) for each in own),
        ],
        default=max(suggested, key=lambda each: each.urgency).id if suggested else "",
    )


def _bring_helpers(scope: Scope, doers: list[tuple[Fighter, Action]]) -> Steps[None]:
    """Suggests an even share, but none for what is urgent."""
    scene = scope.scene
    for place, (fighter, action) in enumerate(doers):
        free = [f for f in scene.fighters(*action.helpers) if "busy" not in scene.facts_of[f.id]]
        if not free:
            continue
        most = action.most_helpers or len(free)
        share = min(ceil(len(free) / (len(doers) - place)), most) if action.urgency <= 1 else 0
        question = PickMany(
            "helpers",
            "Brings along",
            fighter,
            options=[Option(each.id, each.name) for each in free],
            default=[each.id for each in free[:share]],
            most=most,
        )
        for key in (yield from ask(question)):
            scene.helpers[action.id, fighter.id].append(scope.roster.fighter(key))
            scene.facts_of[key].add("busy")


def _outing(scope: Scope, fighter: Fighter) -> Scope:
    helpers = scope.scene.helpers[scope.rule.id, fighter.id]
    return scope.but(fighter=fighter, party=(fighter, *helpers), counts={"helpers": len(helpers)})


def actions(scope: Scope) -> Steps[None]:
    """One for each fighter who matches `who`. The bonus "trade-actions" adds a Trade, and so on.

    With `only`, just those actions are open.
    """
    scene = scope.scene
    if scene.fighters("critical+member"):
        scene.facts.add("has-patients")
    open_now = [each for each in offered(scope.rules.actions) if scope.holds(each.when)]
    if "only" in scope.params:
        open_now = [each for each in open_now if each.id in scope.texts("only")]
    actors = scene.fighters(*scope.texts("who")) if open_now else []
    picks = yield from ask_all([_question(scope, f, open_now, f is actors[-1]) for f in actors])
    chosen = [(f, scope.rules.actions[key]) for f, key in zip(actors, picks, strict=True) if key]
    for fighter, _ in chosen:
        scene.facts_of[fighter.id].add("busy")
    chosen.sort(key=lambda pair: -pair[1].urgency)
    yield from _bring_helpers(scope, [pair for pair in chosen if pair[1].helpers])
    for action in sorted(open_now, key=lambda each: -each.urgency):
        party = [fighter for fighter, key in zip(actors, picks, strict=True) if key == action.id]
        for fighter in scene.fighters("ready"):
            party += [fighter] * scene.card(fighter).bonus(f"{action.id}-actions")
        inner = scope.but(rule=action, party=tuple(party))
        if party and action.function:
            yield from call(inner, action.function, action.params)
        if action.effects:
            outings = [_outing(inner, f) if action.helpers else inner.but(fighter=f) for f in party]
            yield from together([apply(each, action.effects) for each in outings])


def trade(scope: Scope) -> Steps[None]:
    """`dice`, plus the parameter for each trader's rank, 1 a helper and 1 per full `reputation`."""
    scene, roster = scope.scene, scope.roster
    cards = [scene.card(fighter) for fighter in scope.party]
    traders = {card.id: card for card in cards}.values()
    bonus = sum(scope.number(card.rank) for card in cards if card.rank in scope.params)
    bonus += sum(c.bonus("trade") + len(scene.helpers[scope.rule.id, c.id]) for c in traders)
    bonus += roster.balance(REPUTATION) // max(scope.number("reputation"), 1)
    hint = "The Trading Post sells items up to this rarity until the next battle."
    throw = yield from roll(scope.text("dice"), "rarity", f"Rarity roll, +{bonus}", hint=hint)
    roster.gang.availability = throw.total + bonus
    scene.counts["discount"] = max(card.bonus("trade-discount") for card in traders)
    scope.say(f"Items up to Rare {roster.gang.availability} are on sale ({throw.total} + {bonus})")


def sell_stash(scope: Scope) -> Steps[None]:
    roster = scope.roster
    items = [item for item in roster.carried("") if not is_unsellable(roster, item)]
    if not items:
        return
    options = [Option(item.id, f"{item.name} ({sale_value(roster, item)})") for item in items]
    keys = yield from ask(
        PickMany("sell", "Sell from the stash", options=options, hint=sale_terms(roster))
    )
    yield from together([haggle(roster, item) for item in items if item.id in keys])


def advancements(scope: Scope) -> Steps[None]:
    roster = scope.roster
    cheapest = min((each.xp for each in scope.rules.advancements.values() if each.xp), default=0)

    def may_advance(fighter: Fighter) -> bool:
        """A quick look, which spares working out a card for most."""
        kind = scope.rules.fighters.get(fighter.type)
        table = scope.rules.advance_tables.get(kind.advance_table or "") if kind else None
        return roster.balance(XP, fighter.id) >= max(table.xp if table else cheapest, 1)

    fighters = [fighter for fighter in scope.scene.fighters("member") if may_advance(fighter)]
    gains = yield from together([spend_xp(roster, fighter) for fighter in fighters])
    scope.scene.touch(*(fighter for fighter, gained in zip(fighters, gains, strict=True) if gained))


def shopping(scope: Scope) -> Steps[None]:
    """A trader's discount comes off the dearest item, down to `least` credits."""
    scene, roster = scope.scene, scope.roster
    owned, said = {item.id for item in roster.items}, len(roster.lines)
    yield from run_errands(roster, scope.rule.name)
    if len(roster.lines) > said:
        scene.touch(*roster.fighters)
    bought = [item for item in roster.items if item.id not in owned]
    if bought and (discount := scene.counts.pop("discount", 0)):
        dearest = max(bought, key=lambda item: item.paid)
        saved = max(0, min(discount, dearest.paid - scope.number("least")))
        dearest.paid -= scope.gain(CREDITS, saved, f"haggled off {dearest.name}")
