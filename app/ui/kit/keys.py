"""What Tab and Enter do, the same in the main window and in every dialog.

Tab follows the layouts. Qt's own order puts a control that was added later at the very end.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QPushButton, QScrollArea, QWidget

if TYPE_CHECKING:
    _Window = QWidget
else:
    _Window = object  # a class can have only one Qt base


def _is_put_away(widget: QWidget) -> bool:
    """One that has only just been made counts as hidden too, until its layout shows it."""
    told = widget.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide)
    return (widget.isHidden() and told) or not widget.isEnabled()


def laid_out(layout: QLayout) -> list[QWidget | QLayout]:
    """Not by `itemAt`: PySide goes on holding what that returns after Qt has freed it."""
    owner = layout.parentWidget()
    pieces: list[QWidget | QLayout] = [
        *(each for each in (owner.children() if owner else ()) if isinstance(each, QWidget)),
        *(each for each in layout.children() if isinstance(each, QLayout)),
    ]
    return sorted((each for each in pieces if layout.indexOf(each) >= 0), key=layout.indexOf)


def _read(piece: QWidget | QLayout | None) -> Iterator[tuple[QWidget, bool]]:
    """Widgets in reading order, and whether Tab stops at each."""
    if isinstance(piece, QLayout):
        for inner in laid_out(piece):
            yield from _read(inner)
    elif piece is None:
        return
    elif _is_put_away(piece):
        yield piece, False
    elif isinstance(piece, QScrollArea) and (page := piece.widget()):
        inside = list(_read(page))
        # Text that overflows has nothing else by which the keys could scroll it.
        overflows = piece.verticalScrollBar().maximum() > 0
        yield piece, overflows and not any(is_stop for _, is_stop in inside)
        yield from inside
    else:
        is_stop = bool(piece.focusPolicy() & Qt.FocusPolicy.TabFocus)
        yield piece, is_stop
        yield from () if is_stop else _read(piece.layout())


def tab_stops(piece: QWidget | QLayout | None) -> Iterator[QWidget]:
    return (widget for widget, is_stop in _read(piece) if is_stop)


def _outwards(widget: QWidget | None) -> Iterator[QWidget]:
    while widget:
        yield widget
        widget = widget.parentWidget()


def holds_focus(widget: QWidget) -> bool:
    """It or something in it has the focus, or will when a dialog closes."""
    return widget in _outwards(widget.window().focusWidget())


def tab(page: QWidget, *, forward: bool) -> bool:
    """Move the focus on, or back. False if nothing on the page takes it."""
    stops = dict(_read(page.layout()))
    order = list(stops) if forward else list(reversed(stops))
    here = next((each for each in _outwards(page.window().focusWidget()) if each in stops), None)
    start = order.index(here) + 1 if here else 0
    target = next((each for each in order[start:] + order[:start] if stops[each]), None)
    if target is None:
        return False
    for area in _outwards(target.parentWidget()):
        if isinstance(area, QScrollArea):
            area.ensureWidgetVisible(target)
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    return True


def _press_focused(window: QWidget, event: QKeyEvent) -> bool:
    """Enter presses the button that has the focus. Qt would press a dialog's default one."""
    focused = window.focusWidget()
    entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
    if not entered or not isinstance(focused, QPushButton) or focused.isCheckable():
        return False
    if not event.isAutoRepeat():
        focused.click()
    return True


class Keyed(_Window):
    """Goes before the Qt class among a window's bases."""

    def tabbed_page(self) -> QWidget:
        return self

    def focusNextPrevChild(self, forward: bool) -> bool:
        if (focused := self.focusWidget()) and not focused.isVisible():
            return super().focusNextPrevChild(forward)  # not Tab: its widget has been hidden
        return tab(self.tabbed_page(), forward=forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _press_focused(self, event):
            super().keyPressEvent(event)
