"""Paying loot and ransoms, which the claimant has had already.

A claim made on another laptop may be for more than the gang had. That part is a shortfall, which
is claimed back. What the gang had and has spent since, it owes.
"""

from app.models.settlement import BattleClaim, ClaimAnswer, Settlement
from app.services.post_battle.changes import credits_of
from app.services.post_battle.demands import AT, answer_id, claim_id
from app.services.post_battle.fight import purse_of
from app.services.post_battle.pending import SHORTFALL
from app.services.post_battle.scene import Scene, Scope
from app.services.roster.roster import CREDITS, DEBT, Roster
from app.storage.file import CampaignFile

_GAINED_SINCE = f"""
    SELECT total(iif(account = '{DEBT}', -amount, amount)) FROM ledgerentry
    WHERE owner = ? AND account IN ('{CREDITS}', '{DEBT}') AND at > ?
"""


def most_held(file: CampaignFile, roster: Roster, claim: BattleClaim) -> int:
    """The gang's credits now or when the claim was made, whichever is more."""
    now = roster.credits - roster.balance(DEBT)
    if AT not in claim.details:
        return now
    ((gained,),) = file.query(_GAINED_SINCE, roster.id, claim.details[AT])
    return max(now, now - int(gained))


def left_to_loot(scene: Scene, record: Settlement, claim: str) -> int:
    """What the gang had during the battle, less what it has lost to thieves with other claims."""
    work, thefts = scene.work, claim_id(record.battle_id, "theft", record.owner)
    stored = work.campaign.file.find(ClaimAnswer, "WHERE owner = ?", record.owner)
    answers = {each.id: each for each in stored} | work.puts
    return purse_of(record) + sum(
        credits_of(each.changes)
        for key, each in answers.items()
        if isinstance(each, ClaimAnswer) and key.startswith(thefts) and key != answer_id(claim)
    )


def withdraw_shortfall(scene: Scene, claim: BattleClaim) -> None:
    if shortfall := scene.work.campaign.file.get(BattleClaim, claim.id + SHORTFALL):
        shortfall.withdrawn = True
        scene.work.put(shortfall)


def pay(scope: Scope, claim: BattleClaim, means: int, reason: str, what: str) -> None:
    """`means` is the most that the gang is liable for."""
    roster, due = scope.roster, min(claim.amount, max(means, 0))
    roster.charge(due, reason, scope.rule.name)
    if short := claim.amount - due:
        text = (
            f"{roster.gang.name} could pay only {due} of the {claim.amount} credits {what},"
            f" so {short} go back"
        )
        scope.say(text)
        scope.scene.work.put(
            BattleClaim(
                id=claim.id + SHORTFALL,
                owner=roster.id,
                battle_id=claim.battle_id,
                target=claim.owner,
                kind="theft",
                text=text,
                amount=short,
            )
        )
