"""Making claims on other gangs. `answers.py` is the other end."""

from typing import Any

from app.models.gang import Gang
from app.models.settlement import PARTINGS, UNFOUGHT, BattleClaim, ClaimKind
from app.rules.perks import Bearer
from app.rules.ruleset import Rules
from app.services.post_battle.facts import DEAD, HUNTERS
from app.services.post_battle.fight import ANY_NUMBER
from app.services.post_battle.scene import Scene
from app.services.roster.cards import GangSheet

ENEMY_DIED = "enemy-died"


def claim_id(battle_id: str, kind: ClaimKind, target: str, subject: str = "") -> str:
    topic = "captive" if kind in PARTINGS else kind
    return "/".join(filter(None, (battle_id, topic, target, subject)))


def make_claim(
    scene: Scene, kind: ClaimKind, target: str, text: str, subject: str = "", **fields: Any
) -> None:
    work = scene.work
    if scene.battle:
        battle_id, topic = scene.battle.battle.id, subject
    else:
        battle_id = scene.dealings.last_battle
        topic = f"{subject}{UNFOUGHT}{work.seed[:8]}"
    work.put(
        BattleClaim(
            id=claim_id(battle_id, kind, target, topic),
            owner=scene.roster.id,
            battle_id=battle_id,
            target=target,
            kind=kind,
            text=text,
            subject=subject,
            **fields,
        )
    )


def hunters(rules: Rules, gang: Gang, sheet: GangSheet) -> list[list[str]]:
    """[section, id] of each rule of a gang's that is set off by an enemy's death."""
    keys = [("gangs", gang.type)]
    for card in sheet.members:
        if card.status != "captured":
            keys += [("fighters", card.type), *(("skills", each.key) for each in card.skills)]
    entries = ((section, key, rules.section(section).get(key)) for section, key in keys)
    return [
        [section, key]
        for section, key, entry in entries
        if isinstance(entry, Bearer) and ENEMY_DIED in entry.triggers
    ]


def report_deaths(scene: Scene) -> None:
    """Tell each opponent that profits by it who has died of this battle."""
    fight = scene.fight
    bodies = [body for body in scene.bodies if body.id in fight.dead | fight.dying]
    fight.settlement.counts[DEAD] = len(bodies)
    for opponent in fight.opponents if bodies else ():
        if not opponent.count(HUNTERS):
            fight.assume(opponent, HUNTERS, 0)
            continue
        fight.assume(opponent, HUNTERS, 1, ANY_NUMBER)
        for body in bodies:
            details = {"stats": dict(body.stats), "memorable": body.memorable}
            make_claim(
                scene,
                "death",
                opponent.gang_id,
                f"{body.name} of {scene.roster.gang.name} died, worth {body.value} credits",
                body.id,
                name=body.name,
                amount=body.value,
                details=details | {"of-wounds": body.id in fight.dying},
            )
