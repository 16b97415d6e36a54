"""Going over one gang's settlement again, and applying only what comes out differently."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from app.errors import Refusal
from app.models.gang import GONE
from app.models.settlement import BattleClaim, Settlement, SettlementRun, run_id
from app.rules.ruleset import Rules
from app.services.battle.records import Fixture
from app.services.books import GangEdit
from app.services.corrections.answers import (
    are_unchanged,
    changed_answers,
    pinned_suggestions,
    standing_errands,
)
from app.services.corrections.applying import RULE, apply_changes
from app.services.corrections.lapsed import pass_on_what_has_lapsed
from app.services.corrections.older import recovered_start
from app.services.corrections.replay import Replay, Replayed, replayed
from app.services.corrections.since import since_settling
from app.services.post_battle.changes import Change, are_same, between, combined, opposite
from app.services.post_battle.facts import DOWNTIMES
from app.services.post_battle.gathering import downtimes, has_news, with_news, with_result
from app.services.post_battle.pending import result_of
from app.services.post_battle.sequence import note_claims_heard, totals_of
from app.services.post_battle.start import Start, rules_at
from app.services.procedure.asking import Asked
from app.services.procedure.questions import Page, Roll, Steps
from app.services.procedure.record import used_die
from app.services.procedure.work import PastGang, Work
from app.services.roster.roster import Line, Roster
from app.services.roster.sheet import gang_sheet
from app.services.words import short_date

_HEADINGS = _ANSWERS, _CLAIMS = "Answers", "Claims on others"


@dataclass(frozen=True)
class Original:
    """A settlement as it stands, replayed."""

    settlement: Settlement
    record: SettlementRun
    start: Start
    rules: Rules
    old: Replayed


def _original(work: Work, settlement: Settlement) -> Original | None:
    record = work.find(SettlementRun, run_id(settlement.id))
    start = Start.read(record.start) if record else recovered_start(work.campaign, settlement)
    if start is None:
        return None
    rules = rules_at(work.campaign, start.rules) or work.rules
    try:
        old = replayed(start, rules, settlement.answers)
    except Refusal:
        return None
    record = record or SettlementRun(
        id=run_id(settlement.id),
        owner=settlement.owner,
        battle_id=settlement.battle_id,
        start=start.stored(),
        changes=old.run.changes(),
    )
    return Original(settlement, record, start, rules, old)


def original(work: Work, settlement: Settlement) -> Original | None:
    """None if the file has too little to replay it, as with some from before format 4."""
    if settlement.id in work.puts:
        return _original(work, settlement)
    key = settlement.id, settlement.operation_id
    if key not in work.kept:
        work.kept[key] = _original(work, settlement)
    found: Original | None = work.kept[key]
    return found


def start_now(work: Work, was: Original, fixture: Fixture) -> Start:
    """The same beginning, with the battle's record and the opponents' news as they are now."""
    facts = with_result(work.campaign, was.start.facts, *fixture)
    if was.start.ids is None:  # an older one has had its claims one by one
        facts = with_news(work.campaign, facts, work.puts)
    return was.start.model_copy(update={"facts": facts})


def _shown(work: Work, new: Replay, prefix: str, news: str) -> Steps[None]:
    """The replay's steps in the wizard, with their pages set apart from another gang's."""
    steps, reply = new.steps(), None
    whose = "" if new.work.gang_id == work.gang_id else f"{new.before.name}: "
    new.work.lines = new.work.roster.lines = work.lines
    while True:
        try:
            step = steps.send(reply)
        except StopIteration:
            return
        if isinstance(step, Page):
            step = Page(
                prefix + step.key, whose + step.title, news or step.reminder, fresh=not work.past
            )
        reply = yield step
        # Not before the first page has been turned to, as the one before it is still on show.
        work.quiet, work.past = bool(news), PastGang(new.work.roster, new.before)


def _within(prefix: str, by_key: dict[str, Any]) -> dict[str, Any]:
    return {k.removeprefix(prefix): value for k, value in by_key.items() if k.startswith(prefix)}


def _has_befallen(roster: Roster, claim: BattleClaim) -> bool:
    """Not if the player has chosen that the fighter stays as today."""
    status = {"death": "dead", "taken": "captured"}.get(claim.kind)
    fighter = next((each for each in roster.fighters if each.id == claim.subject), None)
    return status is None or fighter is None or fighter.status in (status, *GONE)


def _revise_claims(work: Work, old: Replay, new: Replay) -> Iterator[str]:
    before, after, roster = old.claims(), new.claims(), work.roster_of(old.work.gang_id)
    for key in before | after:
        if before.get(key) == after.get(key):
            continue
        here, claim = work.find(BattleClaim, key), after.get(key)
        if claim and (key in before or _has_befallen(roster, claim)):
            work.put(claim.model_copy(update={"revision": here.revision + 1 if here else 0}))
            yield claim.text
        elif here and here.owner == roster.id and not here.withdrawn:
            work.put(here.model_copy(update={"withdrawn": True}))
            yield f"Withdrawn: {here.text}"


def _mention_ransoms(work: Work, roster: Roster, changes: list[Change]) -> None:
    """One that was paid belongs to a later battle of the captor's, which is theirs to correct."""
    clause = "WHERE target = ? AND subject = ? AND kind = 'released' AND amount AND NOT withdrawn"
    free = {each.id for each in roster.fighters if each.status != "captured"}
    for each in combined(changes):
        before, after = ((each[side] or {}).get("status") for side in ("before", "after"))
        if before == "captured" != after and each["id"] in free:
            for claim in work.campaign.file.find(BattleClaim, clause, roster.id, each["id"]):
                roster.say(f"{claim.text}. That stands until they correct the ransom to 0", RULE)


