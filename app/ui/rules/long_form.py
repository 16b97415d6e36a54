"""A form dialog that scrolls, and whose controls come and go."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget

from app.ui.kit.dialogs import Form
from app.ui.kit.widgets import STRETCH, boxed, column, scrolled


def _in_reading_order(piece: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(piece, QScrollArea):
        yield from _in_reading_order(piece.widget())
    elif isinstance(piece, QLayout):
        for item in filter(None, map(piece.itemAt, range(piece.count()))):
            yield from _in_reading_order(item.widget() or item.layout())
    elif piece is not None and piece.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield piece
    elif piece is not None:
        yield from _in_reading_order(piece.layout())


class LongForm(Form):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        form: QWidget,
        action: str,
        submit: Callable[[], object],
        width: int,
    ) -> None:
        inner = column(form, STRETCH)
        inner.setContentsMargins(0, 0, 8, 0)
        super().__init__(parent, title, [("", scrolled(boxed(inner)))], action, submit)
        room = min(self.screen().availableSize().height() - 60, 700)
        self.resize(width, min(max(form.sizeHint().height() + 200, 420), room))
        next(_in_reading_order(form), self.ok).setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        # Qt would put a control that was added later at the very end of the Tab order.
        for first, second in pairwise(_in_reading_order(self.layout())):
            self.setTabOrder(first, second)
        return super().focusNextPrevChild(forward)
