"""The arbitrator's side: reviewing a report, and accepting or returning it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from app.errors import Refusal
from app.models.exchange import Alias, Receipt
from app.models.gang import Gang
from app.models.history import Operation, Totals
from app.services.battle.records import sides_of
from app.services.books import Campaign, GangEdit
from app.services.exchange import deeds as log
from app.services.exchange import envelope
from app.services.exchange.merge import ACCEPT, Outcome, merge, rehearsal
from app.services.exchange.notices import new_notice
from app.services.exchange.parcels import Deed, Report
from app.services.exchange.policy import IN_CAMPAIGN
from app.services.exchange.questions import Choices, Question, require_answers
from app.services.exchange.words import Words, folded, roster_in_words
from app.services.history import local_time
from app.services.post_battle.pending import overruled, overruled_words
from app.services.roster.cards import GangSheet
from app.services.safety.backups import before_merge
from app.services.words import counted, moment_words


@dataclass(frozen=True)
class Entry:
    """One operation of a report, in words."""

    when: str
    text: str
    flags: list[str]  # what an arbitrator would look twice at
    details: list[str]  # changes, then every die


@dataclass
class Review:
    gang_name: str
    entries: list[Entry] = field(default_factory=list)  # none, if the master has it all
    joining: bool = False  # accepting admits the gang
    questions: list[Question] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    figures: list[tuple[str, int, int]] = field(default_factory=list)  # before and after
    breaches: list[str] = field(default_factory=list)
    waivers: list[str] = field(default_factory=list)  # the new ones
    second_look: list[str] = field(default_factory=list)  # picked out of the entries
    roster: list[tuple[str, str]] = field(default_factory=list)  # of a gang that is joining
    effects: list[str] = field(default_factory=list)  # on a roster that the master has

    @property
    def undecided(self) -> int:
        return sum(question.answer is None for question in self.questions)


def read_report(path: Path) -> Report:
    return envelope.read(path, Report)


def fresh(campaign: Campaign, report: Report) -> list[Deed]:
    """The report's operations that the master has no receipt for."""
    campaign.require_master("accept a report")
    if report.campaign_id != campaign.info.id:
        raise Refusal(
            f"This report is for another campaign, “{report.campaign_name}”, "
            f"and not for “{campaign.info.name}”."
        )
    lacking = []
    for deed in report.deeds:
        on_file = campaign.file.query("SELECT owner FROM operation WHERE id = ?", deed.id)
        if on_file and on_file != [(report.gang_id,)]:
            raise Refusal(f"“{deed.text}” in this report is not the gang's own operation.")
        if not campaign.file.row(Receipt, deed.id):
            lacking.append(deed)
    return lacking


def is_joining(campaign: Campaign, report: Report) -> bool:
    gang = campaign.file.get(Gang, report.gang_id)
    return gang is None or gang.standing not in IN_CAMPAIGN


def _results_overruled(campaign: Campaign, edit: GangEdit) -> Iterator[str]:
    """Only a gang's own player can settle a battle again: it may take more dice and choices."""
    battles = {log.battle_of(c) for c in edit.changes if c.table in ("side", "settlement")}
    for battle_id in sorted(battles):
        for side in sides_of(campaign, battle_id):
            for settlement in overruled(campaign, side.gang_id):
                if settlement.battle_id == battle_id:
                    yield f"{side.name}: {overruled_words(campaign, settlement)}."


def _merged(
    campaign: Campaign, edit: GangEdit, report: Report, deeds: list[Deed], choices: Choices
) -> Outcome:
    known = set(report.known)
    outcome = merge(edit, campaign.rules, report.gang_id, deeds, known, choices, in_master=True)
    outcome.remarks += _results_overruled(campaign, edit)
    return outcome


def needs_choice(campaign: Campaign, report: Report, choices: Choices) -> bool:
    """Whether a conflict is left open by these answers. The master is not changed."""
    deeds = fresh(campaign, report)
    with rehearsal(campaign.file) as edit:
        questions = _merged(campaign, edit, report, deeds, choices).questions
    return any(question.answer is None for question in questions)


def _is_adjustment(line: str) -> bool:
    return line.startswith("Adjustment")


def _second_look(deed: Deed, undone: bool) -> list[str]:
    """Where the player did not take the dice or the rules as they came."""
    lines = [line for line in (deed.text, *deed.details) if _is_adjustment(line)]
    if undone:
        return [f"Undone after its dice were seen: {deed.text}"] if deed.dice else []
    return lines + [str(d) for d in deed.dice if d.fate != "used" or d.override is not None]


def _entry(deed: Deed, outcome: Outcome, undone: bool) -> Entry:
    made = {change.table for change in deed.changes if change.after and not change.before}
    flags = {
        "left out": deed.id in outcome.left_out,
        "undone": undone,
        "battle": bool(made & {"battle", "settlement"}),
        "adjustment": any(map(_is_adjustment, (deed.text, *deed.details))),
        "waiver": "waiver" in made,
        "typed dice": any(die.typed for die in deed.dice),
        "dice not used": any(die.fate != "used" for die in deed.dice) or (undone and deed.dice),
        "override": any(die.override is not None for die in deed.dice),
    }
    details = [*folded(deed.details), *map(str, deed.dice)]
    return Entry(local_time(deed.at), deed.text, [f for f, on in flags.items() if on], details)


def _figures(sheet: GangSheet | None) -> dict[str, int]:
    return sheet.figures if sheet else {}


