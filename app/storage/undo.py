"""Undo and redo: an operation's journal, replayed. Each is a line of history itself."""

from app.errors import Refusal
from app.models.history import Operation
from app.storage.file import CampaignFile, Edit


def _last(file: CampaignFile, kind: str) -> Operation | None:
    clause = "WHERE kind = ? AND state = 'done' ORDER BY seq DESC LIMIT 1"
    return next(iter(file.find(Operation, clause, kind)), None)


def undoable(file: CampaignFile) -> Operation | None:
    last, barrier = _last(file, "do"), _last(file, "barrier")
    return last if last and (not barrier or last.seq > barrier.seq) else None


def redoable(file: CampaignFile) -> Operation | None:
    clause = "WHERE kind = 'do' AND state = 'undone' ORDER BY seq LIMIT 1"
    return next(iter(file.find(Operation, clause)), None)


def step(edit: Edit, *, back: bool) -> None:
    verb = "undo" if back else "redo"
    target = undoable(edit.file) if back else redoable(edit.file)
    if target is None:
        raise Refusal(f"There is nothing to {verb}.")
    changes = edit.file.journal(target.id)
    if not edit.replay([change.reversed() for change in changes] if back else changes):
        raise Refusal(
            f"Cannot {verb} “{target.text}”: what it touched has changed since. "
            "Put it right with a new change."
        )
    target.state = "undone" if back else "done"
    edit.file.keep(target)
    edit.operation.kind = "undo" if back else "redo"
    edit.operation.target = target.id
    edit.say(f"{'Undid' if back else 'Redid'}: {target.text}")
