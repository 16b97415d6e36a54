"""Rolling a table outside any campaign, for a stand-in gang."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from app.errors import Refusal
from app.models.gang import Holding
from app.rules.ruleset import Rules, named, offered
from app.services.books import Campaign
from app.services.post_battle.effects import roll_on
from app.services.post_battle.holdings import work_territory
from app.services.post_battle.outside import scene_of
from app.services.post_battle.scene import Scope
from app.services.procedure.autoplay import autoplay
from app.services.procedure.questions import Page, Steps
from app.services.procedure.run import Run
from app.services.procedure.work import Work, procedure
from app.services.roster.fighters import hirable_types
from app.services.roster.gangs import found
from app.services.roster.recruits import enlist

INCOME = "income"


@dataclass(frozen=True)
class Trial:
    results: list[str]  # outermost first
    dice: list[int]
    credits: int
    lines: list[str]  # what the results did


@procedure("Roll")
def trial(work: Work, table: str, territory: str, gangers: int) -> Steps[str]:
    """Returns the names of the results, one on each line."""
    yield Page("roll", "Roll")
    roster, kinds = work.roster, [kind for kind, _ in hirable_types(work.roster)]
    kind = min(kinds, key=lambda each: (each.rank != "ganger", not each.gangs))
    fighters = [enlist(roster, kind) for _ in range(gangers)]
    scene = scene_of(work)
    if territory:
        scope = Scope(scene, work.rules.territories[territory])
        yield from work_territory(scope, roster.add(Holding(key=territory, stake=territory)))
    else:
        scope = Scope(scene, work.rules.tables[table], fighters[0])
        yield from roll_on(scope, work.rules.tables[table])
    return "\n".join([scope.rule.name] * bool(territory) + [row.name for row in scope.results])


def _wanted(rules: Rules, table: str, territory: str) -> tuple[str, str]:
    """The id of a table, or else of the territory whose income it is."""
    incomes = [INCOME] * any(kind.income for kind in offered(rules.territories))
    if table.casefold() in incomes and (territory or INCOME not in rules.tables):
        if not territory:
            raise Refusal("Say which territory's income to roll, with --territory.")
        return "", named(rules.territories, territory, "territory").id
    try:
        found = named(rules.tables, table, "table")
    except Refusal as error:
        names = ", ".join(sorted({*incomes, *(each.id for each in offered(rules.tables))}))
        message = f"The {rules.name} rules have no table called “{table}”. They have: {names}."
        raise Refusal(message) from error
    if territory:
        raise Refusal("A territory goes only with the income table.")
    return found.id, ""


def try_table(
    rule_set: str,
    table: str,
    territory: str = "",
    faces: Sequence[int] = (),
    seed: int | None = None,
    gang_type: str = "",
    gangers: int = 1,
) -> Trial:
    """`faces` are used in the order asked, and then random ones. A choice takes its preset."""
    with Campaign.in_memory(rule_set) as campaign:
        rules = campaign.rules
        table, territory = _wanted(rules, table, territory)
        gang_id = found(campaign, "The gang", gang_type or offered(rules.gangs)[0].id)
        run = Run(
            campaign,
            trial,
            gang_id,
            random=Random(seed),
            saves=False,
            table=table,
            territory=territory,
            gangers=gangers,
        )
        used = autoplay(run, faces=faces)
        if run.text is None:
            raise run.refusal or Refusal("The roll could not be finished.")
        credits = run.work.roster.credits - campaign.sheet(gang_id).credits
        results = run.text.splitlines()
        lines = [
            line.text for line in run.work.lines if line.text.rpartition(": ")[2] not in results
        ]
        return Trial(results, used, credits, lines)
