"""The menu bar."""

from collections.abc import Callable
from operator import methodcaller

from PySide6.QtGui import QAction, QKeySequence

from app.ui.lazy import lazy
from app.ui.shell import Shell
from app.ui.sidebar import SCREENS

Entry = tuple[str, str | Callable[[Shell], object], str, bool]  # text, deed, keys, needs a campaign

_MENUS: dict[str, list[Entry | None]] = {
    "&File": [
        ("&New campaign…", "welcome:new_campaign", "Ctrl+N", False),
        ("&Open…", "welcome:open_dialog", "Ctrl+O", False),
        ("&Example campaign…", "welcome:example_campaign", "", False),
        ("&Close campaign", lambda shell: shell.close_campaign(), "Ctrl+W", True),
        ("&Save a copy…", "safety.restore:save_copy", "Ctrl+Shift+S", True),
        ("&Restore a backup…", "safety.restore:restore_dialog", "", False),
        None,
        ("&Import a gang…", "transfer.actions:import_gang", "Ctrl+I", True),
        ("Import a gang from the clip&board…", "transfer.actions:paste_gang", "", True),
        ("Save a gang sheet &template…", "transfer.actions:save_template", "", True),
        ("E&xport the campaign's tables…", "transfer.actions:export_tables", "", True),
        None,
        ("&Print…", lambda shell: shell.print_shown(), "Ctrl+P", True),
        None,
        ("&Quit", lambda shell: shell.close(), "Ctrl+Q", False),
    ],
    "&Edit": [
        ("&Undo", lambda shell: shell.campaign.undo(), "Ctrl+Z", True),
        ("&Redo", lambda shell: shell.campaign.redo(), "Ctrl+Shift+Z; Ctrl+Y", True),
        None,
        ("&Found a gang…", "gangs.founding:found_gang", "Ctrl+G", True),
        ("Record a &battle…", "battles.record:record_battle", "Ctrl+B", True),
    ],
    "&Go": [
        (key.title(), methodcaller("go", key), f"Ctrl+{number}", True)
        for number, key in enumerate(SCREENS, 1)
    ],
    "&Help": [
        ("&Manual", "help:show_manual", "F1", False),
        ("&Explain the figures", "cards.explaining:explain", "Shift+F1", True),
        ("&About Ashledger", "help:show_about", "", False),
    ],
}


def build_menus(shell: Shell) -> list[QAction]:
    """Returns the actions that need an open campaign."""

    def run(deed: str | Callable[[Shell], object]) -> None:
        shell.attempt(lambda: (lazy(deed) if isinstance(deed, str) else deed)(shell))

    needing = []
    for title, entries in _MENUS.items():
        menu = shell.menuBar().addMenu(title)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
                continue
            text, deed, keys, needs_campaign = entry
            action = menu.addAction(text)
            action.setShortcuts(QKeySequence.listFromString(keys))
            action.triggered.connect(lambda _=False, deed=deed: run(deed))
            if needs_campaign:
                needing.append(action)
    return needing
