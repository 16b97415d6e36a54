"""Road War's Cannibal Stew."""

from app.models.gang import Fighter, Mark
from app.rules.stats import figure
from app.services.post_battle import custody
from app.services.post_battle.facts import Body
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import (
    Number,
    Option,
    Pick,
    PickMany,
    Steps,
    Topic,
    ask,
    ask_all,
    random_one,
    roll,
    together,
)
from app.services.roster.recruits import give

_MUTATION = "mutation"


def _servings(scope: Scope, body: Body) -> Steps[int]:
    stats = scope.texts("servings")
    if body.stats:
        return sum(figure(body.stats[stat]) or 0 for stat in stats)
    return (yield from ask(Number("servings", " + ".join(stats), body, default=7, most=30)))


def _pot(scope: Scope) -> Steps[list[Body]]:
    scene = scope.scene
    bodies = {b.id: b for b in (*scene.bodies, *scene.enemy_bodies) if b.memorable}
    dead = list(bodies)
    prisoners = {each.id: each for each in (custody.disposable(scene) if scene.battle else ())}
    for key, captive in prisoners.items():
        bodies[key] = Body(key, f"{captive.name} (captive)", 0, captive.stats)
    if not bodies:
        return []
    options = [Option(key, body.name) for key, body in bodies.items()]
    question = PickMany(
        "pot", "Into the pot", options=options, default=dead, hint=scope.rule.reminder
    )
    keys = yield from ask(question)
    for key in keys:
        if key in prisoners:
            custody.part_with(scope, prisoners[key], "eaten")
    return [bodies[key] for key in keys]


def _mutate(scope: Scope, fighter: Fighter, serving: Topic) -> Steps[None]:
    rules, roster, need = scope.rules, scope.roster, scope.number("mutates-on")
    outcomes = [(1, "Nothing"), (need, "Mutates")]
    if (yield from roll("D6", "mutates", "Mutation", serving, outcomes=outcomes)).total < need:
        return
    beast = scope.scene.card(fighter).rank == "beast"
    prices = rules.lists[scope.text("beast-mutations" if beast else "mutations")].prices
    own = {item.key for item in roster.carried(fighter.id)}
    if kinds := [rules.items[key] for key in prices if key not in own]:
        kind = yield from random_one(kinds, "mutation", "Which", serving)
        give(roster, kind.id, fighter.id, value=prices[kind.id], granted_by=scope.rule.name)
        scope.say(f"{fighter.name} mutates: {kind.name} (value {prices[kind.id]:+})")


def cannibal_stew(scope: Scope) -> Steps[None]:
    """Each serving is one of `boosts` for the next battle, or a roll for a mutation."""
    scene, roster = scope.scene, scope.roster
    eaters = {fighter.id: fighter for fighter in scene.fighters("member")}
    bodies = (yield from _pot(scope)) if eaters else []
    total = sum((yield from together([_servings(scope, body) for body in bodies])))
    servings = [Topic(f"serving-{n}", f"Serving {n}") for n in range(1, total + 1)]
    boosts = scope.texts("boosts")
    who = [*(Option(key, fighter.name) for key, fighter in eaters.items()), Option("", "Nobody")]
    what = [
        *(Option(s, f"+1 {s}") for s in boosts),
        Option(_MUTATION, "Roll to mutate"),
    ]
    picks = yield from ask_all(
        [
            question
            for place, serving in enumerate(servings)
            for question in (
                Pick("eater", "For", serving, options=who, default=who[place % len(eaters)].key),
                Pick(
                    "boost",
                    "Effect",
                    serving,
                    options=what,
                    default=boosts[place // len(eaters) % len(boosts)],
                ),
            )
        ]
    )
    mutating: dict[str, list[Topic]] = {}
    for serving, key, boost in zip(servings, picks[::2], picks[1::2], strict=True):
        if not key:
            continue
        if scope.rules.flag(scope.text("feeds")):
            scene.facts_of[key].add("fed")
        if boost == _MUTATION:
            mutating.setdefault(key, []).append(serving)
        else:
            name = f"{scope.rule.name}: +1 {boost}"
            roster.add(Mark(fighter_id=key, kind="boost", name=name, stats={boost: 1}, lapses=True))
            scope.say(f"{eaters[key].name}: +1 {boost} for the next battle")

    def mutations(key: str) -> Steps[None]:
        for serving in mutating[key]:  # one at a time, so that none is rolled twice
            yield from _mutate(scope, eaters[key], serving)

    yield from together([mutations(key) for key in mutating])
    scene.touch(*(eaters[key] for key in picks[::2] if key))
