"""Reading the record: operations, the ledger and totals."""

from dataclasses import dataclass
from datetime import datetime

from app.models.gang import LedgerEntry
from app.models.history import Operation, Totals
from app.services.books import Campaign
from app.services.procedure.record import DieRecord
from app.services.roster.roster import account_name

PAGE = 100


@dataclass(frozen=True)
class HistoryLine:
    seq: int
    when: str
    gangs: str
    text: str
    undone: bool
    details: list[str]  # changes, then dice


@dataclass(frozen=True)
class LedgerLine:
    when: str
    account: str
    fighter: str
    amount: int
    balance: int
    reason: str


def local_time(at: str) -> str:
    return datetime.fromisoformat(at).astimezone().strftime("%Y-%m-%d %H:%M")


def in_words(operation: Operation) -> list[str]:
    return [*operation.details, *(str(DieRecord(**record)) for record in operation.dice)]


def history(
    campaign: Campaign, gang_id: str = "", containing: str = "", before: int | None = None
) -> list[HistoryLine]:
    """The newest page of operations, or the page before a `seq`."""
    clauses, values = ["seq < ?"], list[object]([before or 2**62])
    if gang_id:
        clauses.append("id IN (SELECT operation_id FROM totals WHERE owner = ?)")
        values.append(gang_id)
    if containing:
        clauses.append("instr(lower(text || details), lower(?))")
        values.append(containing)
    clause = f"WHERE {' AND '.join(clauses)} ORDER BY seq DESC LIMIT {PAGE}"
    names = "SELECT name FROM totals JOIN gang ON gang.id = totals.owner WHERE operation_id = ?"
    return [
        HistoryLine(
            seq=operation.seq,
            when=local_time(operation.at),
            gangs=", ".join(name for (name,) in campaign.file.query(names, operation.id)),
            text=operation.text,
            undone=operation.state != "done",
            details=in_words(operation),
        )
        for operation in campaign.file.find(Operation, clause, *values)
    ]


def ledger(campaign: Campaign, gang_id: str) -> list[LedgerLine]:
    """Newest first, each with the balance that it left."""
    names = dict(campaign.file.query("SELECT id, name FROM fighter WHERE owner = ?", gang_id))
    balances: dict[tuple[str, str], int] = {}
    lines = []
    for row in campaign.file.rows(LedgerEntry, "WHERE owner = ? ORDER BY at, position", gang_id):
        key = row["account"], row["subject"]
        balances[key] = balances.get(key, 0) + row["amount"]
        lines.append(
            LedgerLine(
                when=local_time(row["at"]),
                account=account_name(campaign.rules, row["account"]),
                fighter=names.get(row["subject"], ""),
                amount=row["amount"],
                balance=balances[key],
                reason=row["reason"],
            )
        )
    return lines[::-1]


def latest_totals(campaign: Campaign) -> dict[str, Totals]:
    """Each gang's figures as its last operation recorded them."""
    clause = (
        "WHERE rowid IN (SELECT (SELECT rowid FROM totals WHERE owner = gang.id"
        " ORDER BY seq DESC LIMIT 1) FROM gang)"
    )
    return {totals.owner: totals for totals in campaign.file.find(Totals, clause)}
