"""Rolling any table of the rules, with its sub-rolls and effects, from any procedure."""

from collections.abc import Set

from app.models.gang import Fighter
from app.rules.tables import Row
from app.services.post_battle.effects import roll_on
from app.services.post_battle.outside import scene_of
from app.services.post_battle.scene import Scope
from app.services.procedure.questions import Steps, Subject
from app.services.procedure.work import Work


def roll_rows(
    work: Work,
    table_id: str,
    about: Subject | None = None,
    *,
    modifier: int = 0,
    facts: Set[str] = frozenset(),
) -> Steps[list[Row]]:
    """The rows rolled, outermost first. If it is about a fighter, the effects fall on them."""
    table = work.rules.tables[table_id]
    fighter = about if isinstance(about, Fighter) else None
    scope = Scope(scene_of(work), table, fighter, topic=about, facts=facts)
    yield from roll_on(scope, table, modifier=modifier)
    return scope.results


def roll_table(
    work: Work,
    table_id: str,
    about: Subject | None = None,
    *,
    modifier: int = 0,
    facts: Set[str] = frozenset(),
) -> Steps[list[str]]:
    """The names of the results, outermost first."""
    rows = yield from roll_rows(work, table_id, about, modifier=modifier, facts=facts)
    return [row.name for row in rows]
