"""Settling an old battle again: the gang as it was then, and afterwards as it is today.

Otherwise a Leader who is in Recovery today could not have taken a patient to the doctor then, and
a territory lost since would not have paid.
"""

from app.models.gang import GONE, Holding
from app.models.settlement import Settlement
from app.services.books import Campaign
from app.services.post_battle.changes import ONCE, Change
from app.services.post_battle.fight import Aftermath, fought_over_since, later_settlements
from app.services.roster.roster import REPUTATION, Roster
from app.storage.rows import entity_of, row_of


def _holdings_before(today: list[Holding], changes: list[Change]) -> list[Holding]:
    rows = {holding.id: row_of(holding) for holding in today}
    for each in reversed(changes):
        if each["table"] != "holding":
            continue
        if each["before"] is None:
            rows.pop(each["id"], None)
        elif each["after"] is None or each["id"] in rows:
            rows[each["id"]] = rows.get(each["id"], {}) | each["before"]
    return [entity_of(Holding, row) for row in rows.values()]


def _hurt_since(later: list[Settlement]) -> set[str]:
    changes = (each for settlement in later for each in settlement.changes)
    gone = {each["id"] for each in changes if (each["after"] or {}).get("status") in GONE}
    return gone.union(*(settlement.fallen for settlement in later))


def sat_out(fight: Aftermath) -> set[str]:
    """Those who were serving Recovery, as the battle's first settling found."""
    once = (each for each in fight.settlement.changes if ONCE in each and each["after"])
    return {
        each["id"]
        for each in once
        if each["after"].keys() <= {"status", "out_for"}
        and each["after"].get("status", "active") == "active"
    }


class Hindsight:
    """Making one turns the roster back. For a battle's first settling it changes nothing."""

    def __init__(self, campaign: Campaign, roster: Roster, fight: Aftermath) -> None:
        self._roster, settlement = roster, fight.settlement
        later = later_settlements(campaign, settlement)
        self._holdings = list(roster.holdings)
        since = [change for each in (settlement, *later) for change in each.changes]
        self._then = _holdings_before(self._holdings, since)
        standing = (each for each in settlement.changes if each["table"] == "holding")
        self._won = {c["id"]: c["after"]["stake"] for c in standing if c["before"] is None}
        either = (*self._then, *self._holdings)
        fight.moved = self._moved = {
            each.stake for each in either if (each in self._then) != (each in self._holdings)
        }.union(self._won.values())
        self._decided = fought_over_since(campaign, fight.battle) if fight.moved else set()
        roster.holdings[:] = self._then

        # Its floor may have swallowed a loss then that it would not today.
        today = roster.balance(REPUTATION)
        then = settlement.totals.get("Reputation", [today])[0] if later else today
        self._gained_since = today - then
        roster.balances[REPUTATION, ""] = then
        self.totals = {"Reputation": [then]} if later else {}  # for the receipt

        hurt = _hurt_since(later)
        self._states = [
            (fighter, fighter.status, fighter.out_for, fighter.captor)
            for fighter in (roster.fighters if later else ())
            if fighter.status not in (*GONE, "captured") or fighter.id in hurt
        ]
        for fighter, *_ in self._states:
            fighter.status, fighter.out_for, fighter.captor = "active", 0, ""

    def restore_reputation(self) -> None:
        """Today's, with what the sequence has changed."""
        roster = self._roster
        for figures in self.totals.values():
            figures.append(roster.balance(REPUTATION))
        roster.balances[REPUTATION, ""] += self._gained_since
        resource = roster.rules.resources.get(REPUTATION)
        if self._gained_since and resource and resource.floor is not None:
            short = max(resource.floor - roster.balance(REPUTATION), 0)
            roster.gain(REPUTATION, short, "it can fall no lower", rule="Amendment")

    def back_to_today(self, changes: list[Change]) -> list[Change]:
        """Returns those of the sequence's changes that it has not overwritten."""
        for fighter, status, out_for, captor in self._states:
            if status in GONE or fighter.status not in (*GONE, "captured"):
                fighter.status, fighter.out_for, fighter.captor = status, out_for, captor
        holdings, moved = self._roster.holdings, self._moved
        overwritten = {each.id for each in (*self._then, *holdings) if each.stake in moved}
        staying = {each.stake for each in holdings} | self._decided
        holdings[:] = [
            *(each for each in holdings if each.stake not in moved),
            # One that this battle had won goes, if it turns out not to have been won after all.
            *(
                each
                for each in self._holdings
                if each.stake in moved and (each.id not in self._won or each.stake in staying)
            ),
        ]
        holdings.sort(key=lambda each: each.position)
        return [each for each in changes if each["id"] not in overwritten]
