"""The standings table, which sorts by any column."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent

from app.services.campaign.standings import Standing
from app.ui.kit.columns import Column
from app.ui.kit.rows import Rows
from app.ui.theme import colour

_ROW = 25
_FIGURES = (
    ("Played", "battles", 52),
    ("Won", "wins", 42),
    ("Drawn", "draws", 52),
    ("Lost", "losses", 42),
    ("Territories", "territories", 72),
    ("Rep", "reputation", 42),
    ("Rating", "rating", 58),
    ("Wealth", "wealth", 62),
)


def _figure(title: str, field: str, width: int) -> Column[Standing]:
    spare = field in ("battles", "draws")
    return Column(title, lambda gang: f"{getattr(gang, field):,}", width, right=True, spare=spare)


class StandingsTable(Rows[Standing]):
    def __init__(self, *, territories: bool, reputation: bool) -> None:
        self.places: dict[str, int] = {}
        shown = {"territories": territories, "reputation": reputation}
        self.figures = [each for each in _FIGURES if shown.get(each[1], True)]
        super().__init__(
            "Standings",
            [
                Column("#", lambda gang: str(self.places[gang.id]), 40, right=True, tone="muted"),
                Column("", lambda _: "", 16),
                Column("Gang", lambda gang: gang.name, style="strong"),
                Column(
                    "Type",
                    lambda gang: gang.type_name,
                    112,
                    tone="muted",
                    style="small",
                    spare=True,
                ),
                *(_figure(*each) for each in self.figures),
            ],
            key=lambda gang: gang.id,
            tip=lambda gang: "\n".join(filter(None, (gang.name, gang.type_name, gang.player))),
            row_height=_ROW,
        )
        self.colours: Mapping[str, QColor] = {}
        self._table: Sequence[Standing] = ()
        self._sorted_by = 0
        self.titles.clicked.connect(self.sort_by)

    def show_table(self, table: Sequence[Standing]) -> None:
        self._table = table
        self.places = {gang.id: place for place, gang in enumerate(table, 1)}
        self.setMaximumHeight(_ROW * max(len(table), 4) + self.titles.height() + 6)
        self.sort_by(self._sorted_by)

    def sort_by(self, column: int) -> None:
        """Names from A, and figures from the highest."""
        self._sorted_by, table = column, list(self._table)
        if column >= 4:
            table.sort(key=attrgetter(self.figures[column - 4][1]), reverse=True)
        elif column >= 2:
            table.sort(key=lambda gang: self.columns[column].text(gang).casefold())
        self.titles.marked = column or None
        self.titles.update()
        self.set_items(table)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right sort by the neighbouring column."""
        if step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key())):
            able = [place for place, span in self.spans.items() if span.column.title]
            beyond = [place for place in able[::step] if (place - self._sorted_by) * step > 0]
            self.sort_by(beyond[0] if beyond else self._sorted_by)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for y, gang in self.in_view():
                painter.setBrush(self.colours.get(gang.id, colour("line")))
                painter.drawEllipse(QPointF(self.spans[1].left + 9, y + _ROW / 2), 4, 4)