def _apply(work: Work, was: Original, new: Replay) -> Steps[list[Change]]:
    """Changing back undoes just what the last correction did, whatever that had to allow for."""
    roster, last = work.roster_of(was.settlement.owner), was.record.corrected
    since = since_settling(work, roster, was.settlement)
    changes = between(was.old.run.state(), new.state())
    pass_on_what_has_lapsed(work, was.settlement, changes)
    if last and are_same(new.changes(), last["changes"]):
        changes = opposite(last["applied"])
        has_rested = downtimes(work.campaign, roster.id) > last["downtimes"]
        since = replace(
            since, battles=max(since.battles - last["battles"], 0), has_rested=has_rested
        )
    _mention_ransoms(work, roster, changes)
    reason = f"correcting the battle of {short_date(new.start.facts.battle.day)}"
    return (yield from apply_changes(work, roster, changes, since, reason))


def _stamp(settlement: Settlement, is_older: bool, edit: GangEdit) -> None:
    """At Finish, once the battle's own rows are written."""
    settlement.operation_id = edit.operation.id
    if not is_older:
        settlement.result = result_of(edit.file, settlement.battle_id)
    edit.put(settlement)
    edit.about.add(settlement.owner)


def _keep(
    work: Work, was: Original, new: Replay, asked: dict[str, Asked], applied: list[Change]
) -> Settlement:
    """Returns the new settlement, which has yet to be given its answers."""
    old, is_older = was.settlement, new.start.ids is not None
    dice = [asdict(used_die(each)) for each in asked.values() if isinstance(each.question, Roll)]
    update = {"start": new.start.stored(), "changes": new.changes(), "dice": dice}
    record = was.record.model_copy(update=update)
    if not are_same(record.changes, was.record.changes):
        record.corrected = {
            "changes": was.record.changes,
            "applied": applied,
            "battles": work.roster_of(old.owner).gang.battles - old.number,
            "downtimes": downtimes(work.campaign, old.owner),
        }
    settlement = new.settlement.model_copy(
        update={
            "number": old.number,
            "forfeited": old.forfeited,
            "changes": combined([*old.changes, *applied]),
            "totals": totals_of(new.before, gang_sheet(new.work.roster, checked=False)),
        }
    )
    if is_older:
        settlement.assumed = []
        settlement.counts[DOWNTIMES] = old.counts.get(DOWNTIMES, settlement.counts[DOWNTIMES])
    else:
        note_claims_heard(work, new.start.facts)
    work.put(record)
    work.put(settlement)
    work.on_finish.append(partial(_stamp, settlement, is_older))
    return settlement


def _sum_up(work: Work, gang_id: str, lines: list[Line]) -> None:
    """Under the gang's name, unless it is the one whose wizard this is."""
    if gang_id == work.gang_id:
        lines = [replace(ln, rule=ln.rule if ln.rule in _HEADINGS else "The gang") for ln in lines]
    else:
        lines = [replace(line, rule=work.campaign.gang_name(gang_id)) for line in lines]
    work.summary = [*(work.summary or ()), *lines]


def revise(work: Work, was: Original, start: Start, prefix: str, news: str = "") -> Steps[None]:
    """Adds what differs to the work's summary.

    By hand, every page is shown and every answer holds. After `news`, only pages with something
    new are shown, and a suggestion that the player had taken follows the news.
    """
    gang_id, old, stored = was.settlement.owner, was.old, was.settlement.answers
    if not news or work.roster_of(gang_id).gang.battles > was.settlement.number:
        stored = stored | standing_errands(old)
    held = stored if news else {key: each.answer for key, each in old.asked.items()} | stored
    work.earlier |= {prefix + key: answer for key, answer in held.items()}
    work.known |= {prefix + key: asked for key, asked in old.asked.items()}
    new = Replay(start, was.rules)
    yield from _shown(work, new, prefix, news)
    reminder = f"Things have moved on for {work.campaign.gang_name(gang_id)}. Say what is to stand."
    yield Page(f"{prefix}since", "Since the battle", reminder, fresh=True)
    work.quiet, work.past = False, None
    asked, first = _within(prefix, work.asked), len(work.lines)
    for line in changed_answers(old.asked, asked):
        work.say(line, _ANSWERS)
    for key, why in new.work.roster.left_out.items():
        if key not in old.run.work.roster.left_out:
            work.say(why, _ANSWERS)
    applied = yield from _apply(work, was, new)
    for line in _revise_claims(work, old.run, new):
        work.say(line, _CLAIMS)
    _sum_up(work, gang_id, work.lines[first:])
    is_same = are_unchanged(old.asked, asked, held)
    if is_same and not news and not has_news(was.settlement, was.start.facts, start.facts):
        return
    pinned = {} if news else pinned_suggestions(old, asked)
    _keep(work, was, new, asked, applied).answers = pinned | stored | _within(prefix, work.given)
