"""Carrying out the effects of `rules/effects.py`."""

from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from app.errors import Refusal
from app.models.gang import GONE, Fighter, Holding
from app.rules import effects as fx
from app.rules.dice import parse_dice
from app.rules.gear import tag_of
from app.rules.limits import TABLE_DEPTH
from app.rules.stats import figure
from app.rules.tables import Row, Table
from app.rules.tags import alternatives
from app.services.post_battle import fates, gifts
from app.services.post_battle.odds import ROLL_FACTS, outlook_words, repeated, roll_facts
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import (
    Option,
    Pick,
    PickMany,
    Roll,
    Steps,
    Throw,
    ask,
    random_one,
    roll,
    together,
)
from app.services.roster.fighter_card import fighter_type
from app.services.roster.fighters import Salvage
from app.services.roster.roster import XP, account_name
from app.services.roster.shop import up_to_five


def _is_plain_gain(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.Gain) and not effect.then and effect.on in ("subject", "each")


def apply(scope: Scope, effects: fx.Effects) -> Steps[None]:
    """In order. Gains in a row depend on nothing, so their dice are asked for at once."""
    for plain, group in groupby(effects, _is_plain_gain):
        if plain:
            gains: list[tuple[Scope, fx.Gain]] = []
            for effect in group:
                assert isinstance(effect, fx.Gain)
                gains += [(each, effect) for each in (yield from _targets(scope, effect))]
            throws = yield from together([_throw(each, gain) for each, gain in gains])
            for (each, gain), throw in zip(gains, throws, strict=True):
                _pay(each, gain, throw)
        else:
            for effect in group:
                targets = yield from _targets(scope, effect)
                if len(targets) == 1:
                    yield from _happen(targets[0], effect)  # may start a page of its own
                else:
                    yield from together([_happen(each, effect) for each in targets])


def call(scope: Scope, function: str, params: fx.Params) -> Steps[None]:
    yield from scope.scene.functions[function](scope.but(params=params)) or ()


def _purpose(scope: Scope, effect: fx.Effect, what: str) -> str:
    return f"{scope.rule.id}:{tag_of(effect.label) or what}"


def _stat(scope: Scope, fighter: Fighter, key: str) -> int:
    return figure(scope.scene.card(fighter).stat(key)) or 0


def _targets(scope: Scope, effect: fx.Effect) -> Steps[list[Scope]]:
    if not scope.holds(effect.when) or (effect.once and id(effect) in scope.scene.done):
        return []
    scope.scene.done.add(id(effect))
    if effect.on == "subject":
        return [scope]
    each = (scope.but(fighter=fighter) for fighter in scope.roster.members())
    found = [one for one in each if one.holds(effect.who)]
    if effect.on == "each" or not found:
        return found
    if effect.on == "random":
        fighters = [one.subject for one in found]
        purpose = f"{scope.rule.id}:who"
        fighter = yield from random_one(fighters, purpose, "Which fighter", scope.about)
        return [scope.but(fighter=fighter)]
    return (yield from _chosen(scope, effect, found))


def _chosen(scope: Scope, effect: fx.Effect, found: list[Scope]) -> Steps[list[Scope]]:
    purpose, hints = f"{scope.rule.id}:who", dict[str, str]()
    if isinstance(effect, fx.Check) and (stat := effect.stat):
        found.sort(key=lambda one: _stat(scope, one.subject, stat), reverse=effect.under)
        for one in found:
            need = {stat: _stat(scope, one.subject, stat)}
            hints[one.subject.id] = outlook_words(scope.rules, (effect,), scope.scene.facts, **need)
    options = [Option(s.subject.id, s.subject.name, hints.get(s.subject.id, "")) for s in found]
    first = [option.key for option in options[: effect.up_to]]
    if effect.up_to == 1:
        single = Pick(
            purpose, "Who", scope.about, options=options, default=first[0], hint=options[0].hint
        )
        keys = [(yield from ask(single))]
    else:
        many = PickMany(
            purpose, "Who", scope.about, options=options, default=first, most=effect.up_to
        )
        keys = yield from ask(many)
    return [each for each in found if each.subject.id in keys]


def _is_fighters(scope: Scope, account: str) -> bool:
    return account == XP or scope.rules.resources[account].scope == "fighter"


def _names_a_face(match: tuple[str, ...]) -> bool:
    named = {fact for needed, barred in alternatives(match) for fact in needed | barred}
    return not named.isdisjoint(ROLL_FACTS - {"passed"})


