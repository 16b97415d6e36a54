"""Free recruits and free items."""

from app.models.gang import Fighter
from app.rules import effects as fx
from app.rules.gangs import FighterType
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Option, Pick, Steps, Tick, ask
from app.services.roster.fighter_card import Dealer
from app.services.roster.fighters import hire_price, may_hire
from app.services.roster.recruits import enlist, give, give_kit
from app.services.roster.skill_gifts import gift_choices
from app.services.roster.vehicles import take_free_seat


def recruit_type(scope: Scope, effect: fx.Recruit) -> FighterType | None:
    dealer = Dealer(scope.roster)
    if effect.fighter:
        kinds = [scope.rules.fighters[effect.fighter]]
    else:
        kinds = [k for k in scope.rules.fighters.values() if k.rank == effect.rank and k.gangs]
    kinds = [kind for kind in kinds if may_hire(dealer, kind)]
    return min(kinds, key=lambda kind: not kind.hirable, default=None)


def join(scope: Scope, kind: FighterType, profile: int = 0) -> Fighter:
    """Nothing is paid, but the newcomer counts for its full value."""
    roster = scope.roster
    fighter = enlist(roster, kind, profile=profile, value=hire_price(Dealer(roster), kind))
    take_free_seat(roster, fighter)
    scope.say(f"{fighter.name} joins the gang for nothing")
    return fighter


def pick_profile(scope: Scope, kind: FighterType) -> Steps[int]:
    if len(kind.profiles) == 1:
        return 0
    options = [Option(str(place), text) for place, text in enumerate(kind.profiles)]
    question = Pick("profile", f"{kind.name}'s profile", scope.about, options=options, default="0")
    return int((yield from ask(question)))


def recruit(scope: Scope, effect: fx.Recruit, kind: FighterType) -> Steps[None]:
    if effect.optional:
        hint = "A recruit adds to the rating, and must be kept like any other fighter."
        question = Tick("recruit", f"Take on the {kind.name}", scope.about, default=True, hint=hint)
        if not (yield from ask(question)):
            scope.say(f"The gang turns the {kind.name} away")
            return
    fighter = join(scope, kind, (yield from pick_profile(scope, kind)))
    own = {item.key for item in scope.roster.carried(fighter.id)}
    give_kit(
        scope.roster, fighter.id, [k for k in effect.gear if k in scope.rules.items.keys() - own]
    )
    if effect.tied and scope.holding:
        fighter.granted_by, fighter.tags = scope.holding.stake, [*fighter.tags, "free"]


def give_item(scope: Scope, effect: fx.GiveItem) -> Steps[None]:
    rules = scope.rules
    kinds = gift_choices(rules, effect)
    if not kinds:
        return
    options = [Option(each.id, f"{each.name} ({each.price})", each.reminder) for each in kinds]
    # What lasts is worth a thought, so it has no preset.
    default = kinds[0].id if effect.lapses else None
    question = Pick(
        "item", effect.label or "Free item", scope.about, options=options, default=default
    )
    kind = rules.items[(yield from ask(question))]
    holder = scope.subject if effect.lapses else None
    item = give(
        scope.roster,
        kind.id,
        holder.id if holder else "",
        value=0 if holder else kind.price or 0,
        granted_by=scope.rule.name,
    )
    item.lapses = item.slotless = effect.lapses
    item.unsellable = effect.unsellable or effect.lapses
    if holder:
        scope.scene.touch(holder)
        scope.say(f"{holder.name} has {kind.name} for the next battle")
    else:
        scope.say(f"{kind.name} goes to the stash for nothing")
