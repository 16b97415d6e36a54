"""A list to tick some of."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem


class TickList(QListWidget):
    changed = Signal()

    def __init__(self, name: str, choices: Mapping[str, str], ticked: Collection[str]) -> None:
        super().__init__()
        self.setObjectName("ticks")
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._items = {key: QListWidgetItem(text, self) for key, text in choices.items()}
        for item in self._items.values():
            item.setSizeHint(QSize(0, 24))
        self.tick(ticked)
        self.setCurrentRow(0)
        self.itemChanged.connect(self.changed)

    @property
    def ticked(self) -> list[str]:
        return [k for k, item in self._items.items() if item.checkState() == Qt.CheckState.Checked]

    def tick(self, keys: Collection[str]) -> None:
        """These and no others."""
        self.blockSignals(True)
        for key, item in self._items.items():
            item.setCheckState(Qt.CheckState.Checked if key in keys else Qt.CheckState.Unchecked)
        self.blockSignals(False)
        self.changed.emit()
