"""What Tab and Enter do, the same in the main window and in every dialog."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QPushButton, QScrollArea, QWidget


def _is_put_away(widget: QWidget) -> bool:
    """One that has only just been made counts as hidden too, until its layout shows it."""
    return widget.isHidden() and widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)


def tab_stops(piece: QWidget | QLayout | None) -> Iterator[QWidget]:
    """In reading order."""
    if isinstance(piece, QLayout):
        for item in filter(None, map(piece.itemAt, range(piece.count()))):
            yield from tab_stops(item.widget() or item.layout())
    elif piece is None or _is_put_away(piece):
        return
    elif isinstance(piece, QScrollArea) and (page := piece.widget()):
        inside = list(tab_stops(page))
        # Text that overflows has nothing else by which the keys could scroll it.
        is_stop = not inside and piece.verticalScrollBar().maximum() > 0
        piece.setFocusPolicy(Qt.FocusPolicy.TabFocus if is_stop else Qt.FocusPolicy.NoFocus)
        piece.setAccessibleName(piece.accessibleName() or page.accessibleName())
        yield from [piece] if is_stop else inside
    elif piece.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield piece
    else:
        yield from tab_stops(piece.layout())


def holds_focus(widget: QWidget) -> bool:
    """It or something in it has the focus, or will when a dialog closes."""
    focused = widget.window().focusWidget()
    return focused is not None and widget.isAncestorOf(focused)


def order_tabs(page: QWidget) -> None:
    """For each press of Tab: Qt puts a control that was added later at the very end."""
    for first, second in pairwise(tab_stops(page.layout())):
        QWidget.setTabOrder(first, second)


def press_focused(window: QWidget, event: QKeyEvent) -> bool:
    """Enter presses the button that has the focus. Qt would press a dialog's default one."""
    focused = window.focusWidget()
    entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    if not entered or not isinstance(focused, QPushButton) or focused.isCheckable():
        return False
    if not event.isAutoRepeat():
        focused.click()
    return True
