"""Messages, forms and file dialogs."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from platformdirs import user_documents_path
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QFormLayout, QLayout, QWidget

from app.errors import Refusal
from app.folders import preferences, remember
from app.services.roster.acts import RuleBreach
from app.ui.kit.widgets import STRETCH, boxed, button, column, label, row, scrolled

# What is left of a 1920×1080 screen at 200%, with a title bar and a task bar. Everything fits it.
SMALLEST = QSize(960, 480)


class Dialog(QDialog):
    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)

    @property
    def room(self) -> QSize:
        """No dialog is larger than the main window, which on a small screen fills it."""
        window: QWidget = self
        while parent := window.parentWidget():
            window = parent
        return window.size().expandedTo(SMALLEST)

    def prefer(self, width: int, height: int) -> None:
        """The size to open at, if there is room."""
        self.resize(QSize(width, height).boundedTo(self.room - QSize(16, 0)))

    def focusNextPrevChild(self, forward: bool) -> bool:
        from app.ui.kit.keys import order_tabs

        order_tabs(self)
        return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        from app.ui.kit.keys import press_focused

        if not press_focused(self, event):
            super().keyPressEvent(event)

    def run(self) -> bool:
        """Show it until it is closed, and say whether it was accepted."""
        accepted = self.exec() == QDialog.DialogCode.Accepted
        self.deleteLater()
        return accepted


class Message(Dialog):
    """With an `offer`, accepting the dialog takes the offer."""

    def __init__(self, parent: QWidget | None, title: str, text: str, offer: str = "") -> None:
        super().__init__(parent, title)
        self.text = label(text, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        close = button("Cancel" if offer else "OK", self.reject, "primary")
        close.setDefault(True)
        offers = [button(offer, self.accept)] if offer else []
        buttons = row(STRETCH, *offers, close)
        self.setLayout(column(label(title, "heading", wrap=True), self.text, 8, buttons, margin=20))
        self.setFixedWidth(460)
        close.setFocus()


def tell(parent: QWidget | None, title: str, text: str) -> None:
    Message(parent, title, text).run()


def offer(parent: QWidget | None, title: str, text: str, action: str) -> bool:
    return Message(parent, title, text, action).run()


def with_waiver(parent: QWidget, deed: Callable[[bool], object]) -> bool:
    """Try `deed(False)`. If the rules refuse it, offer to do `deed(True)`, with a waiver."""
    try:
        deed(False)
    except RuleBreach as breach:
        text = f"{breach}\n\nIf you allow it anyway, a waiver is recorded for the arbitrator."
        if not offer(parent, "Against the rules", text, "Allow anyway"):
            return False
        deed(True)
    return True


class Form(Dialog):
    """Labelled fields and one action. A refusal shows in the form, which stays open.

    `submit` may return False to keep the form open without a message. `also` are more buttons.
    """

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        fields: Sequence[tuple[str, QWidget | QLayout]],
        action: str,
        submit: Callable[[], object],
        intro: str = "",
        *,
        also: Sequence[QWidget] = (),
    ) -> None:
        super().__init__(parent, title)
        self._submit = submit
        self.fields = QFormLayout()
        self.fields.setSpacing(9)
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, field in fields:
            if name:
                self.fields.addRow(label(name), field)
            else:
                self.fields.addRow(field)
        self.problem = label(tone="bad", wrap=True)
        self.ok = button(action, self.submit, "primary")
        self.ok.setDefault(True)
        words = [label(intro, tone="muted", wrap=True)] if intro else []
        buttons = row(STRETCH, button("Cancel", self.reject), *also, self.ok)
        heading = label(title, "heading", wrap=True)
        self.fields.setContentsMargins(0, 0, 0, 0)
        page = self._page = boxed(self.fields)
        pieces = heading, *words, page, self.problem, buttons
        self._column = column(*pieces, gap=10, margin=20, grow=page)
        self.setLayout(self._column)
        self.setMinimumWidth(460)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Fields that outgrow the room scroll, so that the buttons stay in view."""
        super().resizeEvent(event)
        if self.height() > self.room.height() and self._page.parentWidget() is self:
            QTimer.singleShot(0, self, self._scroll)

    def _scroll(self) -> None:
        place, focused = self._column.indexOf(self._page), self.focusWidget()
        if place < 0 or self.minimumSizeHint().height() <= self.room.height():
            self.prefer(self.width(), self.height())
            return
        self.fields.setContentsMargins(0, 0, 6, 0)
        self._column.insertWidget(place, area := scrolled(self._page), 1)
        area.show()
        self._column.activate()
        self.setMinimumHeight(0)
        self.prefer(self.width() + 18, self.room.height())
        if focused:
            focused.setFocus()

    def submit(self) -> None:
        try:
            if self._submit() is not False:
                self.accept()
        except Refusal as refusal:
            self.problem.setText(str(refusal))


def file_name(text: str) -> str:
    """A user's text as a name that every system accepts, and that stays in its folder."""
    name = re.sub(r'[\x00-\x1f<>:"/\\|?*]+', " ", text)
    return " ".join(name.split())[:80].strip(". ") or "Untitled"


def last_folder() -> Path:
    return Path(preferences().get("folder") or user_documents_path())


def _dialog(parent: QWidget, title: str, kinds: str) -> QFileDialog:
    return QFileDialog(parent, title, str(last_folder()), kinds)


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        remember("folder", str(paths[0] if paths[0].is_dir() else paths[0].parent))
    return paths


def ask_open(parent: QWidget, title: str, kinds: str, *, many: bool = False) -> list[Path]:
    """`kinds` is like "Pictures (*.png *.jpg)"."""
    dialog, mode = _dialog(parent, title, kinds), QFileDialog.FileMode
    dialog.setFileMode(mode.ExistingFiles if many else mode.ExistingFile)
    return _chosen(dialog)


def ask_save(parent: QWidget, title: str, name: str, suffix: str, kind: str) -> Path | None:
    """`suffix` is like ".pdf". The path always ends in it, so no campaign is ever saved over."""
    dialog = _dialog(parent, title, f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(file_name(name) + suffix)
    path = next(iter(_chosen(dialog)), None)
    if path and not path.name.lower().endswith(suffix):
        path = path.with_name(path.name + suffix)
        if path.exists():
            raise Refusal(f"{path.name} already exists. Choose it by that name to replace it.")
    return path


def ask_folder(parent: QWidget, title: str) -> Path | None:
    dialog = _dialog(parent, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_chosen(dialog)), None)
