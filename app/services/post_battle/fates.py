"""What can befall a fighter: a state, a lasting injury, death."""

from app.models.gang import GONE, Fighter, Mark, Status
from app.services.post_battle.demands import make_claim
from app.services.post_battle.facts import Body, HeldCaptive, Opponent
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Option, Pick, Steps, ask
from app.services.roster.cards import STATUS_WORDS, FighterCard
from app.services.roster.fighters import Salvage, depart
from app.services.roster.marks import leaves_if_injured
from app.services.roster.vehicles import take_free_seat
from app.services.words import counted

_SEVERITY: tuple[Status, ...] = ("active", "convalescence", "recovery", "captured", "critical")


def body_of(card: FighterCard, *, memorable: bool = False) -> Body:
    stats = {stat.id: stat.value for stat in card.stats}
    return Body(card.id, card.name, card.value.amount, stats, memorable)


def lay_up(scope: Scope, fighter: Fighter, status: Status, sick_for: int = 0) -> None:
    """Recovery never stacks, and a milder state never replaces a worse one.

    A sickness is counted in battles. Nothing cures it, and it outlasts a critical injury.
    """
    if fighter.status in GONE or (sick_for and fighter.status == "captured"):
        return
    is_worse = _SEVERITY.index(status) > _SEVERITY.index(fighter.status)
    if not (is_worse or sick_for):
        return
    if is_worse:
        fighter.status = status
    fighter.out_for = max(fighter.out_for, sick_for)
    term = f" for {counted(sick_for, 'battle')}" if sick_for else ""
    scope.say(f"{fighter.name}: {STATUS_WORDS[status]}{term}")


def recover(scope: Scope, fighter: Fighter) -> None:
    if fighter.status in ("recovery", "convalescence") and not fighter.out_for:
        fighter.status = "active"
        scope.say(f"{fighter.name} is fit again")


def _which_captor(scope: Scope, fighter: Fighter) -> Steps[Opponent]:
    opponents = {each.id: each for each in scope.scene.fight.opponents}
    if len(opponents) == 1:
        return next(iter(opponents.values()))
    ranked = sorted(opponents.values(), key=lambda each: each.side.outcome != "won")
    options = [Option(each.id, each.name) for each in ranked]
    hint = "The gang that took the fighter out of action."
    return opponents[
        (yield from ask(Pick("captor", "Captor", fighter, options=options, hint=hint)))
    ]


def take_captive(scope: Scope, fighter: Fighter, captor: str, captor_name: str) -> None:
    fighter.status, fighter.captor, fighter.out_for = "captured", captor, 0
    fighter.vehicle_id, fighter.drives = None, False
    scope.say(f"{fighter.name} is captured by {captor_name}")


def fall_captive(scope: Scope, fighter: Fighter) -> Steps[None]:
    """By an injury. The captor is told, and can deal with the captive after this same battle."""
    captor, scene = (yield from _which_captor(scope, fighter)), scope.scene
    take_captive(scope, fighter, captor.captor, captor.name)
    if not captor.gang_id:
        return
    card, gang = scene.card(fighter), scope.roster.gang
    captive = HeldCaptive(
        name=fighter.name,
        value=card.value.amount,
        stats=dict(body_of(card).stats),
        fighter_id=fighter.id,
        gang_id=gang.id,
        gang_name=gang.name,
        gang_tags=sorted(scene.before.tags),
        passed=card.rank == "hired-gun",  # nobody comes for those
    )
    text, details = f"{fighter.name} of {gang.name} is the gang's captive", captive.model_dump()
    make_claim(scene, "taken", captor.gang_id, text, fighter.id, name=fighter.name, details=details)


def come_home(scope: Scope, fighter: Fighter) -> None:
    fighter.status, fighter.captor = "active", ""
    take_free_seat(scope.roster, fighter)
    scope.say(f"{fighter.name} is back with the gang")


def remove(scope: Scope, fighter: Fighter, status: Status, salvage: Salvage) -> None:
    scope.say(f"{fighter.name}: {STATUS_WORDS[status]}")
    had_gear = any(not item.starting for item in scope.roster.carried(fighter.id))
    first = len(scope.roster.lines)
    depart(scope.roster, fighter, status, salvage)
    scope.sign(first)
    if had_gear and salvage == "nothing":
        scope.say(f"{fighter.name}'s gear is lost")


def injure(scope: Scope, fighter: Fighter, key: str) -> bool:
    """Returns whether the fighter leaves the gang over it."""
    roster, injury = scope.roster, scope.rules.injuries[key]
    if fighter.status in GONE:
        return False
    if injury.once and any(mark.key == key for mark in roster.marks_of(fighter)):
        scope.say(f"{fighter.name} has {injury.name} already, and it gets no worse")
    elif leaves_if_injured(scope.rules, scope.scene.card(fighter)):
        scope.say(f"{fighter.name} will not stay on with {injury.name}")
        remove(scope, fighter, "left", "nothing")
        return True
    else:
        roster.add(Mark(fighter_id=fighter.id, kind="injury", key=key, name=injury.name))
        scope.scene.touch(fighter)
        scope.say(f"{fighter.name}: {injury.reminder or injury.name}")
    return False


def heal(scope: Scope, mark: Mark) -> None:
    fighter = scope.roster.fighter(mark.fighter_id)
    scope.roster.remove(mark)
    scope.scene.touch(fighter)
    scope.say(f"{fighter.name} is healed of {mark.name}")
