"""The Dark Ritual, injuries that turn into mutations, and the Chaos Spawn that both can make."""

from app.models.gang import GONE, Fighter, Mark
from app.rules import effects as fx
from app.rules.dice import parse_dice
from app.services.post_battle import custody, fates
from app.services.post_battle.effects import apply
from app.services.post_battle.hunger import lowest_when_fed
from app.services.post_battle.odds import chance_of, percent
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import (
    Number,
    Option,
    Pick,
    Steps,
    ask,
    random_one,
    roll,
    together,
)
from app.services.roster.recruits import enlist
from app.services.roster.roster import REPUTATION, XP

WARPED = "warped"  # the tag of the mutations that injuries become


def _become_spawn(scope: Scope, fighter: Fighter) -> Steps[None]:
    """A D6 for each characteristic in which the profiles of `spawn` differ."""
    rules, kind = scope.rules, scope.rules.fighters[scope.text("spawn")]
    profiles = [rules.profile("fighter", text) for text in kind.profiles]
    low, usual, high = profiles[0], profiles[len(profiles) // 2], profiles[-1]
    keys = [key for key in usual if low[key] != high[key]]
    throws = yield from together([roll("D6", f"spawn-{k}", f"Spawn's {k}", fighter) for k in keys])
    rolled = {
        key: {1: low, 6: high}.get(throw.total, usual)[key]
        for key, throw in zip(keys, throws, strict=True)
    }
    fates.remove(scope, fighter, "left", "nothing")
    spawn = enlist(scope.roster, kind, f"{fighter.name[:180]} the Spawn", value=kind.price)
    spawn.own_profile = " ".join({**usual, **rolled}.values())
    scope.say(f"{fighter.name} becomes a {kind.name}")


def warp(scope: Scope) -> Steps[None]:
    """On `need`, the injury is `mutation` instead. As many as the Toughness make a `spawn`."""
    rules, roster, fighter = scope.rules, scope.roster, scope.subject
    if fighter.status in GONE:
        return
    kinds = [key for key, kind in rules.injuries.items() if WARPED in kind.tags]
    own = [mark.key for mark in roster.marks_of(fighter) if mark.key in kinds]
    need, key = scope.number("need"), scope.text("mutation")
    if rules.flag(scope.text("stacks")):
        hint = "1 if a Chaos or Corpse Grinder gang did it, and 1 if a daemon had a part in it."
        need -= bool(own) + (yield from ask(Number("taint", "Taint", fighter, most=2, hint=hint)))
    outcomes = [(0, "An injury"), (need, "A mutation")]
    throw = yield from roll("D6", "mutates", "Mutation", fighter, outcomes=outcomes)
    options = [Option(k, rules.injuries[k].name) for k in kinds if k not in own]
    if throw.total < need or not options:
        return
    if key in own:
        question = Pick("mutation", "Instead", fighter, options=options, default=options[0].key)
        key = yield from ask(question)
    scope.averted.append(scope.rule.name)
    scope.say(f"{fighter.name} mutates instead: {rules.injuries[key].name}")
    yield from apply(scope, (fx.Injure(do="injury", injury=key),))
    if fighter.status not in GONE and len(own) + 1 >= lowest_when_fed(roster, [fighter], ("T",))[0]:
        yield from _become_spawn(scope, fighter)


def _favour(scope: Scope, leader: Fighter, god: str) -> Steps[None]:
    rules, roster, favour = scope.rules, scope.roster, scope.rules.injuries[f"favour-{god}"]
    roster.gang.choices = roster.gang.choices | {scope.text("choice"): [god]}
    for fighter in (leader, *scope.scene.fighters(scope.text("spawn"))):
        roster.add(
            Mark(fighter_id=fighter.id, kind="boost", key=favour.id, name=favour.name, lapses=True)
        )
        scope.scene.touch(fighter)
    scope.say(f"{favour.name}, for the next battle. {favour.reminder}")
    known = scope.scene.card(leader).tags
    powers = [rules.skills[k] for k in rules.skill_sets[scope.text("powers")].skills]
    if "lends-power" in favour.tags and (powers := [p for p in powers if p.id not in known]):
        power = yield from random_one(powers, "power", "Wyrd power", leader)
        roster.add(
            Mark(fighter_id=leader.id, kind="skill", key=power.id, name=power.name, lapses=True)
        )
        scope.scene.touch(leader)
        scope.say(f"{leader.name} has {power.name} for the next battle")


def _offering(scope: Scope, leader: Fighter) -> Steps[tuple[Fighter | None, bool]]:
    """The focus, if there is one, and whether a captive was sacrificed."""
    scene = scope.scene
    captives = {each.id: each for each in custody.disposable(scene)}
    flock = scene.fighters("member+ganger+!critical", "member+champion+!critical")
    options = [Option("", "Nothing"), *[Option("focus", "A random fighter as focus")] * bool(flock)]
    options += [Option(key, f"Sacrifice {each.name}") for key, each in captives.items()]
    key = yield from ask(Pick("offering", "Offering", leader, options=options, default=""))
    if key in captives:
        custody.part_with(scope, captives[key], "sacrificed")
    focus = (yield from random_one(flock, "focus", "Focus", leader)) if key == "focus" else None
    return focus, key in captives


def dark_ritual(scope: Scope) -> Steps[None]:
    """2D6 against `need`. The gods are the options of `choice`, which the first success makes."""
    scene, roster, leader = scope.scene, scope.roster, scope.party[0]
    choice = scope.rules.choices[scope.text("choice")]
    gods = [Option(k, choice.options[k].name) for k in roster.gang.choices.get(choice.id, ())]
    gods = gods or [Option(key, option.name) for key, option in choice.options.items()]
    god = yield from ask(Pick("god", "God", leader, options=gods, default=gods[0].key))
    focus, sacrificed = yield from _offering(scope, leader)
    favoured = any(f"favour-{god}" in card.tags for card in scene.before.members)
    fame = roster.balance(REPUTATION) - scene.before.reputation
    bonus = scope.number("favoured") * favoured + scope.number("sacrifice") * sacrificed
    bonus += ("won" in scene.facts) - ("lost" in scene.facts) + (fame > 0) - (fame < 0)
    need, disaster = scope.number("need") - bonus, scope.number("disaster")
    chance = percent(chance_of(parse_dice("2D6"), max(need, disaster + 1)))
    throw = yield from roll(
        "2D6", "ritual", f"Ritual, {bonus:+}", leader, hint=f"Wins the god's favour: {chance}."
    )
    if min(throw.total, throw.total + bonus) <= disaster:
        scope.say("The ritual goes badly wrong")
        if focus:
            yield from _become_spawn(scope, focus)
    elif throw.total < need:
        scope.say(f"The ritual is not answered ({throw.total} {bonus:+})")
    else:
        yield from _favour(scope, leader, god)
        if focus:
            reward = fx.Gain(do="gain", account=XP, amount=scope.text("xp"))
            yield from apply(scope.but(fighter=focus), (reward,))


def restrain(scope: Scope) -> Steps[None]:
    """Up to `most` who match `who` roll a D6 each. The fighter leaves unless one gets `need`."""
    spawn, need = scope.subject, scope.number("need")
    if hands := min(len(scope.scene.fighters(*scope.texts("who"))), scope.number("most")):
        hint = f"One die for each who tries. Any {need} or more holds it."
        throw = yield from roll(
            f"{hands}D6", "restrain", "Restraint", spawn, hint=hint, needs_faces=True
        )
        if max(throw.each) >= need:
            scope.say(f"{spawn.name} is restrained")
            return
    fates.remove(scope, spawn, "left", "nothing")
