"""How a gang's own people come out of others' hands, or fail to."""

from app.models.gang import GONE, Fighter
from app.models.settlement import Prisoner
from app.services.post_battle import fates
from app.services.post_battle.effects import kill
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Number, Option, Pick, Steps, ask, roll
from app.services.roster.recruits import destroy
from app.services.roster.roster import CREDITS


def escape(scope: Scope) -> Steps[None]:
    """A D6 against `need`, or a natural 6, gets a captured fighter away into Convalescence.

    Each other parameter modifies the roll, if it names a fact that holds or an item that the
    fighter carries. Escaping uses such an item up.
    """
    fighter, battle = scope.subject, scope.scene.battle
    if battle is None or not battle.opponents or fighter.status in GONE:
        return
    tools = {
        item.key: item for item in scope.roster.carried(fighter.id) if item.key in scope.params
    }
    bonus = sum(scope.number(key) for key in scope.params if key in tools or scope.holds((key,)))
    need = min(scope.number("need") - bonus, 6)
    outcomes = [(0, "Held"), (need, "Escapes")]
    throw = yield from roll("D6", "escape", f"Escape, {bonus:+}", fighter, outcomes=outcomes)
    if throw.total < need:
        fates.take_captive(scope, fighter, battle.opponents[0].captor, battle.opponents[0].name)
        return
    scope.say(f"{fighter.name} escapes")
    fates.lay_up(scope, fighter, "convalescence")
    for item in tools.values():
        destroy(scope.roster, item)
        scope.say(f"{fighter.name}'s {item.name} is used up")
    scope.scene.touch(fighter)


def rescue(scope: Scope) -> None:
    """A battle fought for a captive, from either side."""
    scene, battle = scope.scene, scope.scene.fight.battle
    if battle.stake_kind != "rescue":
        return
    for fighter in scene.fighters("captured") if "won" in scene.facts else ():
        if fighter.id == battle.stake:
            fates.come_home(scope, fighter)
            scene.facts_of[fighter.id].add("rescued")
    for prisoner in scene.work.campaign.file.find(Prisoner, "WHERE owner = ?", scope.roster.id):
        if "lost" in scene.facts and battle.stake in (prisoner.id, prisoner.fighter_id):
            scene.work.delete(prisoner)
            scope.say(f"{prisoner.name} has been rescued")


def news_of(scope: Scope, fighter: Fighter) -> Steps[None]:
    """A captor known only by name makes no claims, so the player says what it did."""
    news = {"held": "Still held", "back": "Back", "sold": "Sold", "dead": "Killed"}
    options = [Option(key, label) for key, label in news.items()]
    key = yield from ask(Pick("news", "In enemy hands", fighter, options=options, default="held"))
    if key == "back":
        most = max(scope.roster.credits, 0)
        ransom = yield from ask(Number("ransom", "Ransom", fighter, most=most))
        scope.gain(CREDITS, -ransom, f"ransom for {fighter.name}")
        fates.come_home(scope, fighter)
    elif key == "sold":
        fates.remove(scope, fighter, "sold", "nothing")
    elif key == "dead":
        yield from kill(scope, fighter, "nothing")
