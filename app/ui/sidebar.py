"""The list of screens, with undo and redo."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton

from app.services.books import Campaign
from app.ui.kit.drawing import fitted, wrapped
from app.ui.kit.widgets import STRETCH, button, column, label, row, tooltip
from app.ui.shell import Shell
from app.ui.theme import icon

SCREENS = {
    "campaign": "overview.screen:OverviewScreen",
    "calendar": "calendar.screen:CalendarScreen",
    "gangs": "gangs.screen:GangsScreen",
    "battles": "battles.screen:BattlesScreen",
    "exchange": "exchange.screen:ExchangeScreen",
    "rules": "rules.screen:RulesScreen",
    "history": "history.screen:HistoryScreen",
}
_WIDTH, _MARGIN = 176, 12


class Sidebar(QFrame):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setFixedWidth(_WIDTH)
        self.name = label(style="heading")
        self.rules = label(style="small", tone="muted")
        self.status = label(style="small", tone="muted", wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        group = QButtonGroup(self)
        for key in SCREENS:
            made = self.buttons[key] = button(f" {key.title()}")
            made.clicked.connect(lambda _=False, key=key: shell.go(key))
            made.setIcon(icon(key))
            made.setIconSize(QSize(19, 19))
            made.setCheckable(True)
            group.addButton(made)
        self.undo = button("Undo", lambda: shell.attempt(shell.campaign.undo), "link")
        self.redo = button("Redo", lambda: shell.attempt(shell.campaign.redo), "link")
        self.setLayout(
            column(
                *(self.name, self.rules, 14, *self.buttons.values(), STRETCH),
                *(self.status, 6, row(self.undo, self.redo, gap=6)),
                gap=2,
                margin=_MARGIN,
            )
        )

    def refresh(self, campaign: Campaign) -> None:
        from app.services.exchange.status import file_status

        room = _WIDTH - 2 * _MARGIN
        self.name.setText("\n".join(wrapped(campaign.info.name, "heading", room)[:3]))
        self.rules.setText(fitted(f"{campaign.rules.name} rules", "small", room))
        self.status.setText(file_status(campaign))
        for made, operation in ((self.undo, campaign.undoable()), (self.redo, campaign.redoable())):
            made.setEnabled(operation is not None)
            made.setToolTip(tooltip(f"{made.text()}: {operation.text}" if operation else ""))
