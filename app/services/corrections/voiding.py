"""Taking back all that a battle did, without undoing what came after."""

from app.errors import Refusal
from app.models.entity import new_id
from app.models.settlement import (
    UNFOUGHT,
    BattleClaim,
    ClaimAnswer,
    Settlement,
    SettlementRun,
    run_id,
)
from app.rules.limits import checked_name
from app.services.battle.records import battle_operation, battle_with_sides, versus
from app.services.books import Campaign
from app.services.corrections.applying import RULE, apply_changes
from app.services.corrections.since import since_settling
from app.services.post_battle.changes import opposite
from app.services.procedure.asking import answer_all
from app.services.procedure.questions import Steps
from app.services.procedure.work import Work
from app.services.roster.roster import CREDITS
from app.services.words import short_date

_OF_BATTLE = f"WHERE battle_id = ? AND owner = ? AND NOT instr(id, '{UNFOUGHT}')"


def _strike_out(work: Work, settlement: Settlement, reason: str) -> None:
    """The battle no longer counts among the gang's, so every later one moves up."""
    roster, number = work.roster_of(settlement.owner), settlement.number
    clause = "WHERE owner = ? AND number > ? ORDER BY number"
    later = work.campaign.file.find(Settlement, clause, settlement.owner, number)
    if later:
        later[0].forfeited += settlement.forfeited
    for each in later:
        each.number -= 1
        work.put(each)
    for fighter in roster.fighters:
        if fighter.joined >= number:
            fighter.joined -= 1
    for item in roster.items:
        if item.acquired >= number:
            item.acquired -= 1
    roster.gang.battles -= 1
    settlement.number = 0
    if not roster.gang.battles:
        roster.gang.founding = True
        roster.gain(CREDITS, settlement.forfeited, reason, rule=RULE)


def take_back(work: Work, settlement: Settlement, reason: str) -> Steps[None]:
    """Its answers stay, in case the battle is settled again."""
    campaign, roster = work.campaign, work.roster_of(settlement.owner)
    mine = settlement.battle_id, roster.id
    answers = campaign.file.find(ClaimAnswer, _OF_BATTLE, *mine)
    settlement.changes = [*settlement.changes, *(c for answer in answers for c in answer.changes)]
    since = since_settling(campaign, roster, settlement)
    yield from apply_changes(work, roster, opposite(settlement.changes), since, reason)
    for answer in answers:
        work.put(answer.model_copy(update={"terms": "", "changes": []}))
    for claim in campaign.file.find(BattleClaim, _OF_BATTLE, *mine):
        work.put(claim.model_copy(update={"withdrawn": True}))
    if record := campaign.file.get(SettlementRun, run_id(settlement.id)):
        work.delete(record)
    settlement.voided, settlement.changes = True, []
    _strike_out(work, settlement, reason)
    work.put(settlement)


def void_battle(campaign: Campaign, battle_id: str, reason: str) -> None:
    """As if it had not been fought. A gang kept on another laptop is left a claim to settle.

    Where that collides with what has happened since, it takes the suggested answer and says so.
    """
    if not reason.strip():
        raise Refusal("Give a reason, so that the other players can follow the change.")
    reason, (battle, sides) = checked_name(reason), battle_with_sides(campaign, battle_id)
    if battle.status == "void":
        raise Refusal("That battle has been voided already.")
    work = Work(campaign, campaign.me, new_id())
    for settlement in campaign.file.find(Settlement, "WHERE battle_id = ? AND number", battle_id):
        if campaign.may_edit(settlement.owner):
            answer_all(take_back(work, settlement, f"battle voided: {reason}"), {})
    battle.status = "void"
    with battle_operation(campaign, "void-battle", sides) as edit:
        work.write(edit)
        edit.put(battle)
        edit.say(f"Voided {versus(sides)} of {short_date(battle.day)} ({reason})")