def _go_by_faces(effects: fx.Effects) -> bool:
    """Whether any of these, which follow a roll, cares for more than its total."""
    for effect in effects:
        branches = effect.options if isinstance(effect, fx.Choose) else ()
        matches = [effect.when, effect.who, *(branch.when for branch in branches)]
        if any(map(_names_a_face, matches)) or any(_go_by_faces(b.effects) for b in branches):
            return True
        if isinstance(effect, fx.Send) and _go_by_faces(effect.then):
            return True
    return False


def _throw(scope: Scope, gain: fx.Gain) -> Steps[Throw | None]:
    """None if there is nothing to gain."""
    if _is_fighters(scope, gain.account):
        fighter = scope.subject
        earns = gain.account != XP or fighter_type(scope.rules, fighter).advances
        if fighter.status in GONE or not earns:
            return None
    elif "side-battle" in scope.scene.facts and not (scope.fighter and scope.holds(("dead",))):
        return None  # a side battle earns nothing, but what a death brings is no reward
    dice = repeated(parse_dice(gain.amount), gain.times(scope.count(gain.per or "")))
    if not dice.count:
        return Throw((), dice.total(()))
    account = account_name(scope.rules, gain.account)
    label = f"{gain.label}: {account}" if gain.label else account[0].upper() + account[1:]
    purpose = _purpose(scope, gain, gain.account)
    needs_faces = _names_a_face(gain.halved or ()) or _go_by_faces(gain.then)
    hint = scope.rule.reminder
    question = Roll(purpose, label, scope.about, dice=dice, hint=hint, needs_faces=needs_faces)
    return (yield from ask(question))


def _after(scope: Scope, throw: Throw, *more: str) -> Scope:
    facts = (scope.facts - ROLL_FACTS) | roll_facts(throw.faces) | set(more)
    return scope.but(facts=facts, counts={**scope.counts, "roll": throw.total})


def _pay(scope: Scope, gain: fx.Gain, throw: Throw | None) -> None:
    if throw is None:
        return
    amount, reason = throw.total, gain.label or scope.cause or scope.rule.name
    if gain.percent_of:
        amount = up_to_five(scope.count(gain.percent_of) * amount / 100)
    if gain.halved is not None and _after(scope, throw).holds(gain.halved):
        amount, reason = amount // 2, f"{reason}, halved"
    if cap := scope.rules.number(gain.cap or ""):
        amount = min(amount, cap)
    fighter = scope.subject if _is_fighters(scope, gain.account) else None
    if scope.fighter and not fighter:
        reason = f"{reason}, {scope.fighter.name}"
    scope.gain(gain.account, amount, reason, fighter)


def _check(scope: Scope, check: fx.Check) -> Steps[None]:
    need = _stat(scope, scope.subject, check.stat) if check.stat else check.need
    outcomes: list[tuple[int, str]] = []
    if need is not None:
        lowest = parse_dice(check.dice).totals()[0]
        split = need + 1 if check.under else need
        words = ("Passed", "Failed") if check.under else ("Failed", "Passed")
        outcomes = [(lowest, words[0])] * (lowest < split) + [(split, words[1])]
    throw = yield from roll(
        check.dice,
        _purpose(scope, check, "roll"),
        check.label or scope.rule.name,
        scope.about,
        hint=scope.rule.reminder,
        outcomes=outcomes,
        needs_faces=_go_by_faces(check.then),
    )
    passed = need is not None and (throw.total <= need if check.under else throw.total >= need)
    yield from apply(_after(scope, throw, *["passed"] * passed), check.then)


def roll_on(
    scope: Scope, table: Table, dice: str = "", reroll: tuple[str, ...] = (), modifier: int = 0
) -> Steps[Row]:
    """One roll on a table, with all that its result does."""
    notation, purpose = dice or table.dice, f"{table.id}:{dice}" if dice else table.id
    faces = parse_dice(notation)
    span = [total + modifier for total in faces.totals()] if dice or modifier else None
    outcomes = [
        (row.roll[0] - modifier, row.name)
        for row in table.rows
        if span is None or (row.roll[0] <= span[-1] and row.roll[1] >= span[0])
    ]
    for _ in range(TABLE_DEPTH):
        throw = yield from roll(
            notation, purpose, table.name, scope.about, hint=table.reminder, outcomes=outcomes
        )
        row = table.row(throw.total + modifier)
        if row.name not in reroll:
            break
    else:
        raise Refusal(f"{table.name} gave a result to roll again {TABLE_DEPTH} times running.")
    scope.results.append(row)
    inner = scope.deeper(rule=table, cause=row.name, averted=[])
    whose = f"{scope.about.name}: " if scope.about else ""
    inner.say(f"{whose}{row.name}")
    if scope.fighter:
        yield from fire_for(inner, scope.fighter, f"before-{tag_of(row.name)}")
    if not inner.averted:
        yield from apply(inner, row.effects)
    return row