def review(campaign: Campaign, report: Report, choices: Choices | None = None) -> Review:
    """What accepting would do, with these answers. The master is not changed."""
    file, gang_id, deeds = campaign.file, report.gang_id, fresh(campaign, report)
    if not deeds:
        return Review(report.gang_name)
    before = campaign.sheet(gang_id) if file.row(Gang, gang_id) else None
    with rehearsal(file) as edit:
        outcome = _merged(campaign, edit, report, deeds, choices or {})
        after = edit.sheets.get(gang_id)
        effects = Words(file, campaign.rules).effects(edit.changes)
    undone = {key for key, step in log.last_steps(deeds).items() if step.kind == "undo"}
    old = _figures(before)
    joiner = after if after and after.standing not in IN_CAMPAIGN else None
    return Review(
        # The master's own name for the gang: the one in the report is only the sender's word.
        gang_name=next((sheet.name for sheet in (before, after) if sheet), report.gang_name),
        entries=[_entry(deed, outcome, deed.id in undone) for deed in deeds],
        joining=joiner is not None,
        questions=outcome.questions,
        remarks=list(dict.fromkeys(outcome.remarks)),
        figures=[(name, old.get(name, 0), new) for name, new in _figures(after).items()],
        breaches=[breach.message for breach in after.breaches] if after else [],
        waivers=[
            w for w in (after.waivers if after else ()) if not before or w not in before.waivers
        ],
        second_look=[line for deed in deeds for line in _second_look(deed, deed.id in undone)],
        roster=roster_in_words(joiner) if joiner else [],
        effects=effects if before else [],
    )


def _mark(edit: GangEdit, operation_id: str, *, stands: bool) -> None:
    """Through the journal, so that undoing the acceptance puts the history right as well."""
    operation = edit.file.require(Operation, operation_id)
    operation.state = "done" if stands else "dropped"
    edit.put(operation)


def _file_away(edit: GangEdit, report: Report, outcome: Outcome) -> None:
    """Put the operations into the master's history, each with its receipt."""
    file, gang_id, now = edit.file, report.gang_id, edit.file.now()
    figures = {each.operation_id: each for each in report.figures if each.owner == gang_id}
    receipts = {}
    for deed in outcome.deeds:
        kind = "received" if deed.kind == "do" else deed.kind
        operation = deed.operation(gang_id, kind=kind, target=deed.target, state="dropped")
        is_new = not file.row(Operation, deed.id)
        file.record(operation, deed.changes)
        if is_new and deed.id in figures:
            file.keep(Totals(seq=operation.seq, **vars(figures[deed.id])))
        left_out = deed.id in outcome.left_out
        receipts[deed.id] = Receipt(id=deed.id, owner=gang_id, at=now, left_out=left_out)
    for target, step in log.last_steps(outcome.deeds).items():
        receipt = receipts.get(target) or file.get(Receipt, target)
        if receipt and receipt.owner == gang_id and step.id not in outcome.left_out:
            receipt.undone = step.kind == "undo"
            receipts[target] = receipt
    for key in outcome.replaced:
        if receipt := file.get(Receipt, key):
            receipt.left_out = True
            receipts[key] = receipt
        else:
            _mark(edit, key, stands=False)
    for receipt in receipts.values():
        edit.put(receipt)
        _mark(edit, receipt.id, stands=not (receipt.left_out or receipt.undone))
    edit.put(*(Alias(id=key, same_as=same_as) for key, same_as in outcome.aliases.items()))


def accept(
    campaign: Campaign, report: Report, choices: Choices | None = None, *, returned: str = ""
) -> str:
    """One undo step. Returns its history line, or nothing if the master has it all already.

    A gang that is joining is admitted, unless it is `returned` with a comment.
    """
    deeds = fresh(campaign, report)
    if not deeds:
        return ""
    before_merge(campaign)
    with campaign.operation(ACCEPT) as edit:
        outcome = _merged(campaign, edit, report, deeds, choices or {})
        require_answers(outcome.questions)
        _file_away(edit, report, outcome)
        gang = campaign.file.get(Gang, report.gang_id)
        name = gang.name if gang else report.gang_name
        edit.say(f"Accepted {counted(len(deeds), 'change')} from {name}")
        if gang and gang.standing not in IN_CAMPAIGN:
            gang.standing = "returned" if returned else "admitted"
            edit.put(gang)
            edit.sheets.clear()
            edit.say(f"Returned {name} to its player" if returned else f"Admitted {name}")
        if returned:
            edit.put(new_notice(campaign, f"Your gang was returned: {returned}", report.gang_id))
        edit.operation.details = [
            *(f"{q.title} ({q.clashes[0].what}): {q.answer}" for q in outcome.questions),
            *dict.fromkeys(outcome.remarks),
        ]
    return edit.operation.text


def send_back(
    campaign: Campaign, report: Report, comment: str, choices: Choices | None = None
) -> str:
    """The comment goes out in the player's next hand-out, and the work stays in their copy.

    A gang that is joining is filed as returned, so that there is a gang to hand out to.
    """
    if not comment.strip():
        raise Refusal("Say why it is returned, so that the player can put it right.")
    if not fresh(campaign, report):
        raise Refusal("The master has everything in this report already.")
    if is_joining(campaign, report):
        return accept(campaign, report, choices, returned=comment.strip())
    gang = campaign.file.require(Gang, report.gang_id)
    text = f"Your report of {moment_words(report.made)} was returned: {comment.strip()}"
    with campaign.operation("return-report") as edit:
        edit.put(new_notice(campaign, text, gang.id))
        edit.say(f"Returned a report from {gang.name}")
    return edit.operation.text
