"""Paying to learn hazards. Receipts are public, so nothing here says what was found."""

from datetime import date

from app.errors import Refusal
from app.models.hazards import Scouting
from app.rules.ruleset import Rules
from app.services.books import Campaign
from app.services.hazards.knowledge import scoutings
from app.services.hazards.weeks import WEEK, week_name, week_of
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Option, Pick, Steps, ask
from app.services.roster.roster import CREDITS, Roster

KINDS = {"quick": "Quick Scout", "full": "Full Scout"}


def price(rules: Rules, kind: str) -> int:
    return rules.number(f"{kind}-scout-price")


def _obstacle(roster: Roster, kind: str, *, knows_all: bool) -> str:
    if not roster.gang.battles:
        return "A gang can scout only once it has fought a battle."
    if knows_all:
        return "The gang has paid for all of that week's hazards already."
    if (short := price(roster.rules, kind) - roster.credits) > 0:
        return f"The gang is {short} credits short."
    return ""


def obstacle(campaign: Campaign, roster: Roster, week: str, kind: str) -> str:
    paid = scoutings(campaign.file, roster.id, week)
    return _obstacle(roster, kind, knows_all=any(each.full for each in paid))


def _pay(roster: Roster, week: str, kind: str) -> Scouting:
    roster.gain(CREDITS, -price(roster.rules, kind), f"{KINDS[kind]}, {week_name(week)}")
    return Scouting(owner=roster.id, week=week, full=kind == "full")


def scout(campaign: Campaign, gang_id: str, day: date, kind: str) -> None:
    """Between battles, for the week of that day."""
    roster, week = campaign.roster(gang_id), week_of(day)
    if why := obstacle(campaign, roster, week, kind):
        raise Refusal(why)
    scouting = _pay(roster, week, kind)
    with campaign.operation("scout") as edit:
        edit.save(roster)
        edit.put(scouting)
        edit.say(f"{roster.gang.name} paid for a {KINDS[kind]}")


def scouting(scope: Scope) -> Steps[None]:
    """In the sequence, for the week after the battle or for the rest of its own."""
    work, roster = scope.scene.work, scope.roster
    day = date.fromisoformat(scope.scene.fight.battle.day)
    weeks = [Option(week, week_name(week)) for week in map(week_of, (day + WEEK, day))]
    week = yield from ask(Pick("scout-week", "Week", options=weeks, default=weeks[0].key))
    options = [Option("", "Do not scout")]
    for key, name in KINDS.items():
        why = _obstacle(roster, key, knows_all=week in scope.scene.fight.facts.scouted)
        options.append(Option(key, f"{name}: {price(scope.rules, key)} credits", obstacle=why))
    if kind := (yield from ask(Pick("scout", "Scout", options=options, default=""))):
        work.put(_pay(roster, week, kind).model_copy(update={"id": work.id_for("scouting")}))
        scope.say("What the scouts find will be on the calendar's Hazards tab")
