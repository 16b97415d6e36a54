"""Making claims on other gangs. `answers.py` is the other end."""

from typing import Any

from app.models.gang import Gang
from app.models.settlement import PARTINGS, TOLD, UNFOUGHT, BattleClaim, ClaimAnswer, ClaimKind
from app.rules.perks import Bearer
from app.rules.ruleset import Rules
from app.services.books import Campaign
from app.services.post_battle.pending import open_claims
from app.services.post_battle.scene import Scene
from app.services.roster.cards import GangSheet

ENEMY_DIED = "enemy-died"
AT = "at"  # among the details of a claim for credits: when it was made
_FOR_CREDITS = ("theft", "released")
_LAST_SETTLED = "SELECT battle_id FROM settlement ORDER BY owner = ? DESC, rowid DESC LIMIT 1"


def claim_id(battle_id: str, kind: ClaimKind, target: str, subject: str = "") -> str:
    topic = "captive" if kind in PARTINGS else kind
    return "/".join(filter(None, (battle_id, topic, target, subject)))


def answer_id(claim: str) -> str:
    return f"{claim}/answer"


def make_claim(
    scene: Scene, kind: ClaimKind, target: str, text: str, subject: str = "", **fields: Any
) -> None:
    work = scene.work
    if scene.battle:
        battle_id, topic = scene.battle.battle.id, subject
    else:
        ((battle_id,),) = work.campaign.file.query(_LAST_SETTLED, scene.roster.id)
        topic = f"{subject}{UNFOUGHT}{work.seed[:8]}"
    if kind in _FOR_CREDITS:
        fields["details"] = {AT: work.campaign.file.now()}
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


def answer_to(scene: Scene, claim: str, battle_id: str) -> ClaimAnswer:
    key = answer_id(claim)
    found = scene.work.campaign.file.get(ClaimAnswer, key)
    return found or ClaimAnswer(id=key, owner=scene.roster.id, battle_id=battle_id)


def answer_early(scene: Scene, kind: ClaimKind, subject: str = "") -> ClaimAnswer:
    """The player has told what the opponent's claim will say, so it must not apply again."""
    battle_id = scene.fight.battle.id
    answer = answer_to(scene, claim_id(battle_id, kind, scene.roster.id, subject), battle_id)
    answer.terms, answer.changes = TOLD, []
    scene.work.put(answer)
    return answer


def thefts_of(campaign: Campaign, battle_id: str, victim: str) -> list[BattleClaim]:
    clause = "WHERE target = ? AND instr(id, ?) = 1 AND NOT withdrawn"
    return campaign.file.find(BattleClaim, clause, victim, claim_id(battle_id, "theft", victim))


def means_of(scene: Scene, gang_id: str) -> int:
    """The credits that another gang will have once it has settled the claims on it."""
    campaign = scene.work.campaign
    made = [row for row in scene.work.puts.values() if isinstance(row, BattleClaim)]
    owed = sum(
        -each.amount if each.withdrawn else each.amount
        for each in (*open_claims(campaign, gang_id, scene.fight.battle.id), *made)
        if each.target == gang_id and each.kind in _FOR_CREDITS
    )
    return max(campaign.sheet(gang_id).credits - owed, 0)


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
    bodies = [body for body in scene.bodies if body.id in fight.settlement.fallen]
    for opponent in fight.opponents if bodies else ():
        if (gang := opponent.gang) is None:
            continue
        if opponent.settlement:
            interested = opponent.settlement.hunters
        else:
            interested = hunters(scene.rules, gang, scene.work.campaign.sheet(gang.id))
        for body in bodies if interested else ():
            make_claim(
                scene,
                "death",
                gang.id,
                f"{body.name} of {scene.roster.gang.name} died, worth {body.value} credits",
                body.id,
                name=body.name,
                amount=body.value,
                details={"stats": dict(body.stats), "memorable": body.memorable},
            )