def kill(
    scope: Scope, fighter: Fighter, salvage: Salvage, *, memorable: bool = False
) -> Steps[None]:
    if fighter.status in GONE:
        return
    card = scope.scene.card(fighter)
    scope.scene.bodies.append(fates.body_of(card, memorable=memorable))
    earned = sum(mark.origin == "earned" for mark in scope.roster.marks_of(fighter))
    counts = {"value": card.value.amount, "advancements": earned}
    fates.remove(scope, fighter, "dead", "nothing" if "gear-dies" in scope.scene.facts else salvage)
    yield from fire_for(scope.deeper(counts=counts), fighter, "died")


def _set_status(scope: Scope, effect: fx.SetStatus) -> Steps[None]:
    fighter, scene = scope.subject, scope.scene
    held = scope.holds(("held-field", "!taken-out"))
    salvage = effect.salvage
    if salvage == "field":
        salvage = "all-but-armour" if held else "nothing"
    if fighter.status in GONE:
        return
    if effect.status == "dead":
        yield from kill(scope, fighter, salvage, memorable=effect.memorable)
    elif effect.status == "left":
        fates.remove(scope, fighter, "left", salvage)
    elif effect.status == "active":
        fates.recover(scope, fighter)
    elif effect.status == "captured" and scene.battle and scene.battle.opponents:
        yield from fates.fall_captive(scope, fighter)
    else:
        purpose = _purpose(scope, effect, "battles")
        battles = yield from roll(effect.battles, purpose, "Battles missed", fighter)
        fates.lay_up(scope, fighter, effect.status, 0 if effect.battles == "1" else battles.total)


def _injure(scope: Scope, effect: fx.Injure) -> Steps[None]:
    fighter = scope.subject
    if fates.injure(scope, fighter, effect.injury):
        yield from fire_for(scope, fighter, "walked-out")
    elif fighter.status not in GONE and scope.scene.card(fighter).is_starved:
        scope.say(f"{fighter.name} is too weak with hunger to survive it")
        yield from kill(scope, fighter, "all")


def acquire(scope: Scope, holding: Holding) -> Steps[None]:
    """Take a territory in hand, as the gang's own rules say."""
    kind = scope.rules.territories[holding.key]
    scope.roster.add(holding)
    scope.say(f"The gang takes {kind.name}")
    there = scope.at(holding).deeper(counts={"loot-value": kind.loot})
    yield from fire_gang(there, "took-territory")
    if not holding.policed:
        there = there.at(holding)
        yield from apply(there, scope.rules.territories[holding.key].triggers.get("gained", ()))


def discover(scope: Scope, table: str, stake: str) -> Steps[None]:
    """A territory whose type is not yet known."""
    holding = Holding(key="", stake=stake)
    yield from roll_on(scope.but(holding=holding, fighter=None), scope.rules.tables[table])
    if holding.key:
        yield from acquire(scope, holding)


def _change_territory(scope: Scope, effect: fx.ChangeTerritory) -> Steps[None]:
    holding, names = scope.holding, scope.rules.territories
    if effect.new:
        yield from discover(scope, effect.new, scope.roster.next_id("stake", scope.rule.id))
    elif holding and effect.policed:
        holding.policed = True
        scope.say(f"{names[holding.key].name} is policed, and gives no income or boon")
    elif holding and effect.becomes and holding.key != effect.becomes:
        if holding.key:
            scope.say(f"{names[holding.key].name} turns to {names[effect.becomes].name}")
        holding.key, holding.choice = effect.becomes, ""


def _choose(scope: Scope, choice: fx.Choose) -> Steps[None]:
    branches = {tag_of(each.name): each for each in choice.options if scope.holds(each.when)}
    if not branches:
        return
    key = next(iter(branches))
    if len(branches) > 1:
        options = [
            Option(key, each.name, outlook_words(scope.rules, each.effects, scope.scene.facts))
            for key, each in branches.items()
        ]
        purpose, label = f"{scope.rule.id}:choice", choice.label or "Choice"
        key = yield from ask(Pick(purpose, label, scope.about, options=options, default=key))
    if not branches[key].effects:
        scope.results.append(Row(roll=(0, 0), name=branches[key].name))  # it is the result itself
    yield from apply(scope, branches[key].effects)


