"""What a gang does with its captives."""

from app.models.gang import Fighter, Holding
from app.models.settlement import ClaimKind, Prisoner
from app.rules.tags import matches
from app.services.post_battle import fates
from app.services.post_battle.captives import takes_workers
from app.services.post_battle.demands import make_claim
from app.services.post_battle.effects import kill
from app.services.post_battle.facts import HeldCaptive
from app.services.post_battle.scene import Scene, Scope
from app.services.procedure.questions import (
    Number,
    Option,
    Pick,
    PickMany,
    Steps,
    Tick,
    ask,
    together,
)
from app.services.roster.roster import CREDITS
from app.services.roster.shop import up_to_five


def take_in(scene: Scene, captive: HeldCaptive) -> None:
    """A new captive, or one whose lot has changed."""
    known = [each.id for each in scene.captives]
    if captive.id in known:
        scene.captives[known.index(captive.id)] = captive
    else:
        scene.captives.append(captive)
    if captive.prisoner:
        scene.work.put(captive.prisoner)


def let_go(scene: Scene, key: str) -> None:
    """By the id of the fighter, or of a stranger's record."""
    records = [each.prisoner for each in scene.captives if each.prisoner]
    for prisoner in (*scene.dealings.prisoners, *records):
        if key in (prisoner.id, prisoner.fighter_id):
            scene.work.delete(prisoner)
    scene.captives = [each for each in scene.captives if each.id != key]


def _is_working(scene: Scene, captive: HeldCaptive) -> bool:
    """Not if its mine has been lost, looted or policed."""
    mines = [each for each in scene.roster.holdings if each.stake == captive.works]
    return any(takes_workers(scene.rules, mine) for mine in mines)


def disposable(scene: Scene) -> list[HeldCaptive]:
    return [each for each in scene.captives if each.passed and not _is_working(scene, each)]


def part_with(scope: Scope, captive: HeldCaptive, kind: ClaimKind, ransom: int = 0) -> None:
    scene = scope.scene
    let_go(scene, captive.id)
    terms = f" for a ransom of {ransom} credits" if ransom else ""
    text = f"{captive.name} was {kind} by {scope.roster.gang.name}{terms}"
    scope.say(text)
    if captive.fighter_id:
        fields = {"name": captive.name, "amount": ransom}
        make_claim(scene, kind, captive.gang_id, text, captive.fighter_id, **fields)


def hand_over(scope: Scope, stake: str, taker_id: str, taker_name: str) -> None:
    """Captives who work a territory go with it. A taker known only by name has no id."""
    scene = scope.scene
    for captive in [each for each in scene.captives if each.works == stake]:
        if taker_id and taker_id == captive.gang_id:
            part_with(scope, captive, "released")
            continue
        let_go(scene, captive.id)
        text = f"{captive.name} passes to {taker_name} with the territory"
        scope.say(text)
        if captive.fighter_id:
            captor = {"captor": taker_id or taker_name}
            make_claim(scene, "handed", captive.gang_id, text, captive.id, details=captor)
        if taker_id:
            details = {
                "fighter": captive.fighter_id,
                "gang": captive.gang_name,
                "stake": stake,
                "captive": captive.model_dump(exclude={"prisoner"}),
            }
            fields = {"name": captive.name, "amount": captive.value, "details": details}
            make_claim(scene, "worker", taker_id, text, captive.id, **fields)


def workers_at(scope: Scope, holding: Holding) -> int:
    """With those of a territory just won, whom its loser has yet to hand over."""
    scene = scope.scene
    if not takes_workers(scope.rules, holding):
        return 0
    working = {each.id for each in scene.captives if each.works == holding.stake}
    if scene.battle and scene.battle.battle.stake == holding.stake:
        own = {fighter.id for fighter in scope.roster.fighters}
        working |= set(scene.battle.facts.stake.workers) - own
    return len(working)


