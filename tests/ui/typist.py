"""A `Driver` with no mouse: it reaches each control by Tab, and works it by keys."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QMenu, QTabBar

from app.ui.wizard.page import MENU_LENGTH
from tests.ui.driver import Driver, spoken

Key = Qt.Key
_PATIENCE = 400  # presses of one key


class Typist(Driver):
    @property
    def focused(self):
        """With no window manager, nothing activates a window again when its dialog closes."""
        QApplication.processEvents()
        if not self.top.isActiveWindow():
            self.top.activateWindow()
            QApplication.processEvents()
        return self.top.focusWidget() or self.top

    def key(self, key, widget=None):
        self.clicks += 1
        super().key(key, QApplication.activePopupWidget() or self.focused)

    def chord(self, keys):
        QTest.keySequence(self.focused, QKeySequence(keys))
        self._raise()

    def _until(self, key, arrived, what):
        for _ in range(_PATIENCE):
            if arrived():
                return
            self.key(key)
        raise AssertionError(f"{key.name} never reaches {what}, among: {self.words()}")

    def tab_to(self, widget):
        stops = (widget, widget.focusProxy())
        self._until(Key.Key_Tab, lambda: self.focused in stops, widget.accessibleName() or widget)
        return widget

    def press(self, widget, at=None):
        self.tab_to(widget)
        self.key(Key.Key_Space if widget.isCheckable() else Key.Key_Return)

    def type(self, name, text):
        self.tab_to(self.find(name))
        self.chord("Ctrl+A")
        QTest.keyClicks(self.focused, text)

    def choose(self, name, text):
        box = self.tab_to(self.find(name))
        self.key(Key.Key_Home)
        self._until(Key.Key_Down, lambda: box.currentText().startswith(text), text)

    def turn_to(self, name, text):
        bar = self.tab_to(self.find(name, QTabBar))
        place = next(n for n in range(bar.count()) if bar.tabText(n).startswith(text))
        arrow = Key.Key_Right if place > bar.currentIndex() else Key.Key_Left
        self._until(arrow, lambda: bar.currentIndex() == place, text)

    def pick(self, name, text):
        """Only moves to the row or card. Enter acts on it."""
        view = self.tab_to(self.find(name, QAbstractItemView))
        arrow = Key.Key_Down if hasattr(view, "columns") else Key.Key_Right
        self.chord("Ctrl+Home")
        self._until(arrow, lambda: text in spoken(view.currentIndex()), text)

    def from_menu(self, menu, text):
        if not isinstance(menu, QMenu):
            self.press(self.find(menu, QAbstractButton))
            menu = QApplication.activePopupWidget()

        def arrived():
            return menu.activeAction() and menu.activeAction().text().startswith(text)

        self._until(Key.Key_Down, arrived, text)
        self.key(Key.Key_Return)

    def go_to(self, wizard, control):
        page, stops = wizard.page, (wizard.page, wizard.page.editor)
        self._until(
            Key.Key_Tab, lambda: self.focused in stops and page.current.key == control.key, control
        )

    def answer(self, wizard, purpose, subject="", option=None, dice=None):
        control = self.control(wizard, purpose, subject, option)
        self.go_to(wizard, control)
        is_picked = option is not None and control.option is None
        if dice is not None:
            QTest.keyClicks(self.focused, dice)
            self.key(Key.Key_Return)
        elif is_picked and len(control.asked.question.options) > MENU_LENGTH:
            self.then(lambda _: (self.type("Search", option), self.key(Key.Key_Return)))
            self.key(Key.Key_Space)
        else:
            self.key(Key.Key_Space)
            if is_picked:
                self.from_menu(QApplication.activePopupWidget(), option)
