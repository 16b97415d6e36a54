"""Putting a settled battle right with compensating entries, and without undoing what came after.

What the player bought, hired, sold or spent XP on in the sequence stands.
"""

from app.errors import Refusal
from app.models.battle import Battle
from app.models.entity import new_id
from app.models.settlement import UNFOUGHT, BattleClaim, ClaimAnswer, Settlement, settlement_id
from app.rules.limits import checked_name
from app.services.battle.records import battle_operation, battle_with_sides, versus
from app.services.books import Campaign, GangEdit
from app.services.post_battle.changes import ONCE, is_old_capture, take_back
from app.services.post_battle.fight import fought_over_since, is_late, later_settlements
from app.services.post_battle.sequence import post_battle
from app.services.procedure.run import Run
from app.services.procedure.work import Work
from app.services.roster.roster import CREDITS
from app.services.words import short_date

_OF_BATTLE = f"WHERE battle_id = ? AND owner = ? AND NOT instr(id, '{UNFOUGHT}')"


def _reason(reason: str) -> str:
    if not reason.strip():
        raise Refusal("Give a reason, so that the other players can follow the change.")
    return checked_name(reason)


def _strike_out(work: Work, settlement: Settlement, reason: str) -> None:
    """The battle no longer counts among the gang's, so every later one moves up."""
    roster, number = work.roster_of(settlement.owner), settlement.number
    later = later_settlements(work.campaign, settlement)
    if later:
        later[0].forfeited += settlement.forfeited
    for each in later:
        each.number -= 1
        work.put(each)
    for fighter in roster.fighters:
        fighter.joined -= fighter.joined >= number
    for item in roster.items:
        item.acquired -= item.acquired >= number
    roster.gang.battles -= 1
    settlement.number = 0
    if not roster.gang.battles:
        roster.gang.founding = True
        roster.gain(CREDITS, settlement.forfeited, reason, rule="Amendment")


def _retyped_since(work: Work, settlement: Settlement) -> set[str]:
    """The stakes of territories that later sequences have changed, as when one ran out."""
    later = later_settlements(work.campaign, settlement)
    changed = {change["id"] for each in later for change in each.changes}
    return {each.stake for each in work.roster_of(settlement.owner).holdings if each.id in changed}


def reopen(work: Work, settlement: Settlement, reason: str, *, void: bool) -> None:
    """What is left in the settlement's `changes` stands, and settling again does not repeat it."""
    campaign, roster = work.campaign, work.roster_of(settlement.owner)
    late, mine = is_late(campaign, settlement), (settlement.battle_id, roster.id)
    spared = fought_over_since(campaign, campaign.file.require(Battle, settlement.battle_id))
    if not void:
        spared |= _retyped_since(work, settlement)
    once = [each for each in settlement.changes if each.get(ONCE) and late and not void]
    rest = [each for each in settlement.changes if each not in once]
    standing = take_back(work, roster, rest, reason, late=late, spared=spared) + once
    for answer in campaign.file.find(ClaimAnswer, _OF_BATTLE, *mine):
        if void or not any(is_old_capture(roster, each) for each in answer.changes):
            take_back(work, roster, answer.changes, reason, late=late)
            answer.terms, answer.changes = "", []
            work.put(answer)
    for claim in campaign.file.find(BattleClaim, _OF_BATTLE, *mine):
        claim.withdrawn = all(each["id"] != claim.id for each in once)
        work.put(claim)
    settlement.voided, settlement.changes = True, [] if void else standing
    if void:
        _strike_out(work, settlement, reason)
    work.put(settlement)


def draft_again(campaign: Campaign, settlement: Settlement) -> None:
    """So that settling again starts from the same answers and dice."""
    if settlement.answers:
        draft = Run(campaign, post_battle, settlement.owner, battle_id=settlement.battle_id).draft
        draft.answers = settlement.answers
        campaign.file.keep(draft)


def _write(edit: GangEdit, work: Work) -> None:
    for roster in work.rosters.values():
        edit.save(roster)
    edit.put(*work.puts.values())
    edit.delete(*work.deletes.values())


def amend_settlement(campaign: Campaign, battle_id: str, gang_id: str, reason: str) -> None:
    """Take back one gang's sequence. Settling it again starts from the same answers and dice."""
    reason, (battle, sides) = _reason(reason), battle_with_sides(campaign, battle_id)
    settlement = campaign.file.get(Settlement, settlement_id(battle_id, gang_id))
    if settlement is None or settlement.voided:
        raise Refusal("The gang has not settled that battle, so there is nothing to amend.")
    if battle.status == "void":
        raise Refusal("That battle was voided. Settle the gang's claims instead.")
    work = Work(campaign, gang_id, new_id())
    reopen(work, settlement, f"amended: {reason}", void=False)
    with campaign.operation("amend-settlement") as edit:
        _write(edit, work)
        name = work.roster.gang.name
        edit.say(f"Reopened {versus(sides)} of {short_date(battle.day)} for {name} ({reason})")
    draft_again(campaign, settlement)


def void_battle(campaign: Campaign, battle_id: str, reason: str) -> None:
    """As if it had not been fought. A gang kept on another laptop is left a claim to settle."""
    reason, (battle, sides) = _reason(reason), battle_with_sides(campaign, battle_id)
    if battle.status == "void":
        raise Refusal("That battle has been voided already.")
    work = Work(campaign, campaign.me, new_id())
    for settlement in campaign.file.find(Settlement, "WHERE battle_id = ?", battle_id):
        if campaign.may_edit(settlement.owner):
            reopen(work, settlement, f"battle voided: {reason}", void=True)
    battle.status = "void"
    with battle_operation(campaign, "void-battle", sides) as edit:
        _write(edit, work)
        edit.put(battle)
        edit.say(f"Voided {versus(sides)} of {short_date(battle.day)} ({reason})")
