"""What a gang does with its captives."""

from dataclasses import replace

from app.models.gang import Gang, Holding
from app.models.settlement import ClaimKind, Prisoner
from app.rules.tags import matches
from app.services.post_battle.captives import Captive, captives, outsider
from app.services.post_battle.demands import make_claim, means_of
from app.services.post_battle.rescues import news_of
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

_LABOUR = "captive-labour"  # the tag of a territory where captives can be put to work


def held(scene: Scene) -> list[Captive]:
    """The gang's captives as they stand at this point of the sequence."""
    if scene.captives is None:
        campaign, gang = scene.work.campaign, scene.roster.gang
        battle = scene.battle.battle if scene.battle else None
        rescued = battle and battle.stake_kind == "rescue" and "lost" in scene.facts
        lost = battle.stake if battle and rescued else None
        scene.captives = [
            each if each.fighter_id else replace(each, passed=True)
            for each in captives(campaign, gang.id, battle.id if battle else "")
            if each.id != lost
        ]
        for row in [row for row in scene.work.puts.values() if isinstance(row, Prisoner)]:
            if known := next((c for c in scene.captives if c.id == row.fighter_id), None):
                _update(scene, replace(known, prisoner=row))
            elif not row.fighter_id:
                scene.captives.append(outsider(campaign, row, gang.name, gang.battles))
        stakes = {holding.stake for holding in scene.roster.holdings}
        for each in scene.captives:
            if each.prisoner and each.works not in stakes:
                each.prisoner.works = ""  # the mine has been lost
    return scene.captives


def disposable(scene: Scene) -> list[Captive]:
    return [each for each in held(scene) if each.passed and not each.works]


def _let_go(scene: Scene, captive: Captive) -> None:
    scene.captives = [each for each in held(scene) if each.id != captive.id]
    if captive.prisoner:
        scene.work.puts.pop(captive.prisoner.id, None)
        scene.work.delete(captive.prisoner)


def part_with(scope: Scope, captive: Captive, kind: ClaimKind, ransom: int = 0) -> None:
    scene = scope.scene
    _let_go(scene, captive)
    terms = f" for a ransom of {ransom} credits" if ransom else ""
    text = f"{captive.name} was {kind} by {scope.roster.gang.name}{terms}"
    scope.say(text)
    if captive.fighter_id:
        fields = {"name": captive.name, "amount": ransom}
        make_claim(scene, kind, captive.gang_id, text, captive.fighter_id, **fields)


def hand_over(scope: Scope, stake: str, captor: str) -> None:
    """Captives who work a territory go with it to `captor`: a gang's id, or a stranger's name."""
    scene = scope.scene
    winner = scene.work.campaign.file.get(Gang, captor)
    for captive in [each for each in held(scene) if each.works == stake]:
        if captor == captive.gang_id:
            part_with(scope, captive, "released")
            continue
        _let_go(scene, captive)
        text = f"{captive.name} passes to {winner.name if winner else captor} with the territory"
        scope.say(text)
        if captive.fighter_id:
            details = {"captor": captor}
            make_claim(scene, "handed", captive.gang_id, text, captive.id, details=details)
        if winner:
            details = {"fighter": captive.fighter_id, "gang": captive.gang_name, "stake": stake}
            fields = {"name": captive.name, "amount": captive.value, "details": details}
            make_claim(scene, "worker", winner.id, text, captive.id, **fields)


def workers_at(scope: Scope, holding: Holding) -> int:
    """With those of a territory just won, whom its loser has yet to hand over."""
    scene = scope.scene
    if _LABOUR not in scope.rules.territories[holding.key].tags:
        return 0
    own = {fighter.id for fighter in scope.roster.fighters}
    clause = "WHERE works = ? AND owner != ?"
    theirs = scene.work.campaign.file.find(Prisoner, clause, holding.stake, scope.roster.id)
    coming = {each.fighter_id or each.id for each in theirs} - own
    return len(coming | {each.id for each in held(scene) if each.works == holding.stake})


def _update(scene: Scene, captive: Captive) -> None:
    scene.captives = [captive if each.id == captive.id else each for each in held(scene)]


