"""Going over one gang's settlement again, and applying only what comes out differently."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from app.errors import Refusal
from app.models.settlement import BattleClaim, Settlement, SettlementRun, run_id
from app.rules.ruleset import Rules
from app.services.battle.records import Fixture
from app.services.books import GangEdit
from app.services.corrections.applying import RULE, apply_changes
from app.services.corrections.older import recovered_start
from app.services.corrections.replay import Replay, Replayed, replayed
from app.services.corrections.since import since_settling
from app.services.post_battle.changes import Change, are_same, between, combined, opposite
from app.services.post_battle.facts import DOWNTIMES
from app.services.post_battle.gathering import has_news, with_news, with_result
from app.services.post_battle.pending import result_of
from app.services.post_battle.sequence import note_claims_heard, totals_of
from app.services.post_battle.start import Start, rules_at
from app.services.procedure.asking import Asked
from app.services.procedure.questions import Errands, Page, Pick, PickMany, Roll, Steps, Tick
from app.services.procedure.record import used_die
from app.services.procedure.work import PastGang, Work
from app.services.roster.roster import Line
from app.services.roster.sheet import gang_sheet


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


def _shown(work: Work, new: Replay, prefix: str, *, by_hand: bool) -> Steps[None]:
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
            step = replace(step, key=prefix + step.key, title=whose + step.title)
        reply = yield step
        # Not before the first page has been turned to, as the one before it is still on show.
        work.quiet, work.past = not by_hand, PastGang(new.work.roster, new.before)


def _within(prefix: str, by_key: dict[str, Any]) -> dict[str, Any]:
    return {k.removeprefix(prefix): value for k, value in by_key.items() if k.startswith(prefix)}


def _kept_answers(
    was: Original, asked: dict[str, Asked], held: dict[str, Any], given: dict[str, Any]
) -> dict[str, Any]:
    """A suggestion is stored only if it would now be another, so that it may yet follow news."""
    pinned = {
        key: answer
        for key, answer in held.items()
        if key not in asked or answer != asked[key].question.preset()
    }
    return pinned | was.settlement.answers | given


def _answer_words(asked: Asked) -> str:
    question = asked.question
    if isinstance(question, Roll):
        die = used_die(asked)
        faces = die.shown if die.override is None else str(die.override)
        return f"{faces} ({die.result})" if die.result else faces
    if isinstance(question, Pick | PickMany):
        keys = asked.value if isinstance(question, PickMany) else [asked.value]
        return ", ".join(each.label for each in question.options if each.key in keys) or "none"
    if isinstance(question, Tick):
        return "yes" if asked.value else "no"
    return str(asked.value)


def _changed_answers(old: dict[str, Asked], new: dict[str, Asked]) -> Iterator[str]:
    for key, asked in new.items():
        question = asked.question
        if key in old and old[key].value != asked.value and not isinstance(question, Errands):
            about = f"{question.about.name}, " if question.about else ""
            yield f"{about}{question.label}: {_answer_words(old[key])} → {_answer_words(asked)}"


def _revise_claims(work: Work, old: Replay, new: Replay) -> Iterator[str]:
    before, after = old.claims(), new.claims()
    for key in before | after:
        if before.get(key) == after.get(key):
            continue
        here = work.find(BattleClaim, key)
        if claim := after.get(key):
            work.put(claim.model_copy(update={"revision": here.revision + 1 if here else 0}))
            yield claim.text
        elif here and here.owner == old.work.gang_id:
            work.put(here.model_copy(update={"withdrawn": True}))
            yield f"Withdrawn: {here.text}"


def _difference(was: Original, new: Replay) -> list[Change]:
    """Changing back undoes just what the last correction did, whatever that had to allow for."""
    last = was.record.corrected
    if last and are_same(new.changes(), last["changes"]):
        return opposite(last["applied"])
    return between(was.old.run.state(), new.state())


def _stamp(settlement: Settlement, is_older: bool, edit: GangEdit) -> None:
    """At Finish, once the battle's own rows are written."""
    settlement.operation_id = edit.operation.id
    if not is_older:
        settlement.result = result_of(edit.file, settlement.battle_id)
    edit.put(settlement)
    edit.about.add(settlement.owner)


def _keep(
    work: Work, was: Original, new: Replay, answers: dict[str, Any], applied: list[Change]
) -> None:
    old, is_older = was.settlement, new.start.ids is not None
    settlement = new.settlement.model_copy(
        update={
            "number": old.number,
            "forfeited": old.forfeited,
            "changes": combined([*old.changes, *applied]),
            "answers": answers,
            "totals": totals_of(new.before, gang_sheet(new.work.roster, checked=False)),
        }
    )
    if is_older:
        settlement.assumed = []
        settlement.counts[DOWNTIMES] = old.counts.get(DOWNTIMES, settlement.counts[DOWNTIMES])
    else:
        note_claims_heard(work, new.start.facts)
    work.put(settlement)
    work.on_finish.append(partial(_stamp, settlement, is_older))


def revise(work: Work, was: Original, start: Start, prefix: str, *, by_hand: bool) -> Steps[None]:
    """Adds what differs to the work's summary.

    By hand, every page is shown and every answer holds. Otherwise only pages with something new
    are, and a suggestion that the player had taken follows the news.
    """
    suggested = {key: each.answer for key, each in was.old.asked.items()} if by_hand else {}
    held = suggested | was.settlement.answers
    work.earlier |= {prefix + key: answer for key, answer in held.items()}
    work.known |= {prefix + key: asked for key, asked in was.old.asked.items()}
    new = Replay(start, was.rules)
    yield from _shown(work, new, prefix, by_hand=by_hand)
    name = work.campaign.gang_name(was.settlement.owner)
    yield Page(
        f"{prefix}since",
        "Since the battle",
        f"Things have moved on for {name}. Say what is to stand.",
    )
    work.quiet, work.past = False, None
    roster, asked, first = (
        work.roster_of(start.gang.gang.id),
        _within(prefix, work.asked),
        len(work.lines),
    )
    for line in _changed_answers(was.old.asked, asked):
        work.say(line, "Answers")
    since = since_settling(work.campaign, roster, was.settlement)
    applied = yield from apply_changes(work, roster, _difference(was, new), since, "correction")
    for line in _revise_claims(work, was.old.run, new):
        work.say(line, "Claims on others")
    work.summary = [*(work.summary or ()), *_of_gang(work, name, work.lines[first:])]
    answers = _kept_answers(was, asked, suggested, _within(prefix, work.given))
    is_same = {k: a.answer for k, a in asked.items()} == {
        k: a.answer for k, a in was.old.asked.items()
    }
    if by_hand and is_same and not has_news(was.settlement, was.start.facts, start.facts):
        return
    record = was.record.model_copy(
        update={
            "start": start.stored(),
            "changes": new.changes(),
            "dice": [asdict(used_die(a)) for a in asked.values() if isinstance(a.question, Roll)],
        }
    )
    if not are_same(record.changes, was.record.changes):
        record.corrected = {"changes": was.record.changes, "applied": applied}
    work.put(record)
    _keep(work, was, new, answers, applied)


def _of_gang(work: Work, name: str, lines: list[Line]) -> list[Line]:
    """Under the gang's name, unless it is the one whose wizard this is."""
    if name == work.campaign.gang_name(work.gang_id):
        return [replace(line, rule="The gang") if line.rule == RULE else line for line in lines]
    return [replace(line, rule=name) for line in lines]