def _put_to_work(scope: Scope, captive: HeldCaptive, stake: str) -> None:
    prisoner = captive.prisoner or Prisoner(
        id=f"{scope.roster.id}/prisoner/{captive.fighter_id}",
        owner=scope.roster.id,
        fighter_id=captive.fighter_id,
        name=captive.name,
    )
    prisoner = prisoner.model_copy(update={"works": stake})
    take_in(scope.scene, captive.model_copy(update={"prisoner": prisoner, "passed": True}))
    scope.say(f"{captive.name} is put to work, and can no longer be sold")


def _must_sell(scope: Scope) -> bool:
    return "sold-by" in scope.params and scope.holds(scope.texts("sold-by"))


def _price(scope: Scope, captive: HeldCaptive) -> int:
    return up_to_five(captive.value * scope.number("percent") / 100)


def _sell(scope: Scope, captive: HeldCaptive) -> None:
    scope.gain(CREDITS, _price(scope, captive), f"{captive.name} sold")
    part_with(scope, captive, "sold")


def _decide(scope: Scope, captive: HeldCaptive) -> Steps[None]:
    is_working = _is_working(scope.scene, captive)
    if not (captive.passed or is_working or captive.under_way):
        hint = "Until its gang has had the chance of a rescue, a captive can only be let go."
        if (yield from ask(Tick("waived", "Rescue waived", captive, hint=hint))):
            captive = captive.model_copy(update={"passed": True})
            take_in(scope.scene, captive)
    is_disposable = captive.passed and not is_working
    if is_disposable and _must_sell(scope):
        _sell(scope, captive)
        return
    options = [Option("keep", "Keep"), Option("release", "Release or ransom")]
    for holding in scope.roster.holdings if is_disposable else ():
        if takes_workers(scope.rules, holding):
            kind = scope.rules.territories[holding.key]
            options.append(Option(holding.stake, f"Put to work: {kind.name}", kind.reminder))
    key = yield from ask(Pick("captive", "Captive", captive, options=options, default="keep"))
    if key == "release":
        hint = "As both sides have agreed. Whatever they cannot pay, they owe."
        ransom = yield from ask(Number("ransom", "Ransom", captive, hint=hint))
        scope.gain(CREDITS, ransom, f"ransom for {captive.name}")
        part_with(scope, captive, "released", ransom)
    elif key != "keep":
        _put_to_work(scope, captive, key)


def _news_of(scope: Scope, fighter: Fighter) -> Steps[None]:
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


def decide_captives(scope: Scope) -> Steps[None]:
    """A gang that matches `sold-by` has no choice once a rescue is past: it sells for `percent`."""
    scene = scope.scene
    opponents = scene.battle.opponents if scene.battle else []
    in_file = {*scene.dealings.gang_names, *(each.gang_id for each in opponents if each.gang_id)}
    lost = [fighter for fighter in scene.fighters("captured") if fighter.captor not in in_file]
    yield from together(
        [*(_decide(scope, c) for c in scene.captives), *(_news_of(scope, f) for f in lost)]
    )
    if disposable(scene):
        scene.facts.add("has-captives")


def kill_captives(scope: Scope) -> Steps[None]:
    if captives := disposable(scope.scene):
        options = [Option(each.id, each.name) for each in captives]
        keys = yield from ask(PickMany("kill-captives", "Kill", options=options))
        for captive in [each for each in captives if each.id in keys]:
            part_with(scope, captive, "killed")


def sell_captives(scope: Scope) -> Steps[None]:
    """Each fetches `percent` of its value.

    With `of`, only those whose gang matches it, or is not in the file.
    """
    of = scope.texts("of") if "of" in scope.params else ()
    found = {
        each.id: each
        for each in disposable(scope.scene)
        if not each.gang_id or matches(of, set(each.gang_tags))
    }
    if not found:
        scope.say("Nobody will pay for the gang's captives")
        return
    options = [Option(key, f"{c.name}: {_price(scope, c)} credits") for key, c in found.items()]
    question = PickMany("sell-captives", "Sell", options=options, default=list(found))
    for key in (yield from ask(question)):
        _sell(scope, found[key])
