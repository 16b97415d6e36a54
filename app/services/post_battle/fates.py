"""What can befall a fighter: a state, a lasting injury, death."""

from app.models.gang import GONE, Fighter, Mark, Status
from app.services.post_battle.scene import Body, Scope
from app.services.roster.cards import STATUS_WORDS, FighterCard
from app.services.roster.fighters import Salvage, depart
from app.services.roster.vehicles import take_free_seat

_SEVERITY: tuple[Status, ...] = ("active", "convalescence", "recovery", "captured", "critical")


def body_of(card: FighterCard, *, memorable: bool = False) -> Body:
    stats = {stat.id: stat.value for stat in card.stats}
    return Body(card.id, card.name, card.value.amount, stats, memorable)


def lay_up(scope: Scope, fighter: Fighter, status: Status, battles: int = 1) -> None:
    """Recovery never stacks, and a milder state never replaces a worse one."""
    if fighter.status in GONE or _SEVERITY.index(status) < _SEVERITY.index(fighter.status):
        return
    if fighter.status == status and battles == 1:
        return
    fighter.status = status
    if battles > 1:
        fighter.out_for = max(fighter.out_for, battles)
    term = f" for {battles} battles" if battles > 1 else ""
    served = ", served since" * (status != "critical" and "late" in scope.scene.facts)
    scope.say(f"{fighter.name}: {STATUS_WORDS[status]}{term}{served}")


def recover(scope: Scope, fighter: Fighter) -> None:
    if fighter.status in ("recovery", "convalescence"):
        fighter.status, fighter.out_for = "active", 0
        scope.say(f"{fighter.name} is fit again")


def take_captive(scope: Scope, fighter: Fighter, captor: str, captor_name: str) -> None:
    standing = scope.scene.battle.standing if scope.scene.battle else []
    if any(each["id"] == fighter.id and each["before"] for each in standing):
        scope.say(f"{fighter.name} was captured by {captor_name}, who holds them no longer")
        return
    fighter.status, fighter.captor, fighter.out_for = "captured", captor, 0
    fighter.vehicle_id, fighter.drives = None, False
    scope.say(f"{fighter.name} is captured by {captor_name}")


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
    elif scope.scene.had_already("mark", fighter_id=fighter.id, key=key):
        scope.say(f"{fighter.name} has been healed of {injury.name} since")
    elif scope.but(fighter=fighter).holds(
        ("hanger-on+!part-of-the-crew", "hanger-on+hangers-on-quit")
    ):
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
