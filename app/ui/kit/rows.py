"""A table of plain objects that filters as you type. Only the visible cells cost anything."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableView

from app.services.words import moment_words
from app.ui.kit.drawing import Drawing, fitted, line_height, shaped, text_width
from app.ui.kit.widgets import tooltip
from app.ui.theme import colour, font

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_PAD, _HEADER_PAD = 8, 4
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


@dataclass(frozen=True)
class Column(Generic[T]):
    title: str
    text: Callable[[T], str]
    width: int = 0  # 0 shares the spare room
    right: bool = False
    tone: str = ""
    style: str = "body"
    spare: bool = False  # left out of a narrow table, the widest first


def moment_column(title: str, at: Callable[[T], str], tone: str = "muted") -> Column[T]:
    """`at` gives a time in ISO form, or nothing."""
    return Column(
        title, lambda item: moment_words(at(item)) if at(item) else "Never", 168, tone=tone
    )


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[Any]], tip: Callable[[Any], str] | None) -> None:
        super().__init__()
        self.columns, self.tip = columns, tip
        self.items: Sequence[Any] = ()

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.items)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            item = self.items[index.row()]
            text = self.columns[index.column()].text(item)
            if role == Qt.ItemDataRole.DisplayRole:
                return text
            return tooltip(self.tip(item) if self.tip else text if len(text) > 24 else "")
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self.columns[section].title
        return None


class _Header(QHeaderView):
    """Painted in one pass, as the rows are. Qt's own calls the model dozens of times."""

    def __init__(self, columns: Sequence[Column[Any]]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.columns = columns

    def sizeHint(self) -> QSize:
        return QSize(0, line_height("small-strong") + 2 * _HEADER_PAD)

    def paintEvent(self, event: QPaintEvent) -> None:
        drawing, style = Drawing(self.width()), "small-strong"
        drawing.box(0, self.height() - 1, self.width(), 1, "line")
        for place, each in enumerate(self.columns):
            if width := self.sectionSize(place):
                x, room = self.sectionViewportPosition(place) + _PAD, width - 2 * _PAD
                # A title over figures may reach into the padding on its left.
                x, room = x - _PAD * each.right, room + _PAD * each.right
                drawing.text(
                    x, _HEADER_PAD, each.title, style, "muted", width=room, align=each.right
                )
        with QPainter(self.viewport()) as painter:
            drawing.paint(painter)


class Rows(QTableView, Generic[T]):
    """`tone` colours a whole row, `key` keeps the selection across refreshes, and `words` is
    what the filter searches, if not the columns. With no column titles there is no header."""

    moved = Signal()  # the current row is another
    chosen = Signal(object)  # by double click or Enter
    least_share = 140  # spare columns go before one with no width of its own gets less than this

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[T]],
        *,
        key: Callable[[T], object] = lambda item: item,
        tone: Callable[[T], str] = lambda _: "",
        tip: Callable[[T], str] | None = None,
        words: Callable[[T], str] | None = None,
        empty: str = "",
        row_height: int = 27,
    ) -> None:
        super().__init__()
        self.columns, self._key, self._tone, self.empty = columns, key, tone, empty
        self._words = words or (lambda item: " ".join(each.text(item) for each in columns))
        self.marks_current = True  # or only while it has the focus
        self._spare = [place for place, each in enumerate(columns) if each.spare]
        self._spare.sort(key=lambda place: -columns[place].width)
        self._all: Sequence[T] = ()
        self._index: list[str] | None = None
        self._wanted: list[str] = []
        self._model = _Model(columns, tip)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)  # or a row's last line of pixels is not repainted
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(16)
        self.verticalHeader().setDefaultSectionSize(row_height)
        self.setHorizontalHeader(header := _Header(columns))
        header.setVisible(any(each.title for each in columns))
        header.setSectionsClickable(False)
        header.setMinimumSectionSize(16)
        for place, each in enumerate(columns):
            mode = QHeaderView.ResizeMode.Fixed if each.width else QHeaderView.ResizeMode.Stretch
            header.setSectionResizeMode(place, mode)
            if each.width:
                header.resizeSection(place, each.width)
        self.selectionModel().currentRowChanged.connect(self.moved)
        self.doubleClicked.connect(self._choose)

    @property
    def items(self) -> Sequence[T]:
        """Those that pass the filter."""
        return self._model.items

    @property
    def current(self) -> T | None:
        index = self.currentIndex()
        return self.items[index.row()] if index.isValid() else None

    def set_items(self, items: Sequence[T]) -> None:
        self._all, self._index = items, None
        self._show(keep=True)

    def filter(self, text: str) -> None:
        self._wanted = text.casefold().split()
        self._show(keep=not self._wanted)

    def filter_box(self, placeholder: str) -> QLineEdit:
        """A box that filters this table. Arrows and Enter in it act on the table."""
        box = _FilterBox(self)
        box.setAccessibleName(placeholder)
        box.setPlaceholderText(placeholder)
        box.setClearButtonEnabled(True)
        box.textChanged.connect(self.filter)
        return box

    def select(self, key: object) -> bool:
        place = next((n for n, item in enumerate(self.items) if self._key(item) == key), None)
        if place is not None:
            self.setCurrentIndex(self._model.index(place, 0))
        return place is not None

    def _show(self, *, keep: bool) -> None:
        items, current = self._all, self.current
        if self._wanted:
            if self._index is None:
                self._index = [self._words(item).casefold() for item in items]
            items = [
                item
                for item, words in zip(items, self._index, strict=True)
                if all(word in words for word in self._wanted)
            ]
        scroll = self.verticalScrollBar().value()
        self.blockSignals(True)
        self._model.beginResetModel()
        self._model.items = items
        self._model.endResetModel()
        if keep and current is not None and self.select(self._key(current)):
            self.verticalScrollBar().setValue(scroll)
        elif items:
            self.setCurrentIndex(self._model.index(self._likeliest(), 0))
        self.blockSignals(False)
        self.moved.emit()

    def _likeliest(self) -> int:
        """The first whose name begins with what is typed, since Enter takes it."""
        typed, name = " ".join(self._wanted), self.columns[0].text
        names = (name(item).casefold() for item in self.items)
        return next((place for place, text in enumerate(names) if text.startswith(typed)), 0)

    def _choose(self) -> None:
        if (item := self.current) is not None:
            self.chosen.emit(item)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered and self.receivers("2chosen(PyObject)"):
            self._choose()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._spare:
            short = sum(each.width or self.least_share for each in self.columns) - self.width()
            for place in self._spare:
                self.setColumnHidden(place, short > 0)
                short -= self.columns[place].width
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Painted in one pass: a delegate would cost a call into Python for every cell and role.
        area, items = self.viewport().rect(), self.items
        with QPainter(self.viewport()) as painter:
            if not items:
                painter.setPen(colour("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                text = "Nothing matches." if self._all else self.empty
                painter.drawText(area.adjusted(12, 4, -12, -4), flags, text)
                return
            height, first = self.rowHeight(0), max(self.rowAt(0), 0)
            top = self.rowViewportPosition(first)
            visible = items[first : first + area.height() // height + 2]
            marked = self.marks_current or self.hasFocus()
            for index in self.selectionModel().selectedRows() if marked else ():
                y = top + (index.row() - first) * height
                painter.fillRect(0, y, area.width(), height, colour("selected"))
            tones, pen = [self._tone(item) for item in visible], ""
            for place, each in enumerate(self.columns):
                if self.isColumnHidden(place):
                    continue
                left, width = self.columnViewportPosition(place), self.columnWidth(place) - 2 * _PAD
                y = top + (height - line_height(each.style)) // 2 + 1
                painter.setFont(font(each.style))
                for item, tone in zip(visible, tones, strict=True):
                    text = fitted(each.text(item), each.style, width)
                    if pen != (pen := tone or each.tone or "text"):
                        painter.setPen(colour(pen))
                    slack = width - text_width(text, each.style) if each.right else 0
                    painter.drawStaticText(left + _PAD + slack, y, shaped(text, each.style))
                    y += height


class _FilterBox(QLineEdit):
    def __init__(self, table: Rows[Any]) -> None:
        super().__init__()
        self.table = table

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        if event.key() in (key.Key_Up, key.Key_Down, key.Key_Return, key.Key_Enter):
            self.table.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