def _put_to_work(scope: Scope, captive: Captive, stake: str) -> None:
    prisoner = captive.prisoner or Prisoner(
        id=f"{scope.roster.id}/prisoner/{captive.fighter_id}",
        owner=scope.roster.id,
        fighter_id=captive.fighter_id,
        name=captive.name,
    )
    prisoner.works = stake
    scope.scene.work.put(prisoner)
    _update(scope.scene, replace(captive, prisoner=prisoner))
    scope.say(f"{captive.name} is put to work, and can no longer be sold")


def _must_sell(scope: Scope) -> bool:
    return "sold-by" in scope.params and scope.holds(scope.texts("sold-by"))


def _price(scope: Scope, captive: Captive) -> int:
    return up_to_five(captive.value * scope.number("percent") / 100)


def _sell(scope: Scope, captive: Captive) -> None:
    scope.gain(CREDITS, _price(scope, captive), f"{captive.name} sold")
    part_with(scope, captive, "sold")


def _ransom(scope: Scope, captive: Captive) -> Steps[int]:
    """No more than the payer has, if its books are kept here."""
    scene, payer = scope.scene, captive.gang_id
    if not (payer and scene.work.campaign.may_edit(payer)):
        hint = "As both sides agree, and no more than they have."
        hint += " Whatever they turn out not to have goes back." * bool(payer)
        return (yield from ask(Number("ransom", "Ransom", captive, hint=hint)))
    most = means_of(scene, payer)
    hint = f"As both sides agree. {captive.gang_name} can pay {most} credits."
    agreed = yield from ask(Number("ransom", "Ransom", captive, most=most, hint=hint))
    # Its other captives' ransoms were asked for at the same time.
    if (left := means_of(scene, payer)) < agreed:
        scope.say(f"{captive.gang_name} has only {left} credits left for {captive.name}")
    return min(agreed, left)


def _decide(scope: Scope, captive: Captive) -> Steps[None]:
    if not (captive.passed or captive.works or captive.under_way):
        hint = "Until its gang has had the chance of a rescue, a captive can only be let go."
        if (yield from ask(Tick("waived", "Rescue waived", captive, hint=hint))):
            captive = replace(captive, passed=True)
            _update(scope.scene, captive)
    if captive.passed and not captive.works and _must_sell(scope):
        _sell(scope, captive)
        return
    options = [Option("keep", "Keep"), Option("release", "Release or ransom")]
    for holding in scope.roster.holdings if captive.passed and not captive.works else ():
        kind = scope.rules.territories[holding.key]
        if _LABOUR in kind.tags and not holding.policed:
            options.append(Option(holding.stake, f"Put to work: {kind.name}", kind.reminder))
    key = yield from ask(Pick("captive", "Captive", captive, options=options, default="keep"))
    if key == "release":
        ransom = yield from _ransom(scope, captive)
        scope.gain(CREDITS, ransom, f"ransom for {captive.name}")
        part_with(scope, captive, "released", ransom)
    elif key != "keep":
        _put_to_work(scope, captive, key)


def decide_captives(scope: Scope) -> Steps[None]:
    """A gang that matches `sold-by` has no choice once a rescue is past: it sells for `percent`."""
    scene, file = scope.scene, scope.scene.work.campaign.file
    lost = [f for f in scene.fighters("captured") if not file.row(Gang, f.captor)]
    yield from together(
        [*(_decide(scope, c) for c in held(scene)), *(news_of(scope, f) for f in lost)]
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
    of, sheet = scope.texts("of") if "of" in scope.params else (), scope.scene.work.campaign.sheet
    found = {
        each.id: each
        for each in disposable(scope.scene)
        if not each.gang_id or matches(of, sheet(each.gang_id).tags)
    }
    if not found:
        scope.say("Nobody will pay for the gang's captives")
        return
    options = [Option(key, f"{c.name}: {_price(scope, c)} credits") for key, c in found.items()]
    question = PickMany("sell-captives", "Sell", options=options, default=list(found))
    for key in (yield from ask(question)):
        _sell(scope, found[key])
