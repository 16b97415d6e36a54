"""What the gang must still do or mend. Clicking a line goes to put it right."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from app.services.exchange.readiness import unspent_warning
from app.services.roster.cards import Breach, Todo
from app.ui.gangs.clerk import Clerk
from app.ui.kit.columns import Column
from app.ui.kit.rows import Rows
from app.ui.lazy import lazy

_ROW, _MOST_ROWS = 23, 4


@dataclass(frozen=True)
class Point:
    kind: str
    tone: str
    text: str
    remedy: Callable[[], object] | None = None


class Checklist(Rows[Point]):
    def __init__(self, clerk: Clerk, show_card: Callable[[str], object]) -> None:
        super().__init__(
            "Checklist",
            [
                Column("", lambda point: point.kind, 66, style="small-strong"),
                Column("", lambda point: point.text),
                Column("", lambda point: "Go ›" if point.remedy else "", 48, right=True),
            ],
            key=lambda point: point.text,
            tone=lambda point: point.tone,
            tip=lambda point: point.text,
            row_height=_ROW,
        )
        self.clerk, self.show_card = clerk, show_card
        self.marks_current = False
        self.chosen.connect(self._follow)
        self.clicked.connect(lambda: self._follow(self.current))

    def _follow(self, point: Point | None) -> None:
        if point and point.remedy:
            point.remedy()

    def _todo(self, todo: Todo) -> Callable[[], object] | None:
        if todo.kind == "advance":
            from app.services.roster.advancing import free_advances

            return self.clerk.wizard(free_advances)
        if todo.kind == "settle":
            from app.services.post_battle.sequence import post_battle

            return self.clerk.wizard(post_battle, battle_id=todo.key)
        if todo.kind == "gift":
            return lambda: lazy("gangs.choosing:pick_gift")(self.clerk, todo.subject, todo.key)
        if todo.kind == "skill":
            return lambda: lazy("gangs.choosing:pick_starting_skill")(self.clerk, todo.subject)
        return lambda: lazy("gangs.choosing:make_choice")(self.clerk, todo.key, todo.subject)

    def _breach(self, breach: Breach) -> Callable[[], object] | None:
        if breach.rule in ("seats", "driver"):
            return lambda: lazy("gangs.garage:find_seats")(self.clerk)
        return partial(self.show_card, breach.subject) if breach.subject else None

    def refresh(self) -> None:
        sheet, mine = self.clerk.sheet, self.clerk.may_edit
        unspent = unspent_warning(self.clerk.rules, sheet)
        legal = f"The gang breaks no rule. {unspent or 'It has nothing left to choose.'}"
        points = [
            *(
                Point("To do", "warn", t.message, self._todo(t) if mine else None)
                for t in sheet.todos
            ),
            *(
                Point("Breach", "bad", b.message, self._breach(b) if mine else None)
                for b in sheet.breaches
            ),
        ] or [Point("Legal", "warn" if unspent else "good", legal)]
        points += [Point("Waived", "muted", message) for message in sheet.waivers]
        self.setFixedHeight(_ROW * min(len(points), _MOST_ROWS) + 2)
        self.set_items(points)