def _send(scope: Scope, send: fx.Send) -> Steps[None]:
    able = scope.scene.fighters(*send.who)
    if not able:
        scope.say(f"Nobody can be sent to {scope.rule.name}")
        return

    def odds(party: int) -> str:
        return outlook_words(scope.rules, send.then, scope.scene.facts, party)

    question = PickMany(
        _purpose(scope, send, "party"),
        send.label or "Send",
        scope.about,
        options=[Option(fighter.id, fighter.name) for fighter in able],
        default=[fighter.id for fighter in able],
        hint=f"All {len(able)}: {odds(len(able))}. " * (len(able) > 1) + f"One: {odds(1)}.",
    )
    keys = yield from ask(question)
    if party := tuple(fighter for fighter in able if fighter.id in keys):
        for fighter in party:
            scope.scene.facts_of[fighter.id].add("busy")
        yield from apply(scope.but(party=party), send.then)


def _note(scope: Scope, note: fx.Note) -> None:
    fighter = None if note.to_gang else scope.fighter
    (scope.scene.facts_of[fighter.id] if fighter else scope.scene.facts).update(note.grants)
    if fighter and note.lasting:
        fighter.tags = [*fighter.tags, *note.grants]
    if note.text:
        scope.say(f"{fighter.name}: {note.text}" if fighter else note.text)


def _happen(scope: Scope, effect: fx.Effect) -> Steps[None]:
    match effect:
        case fx.Gain():
            throw = yield from _throw(scope, effect)
            _pay(scope, effect, throw)
            if throw:
                yield from apply(_after(scope, throw), effect.then)
        case fx.Check():
            yield from _check(scope, effect)
        case fx.RollTable():
            table = scope.rules.tables[effect.table]
            times = yield from roll(effect.times, f"{table.id}:times", "Rolls", scope.about)
            for _ in range(times.total * (scope.count(effect.per) if effect.per else 1)):
                yield from roll_on(scope, table, effect.dice or "", effect.reroll)
        case fx.SetStatus():
            yield from _set_status(scope, effect)
        case fx.Injure():
            yield from _injure(scope, effect)
        case fx.Recruit():
            if kind := gifts.recruit_type(scope, effect):
                yield from gifts.recruit(scope, effect, kind)
            else:
                yield from apply(scope, effect.otherwise)
        case fx.GiveItem():
            yield from gifts.give_item(scope, effect)
        case fx.ChangeTerritory():
            yield from _change_territory(scope, effect)
        case fx.Choose():
            yield from _choose(scope, effect)
        case fx.Send():
            yield from _send(scope, effect)
        case fx.Note():
            _note(scope, effect)
        case fx.Avert():
            scope.averted.append(scope.rule.name)
            scope.say(f"{scope.subject.name}: {effect.label or 'the result is ignored'}")
        case fx.Fire():
            yield from fire(scope, effect.moment)
        case fx.Special():
            yield from call(scope, effect.function, effect.params)
        case _:
            assert_never(effect)


def fire_gang(scope: Scope, moment: str) -> Steps[None]:
    """The triggers of the gang's type and choices."""
    for bearer in scope.scene.gang_bearers():
        if moment in bearer.triggers:
            yield from apply(scope.but(rule=bearer, cause=""), bearer.triggers[moment])


def fire_for(scope: Scope, fighter: Fighter, moment: str) -> Steps[None]:
    """The triggers of one fighter, and the gang's as they bear on that fighter."""
    scope = scope.but(fighter=fighter)
    yield from fire_gang(scope, moment)
    for bearer in scope.scene.bearers(fighter):
        if moment in bearer.triggers:
            yield from apply(scope.but(rule=bearer, cause=""), bearer.triggers[moment])


def triggered(scope: Scope, moment: str) -> Iterator[tuple[Scope, fx.Effects]]:
    """Every trigger that the gang, its territories and its fighters have for this moment."""
    scene = scope.scene
    for bearer in scene.gang_bearers():
        if moment in bearer.triggers:
            yield scope.but(rule=bearer), bearer.triggers[moment]
    for holding in scope.roster.holdings:
        triggers = scope.rules.territories[holding.key].triggers
        if moment in triggers and not holding.policed:
            yield scope.at(holding), triggers[moment]
    for fighter in scope.roster.members():
        for bearer in scene.bearers(fighter):
            if moment in bearer.triggers:
                yield scope.but(rule=bearer, fighter=fighter), bearer.triggers[moment]


def fire(scope: Scope, moment: str) -> Steps[None]:
    found = triggered(scope.deeper(cause=""), moment)
    yield from together([apply(each, effects) for each, effects in found])
