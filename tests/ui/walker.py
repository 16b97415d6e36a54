"""A seeded random walk over the real widgets, in a master file and a player's copy.

Each step uses one thing that is visible and enabled. Chance alone would seldom finish a battle, so
the walker mostly follows a route: a few moves by name, with chance filling in the dialogs.
"""

import os
import re
import sys
import traceback
from collections import Counter, deque
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from unittest.mock import patch
from uuid import UUID

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QWidget
from shiboken6 import delete

from app.errors import Refusal
from app.folders import remember
from app.models.history import Operation
from app.rules.limits import NAME_LENGTH
from app.services.books import Campaign
from app.services.check import check
from app.services.demo.example import make_example
from app.services.exchange.hand_outs import write_hand_out
from app.services.exchange.updates import make_copy, read_hand_out
from app.services.roster import fighters
from app.services.roster.gangs import rename_gang
from app.ui.kit.progress import Progress
from app.ui.table.view import TableView
from app.ui.window import MainWindow
from app.ui.wizard.wizard import Wizard
from tests.ui import walk_audits as audits
from tests.ui.walk_moves import Move, menu_moves, moves_of

_GANG = ("menu Gangs", "click Gangs", "pick Gangs")
_BATTLE = ("menu Battles", "click (‹ )?Battles", "pick Battles")
_DUE = ("menu Campaign", "pick Due next")
_ONWARD = "press (?!Resume)"
_HERE = "^(?!menu |.* Resume|click (Campaign|Calendar|Gangs|.*Battles|Exchange|Rules|History)$)"
_TO_TABLE = (*_BATTLE[:2], ". Schedule", ". Prepare", ". Prepare", ". Play at")
# How many of each are in the deck, and patterns for its moves' names. One not on offer is skipped.
ROUTES = (
    (5, (*_DUE, ". (Record the|Accept|Settle)")),
    (1, ("menu Record a battle",)),
    (1, (*_BATTLE, ". Settle")),
    (1, (*_BATTLE, ". More", "menu ")),
    (1, (*_BATTLE, "click (Amend|Receipt)")),
    (1, (*_TO_TABLE, *[_HERE] * 25, ". End the battle")),
    (1, (*_GANG, "tab Fighters", "press Hire")),
    (1, (*_GANG, "tab Fighters", "tab Trading", *("pick Cards", "pick Trading", ". Buy") * 3)),
    (2, (*_GANG, "tab Fighters", *("pick Cards", "click Actions", "menu ") * 2)),
    (1, (*_GANG, "tab Gear", "pick Cards", *("right-click (On the card|Stash)", "menu ") * 3)),
    (1, (*_GANG, *("click Gang$", "menu ") * 2)),
    (1, (*_GANG, "click Gang$", "menu Adjust", "click Actions", "menu Adjust")),
    (1, (*_GANG, "tab ", *[_HERE] * 6)),
    (1, ("menu Calendar", "tab Cycles", _HERE, _HERE, _ONWARD)),
    (1, ("menu Calendar", "tab Challenges", ". Challenge", *[_HERE] * 3)),
    (1, ("menu Calendar", "tab ", *[_HERE] * 8, "click Arrange", "menu ")),
    (2, ("menu Rules", "tab All", "choose Kind", "pick Rules", ". Change", _HERE, "press Resume")),
    (
        1,
        ("menu Rules", "tab All", "choose Kind", *("pick Rules", "click (Ban$|Switch|Revert)") * 2),
    ),
    (1, ("menu Rules", "tab ", "pick Rules", *[_HERE] * 5, "click Add", "menu ")),
    (1, ("menu Exchange", "tab ", *[_HERE] * 3, _ONWARD)),
    (1, ("menu Undo", "menu Undo", "menu Redo", "menu ")),
    (1, ("press Resume",)),
)
_ARRIVING = ("menu Exchange", "tab Inbox", ". (Add reports|Open a hand-out)", ". (Accept|Admit)")
_LEAVING = ("menu Exchange", ". (Hand out to all|Save a report)")
_RARE = re.compile(r"click (Throw away|Finish later|Undo|Redo)|menu (Example|Close|New c)")
_PATIENCE = 40  # steps in one dialog before giving it up; a wizard's page gets three times that
_DEBOUNCE_MS = 200
_TURNS = 4  # of the event loop between moves, in which new widgets are laid out, shown and painted


@dataclass
class Fault:
    what: str
    where: str
    detail: str
    trail: list[str]

    def __str__(self):
        return "\n    ".join([f"{self.what} [{self.where}]", self.detail, *self.trail])


@dataclass
class Outcome:
    steps: int = 0
    undone: int = 0  # operations undone while comparing rows
    faults: dict[str, Fault] = field(default_factory=dict)
    operations: Counter = field(default_factory=Counter)
    places: Counter = field(default_factory=Counter)
    given_up: Counter = field(default_factory=Counter)  # wizards that went on refusing


class Walker:
    """Everything that it reads or writes is in `folder`. It never prints or opens a program."""

    def __init__(self, folder: Path, rule_set: str, seed: int, cycles: int = 0):
        self.folder, self.rule_set, self.seed, self.cycles = folder, rule_set, seed, cycles
        self.master, self.copy = folder / "Master.ashledger", folder / "Copy.ashledger"
        self.random, self.outcome = Random(seed), Outcome()
        self.trail = deque(maxlen=14)
        self.now = datetime.now(UTC)
        self._deck, self._route, self._used, self._busy = [], deque(), Counter(), []
        # For each file: by the operation that Undo would take back, the rows at that time.
        self._marks = {self.master: {}, self.copy: {}}
        self._left, self._idle, self._loop = 0, 0, QEventLoop()

    def walk(self, sittings: int, steps: int) -> Outcome:
        """Two sittings in three are at the master; they pass files to each other by the widgets."""
        with ExitStack() as stack:
            self._fence(stack)
            self._set_up()
            self.window = MainWindow()
            stack.callback(delete, self.window)  # at once, which stops the ticks
            stack.callback(self.window.close)
            self.window.setGeometry(0, 0, audits.WIDTH, audits.HEIGHT)
            self.window.changed.connect(self._note)
            self.window.show()
            self._arm()
            self._open(self.master)
            for number in range(sittings):
                self._sit(self.copy if number % 3 == 1 else self.master, steps)
            self._open(self.master)
            self._rewind(redo=False)
        return self.outcome

    def _fence(self, stack):
        ids, dice = Random(f"ids {self.seed}"), Random(f"dice {self.seed}")
        stack.enter_context(patch.dict(os.environ, ASHLEDGER_HOME=str(self.folder / "home")))
        for target, stand_in in {
            "app.models.entity.uuid4": lambda: UUID(int=ids.getrandbits(128), version=4),
            "app.services.procedure.run.SystemRandom": lambda: dice,
            "app.ui.kit.dialogs._chosen": self._choose_files,
            "app.ui.printing.dialog.PrintDialog._print": lambda _: None,
            "PySide6.QtGui.QDesktopServices.openUrl": lambda _: True,
            "sys.excepthook": lambda _, error, __: self._caught(error),
        }.items():
            stack.enter_context(patch(target, stand_in))
        remember("folder", str(self.folder))

    def _set_up(self):
        make_example(self.master, self.rule_set, 3, self.cycles, self.seed)
        hand_out = self.folder / "home" / "first"
        with Campaign.open(self.master) as master:
            _name_awkwardly(master)
            write_hand_out(master, master.gangs()[0].id, hand_out)
        make_copy(read_hand_out(hand_out), self.copy)
        picture = QImage(60, 80, QImage.Format.Format_RGB32)
        picture.fill(QColor("teal"))
        picture.save(str(self.folder / "portrait.png"))

    def _choose_files(self, dialog):
        dialog.deleteLater()
        if self.random.random() < 0.05:
            return []
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            return [self.folder]
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            return [self.folder / Path(dialog.selectedFiles()[0]).name]
        patterns = re.findall(r"\*\.\w+", " ".join(dialog.nameFilters()))
        found = sorted(path for pattern in patterns for path in self.folder.glob(pattern))
        return [self.random.choice(found)] if found else []

    def _fault(self, what, detail):
        where = f"{self.rule_set} seed {self.seed} step {self.outcome.steps}, {self._place()}"
        self.outcome.faults.setdefault(what, Fault(what, where, detail, list(self.trail)))

    def _caught(self, error):
        if not isinstance(error, Refusal):
            last = traceback.extract_tb(error.__traceback__)[-1:]
            where = "".join(f" in {Path(each.filename).name}:{each.name}" for each in last)
            self._fault(type(error).__name__ + where, "".join(traceback.format_exception(error)))

    def _note(self, changed):
        drafting = changed.rules and self.window.banner.drafts
        self.outcome.operations[changed.operation.name + " with a draft open" * bool(drafting)] += 1
        if changed.operation.kind == "received" and self.window.campaign.me:
            self._marks[self.copy].clear()  # what came from the master is not for a copy to undo

    @property
    def _top(self):
        return QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window

    def _place(self):
        top = QApplication.activeModalWidget() or self.window.stack.currentWidget()
        if isinstance(top, Wizard):
            page = top.procedure.leaf.page.key
            return (
                f"{top.procedure.draft.procedure}/{re.sub('.[0-9a-f]{8}-[0-9a-f-]{27}', '', page)}"
            )
        at_table = any(each.isVisible() for each in top.findChildren(TableView))
        return "TableView" if at_table else type(top).__name__

    def _open(self, path):
        self.window.open_campaign(path)
        self._file = path
        self._mark()

    def _at_home(self):
        return self.window.opened is not None and self.window.opened.file.path == self._file

    def _sit(self, path, steps):
        self._open(path)
        for route, length in ((_ARRIVING, steps), (_LEAVING, len(_LEAVING))):
            self._route, self._left = deque(route), length
            self._loop.exec()
            self.window.open_campaign(path)
        if path == self.copy:
            self._rewind(redo=True)
            self._marks[path].clear()

    def _mark(self):
        campaign = self.window.campaign
        self._marks[self._file].setdefault(_id(campaign.undoable()), audits.rows_of(campaign))
        for words in check(campaign):
            self._fault("The books do not check", words)

    def _rewind(self, *, redo):
        """Undo back to the first mark, comparing rows at each."""
        campaign = self.window.campaign
        self._mark()
        end, undone = audits.rows_of(campaign), 0
        done = {each.id for each in campaign.file.find(Operation, "WHERE state = 'done'")}
        marks = {key: rows for key, rows in self._marks[self._file].items() if key in {"", *done}}
        try:
            while marks:
                if (key := _id(campaign.undoable())) in marks:
                    self._compare("undoing", marks.pop(key))
                if marks:
                    campaign.undo()
                    undone += 1
            if redo:
                for _ in range(undone):
                    campaign.redo()
                self._compare("redoing", end)
        except Refusal as refusal:
            self._fault("Undo or redo was refused", str(refusal))
        self.outcome.undone += undone
        self._mark()

    def _compare(self, doing, rows):
        if found := audits.differences(rows, audits.rows_of(self.window.campaign)):
            self._fault(f"Rows differ after {doing}", "\n".join(found[:5]))

    def _arm(self, wait=0):
        QTimer.singleShot(wait, self.window, self._tick)

    def _tick(self):
        """A move that opens a dialog blocks, and the next tick comes in the dialog's own loop."""
        top = self._top
        waiting = isinstance(top, Progress) or top in self._busy
        self._arm(5 if waiting else 0)
        self._idle += 1
        if waiting or self._idle < _TURNS or (top is self.window and not self._loop.isRunning()):
            return
        if top is self.window and self._left <= 0:
            self._loop.quit()
            return
        self._busy.append(top)
        self._idle = 0
        try:
            self._step(top)
        except Exception as error:
            sys.excepthook(type(error), error, None)
        finally:
            self._busy.pop()
            self._idle = 0

    def _step(self, top):
        self.now += timedelta(minutes=20)
        if self.window.opened:
            self.window.opened.file.clock = lambda: self.now
        for timer in top.findChildren(QTimer):  # so that a seed does not depend on the machine
            if timer.isActive() and timer.isSingleShot() and timer.interval() <= _DEBOUNCE_MS:
                timer.stop()
                timer.timeout.emit()
                return
        self._left -= top is self.window or self._left > 3
        self.outcome.steps += 1
        if top is self.window and not self._at_home() and self.random.random() < 0.1:
            self.window.open_campaign(self._file)
        if top is self.window and self._at_home() and self.random.random() < 0.05:
            self._mark()
        visible = [each for each in top.findChildren(QWidget) if each.isVisible()]
        visible = [each for each in visible if each.window() is top]
        place = self._place()
        self.outcome.places[place] += 1
        for what, detail in audits.widget_faults(top, visible):
            self._fault(f"{what}, in {type(top).__name__}", f"{top.windowTitle()[:60]}: {detail}")
        self.window.resize(audits.WIDTH, audits.HEIGHT)
        move = self._next_move(top, visible)
        self._used[move.name] += 1
        self.trail.append(entry := f"{place}: {move.name[:60]}")
        if isinstance(chose := move.make(), str) and self.trail[-1] is entry:
            self.trail[-1] += f" = {chose[:40]!r}"

    def _next_move(self, top, visible):
        if isinstance(top, QMenu):
            moves = [*menu_moves(top), Move("dismiss", top.close, 0.05)]
            wanted = self._route and self._route[0].startswith("menu ") and self._route.popleft()
            return self._any([m for m in moves if wanted and re.match(wanted, m.name)] or moves)
        moves = list(moves_of(visible, self.random))
        if top is not self.window:
            return self._in_dialog(top, moves)
        moves += [each for each in menu_moves(top.menuBar(), 0.15) if each.name != "menu Quit"]
        if not self._route:
            if not self._deck:
                self._deck = [route for copies, route in ROUTES for _ in range(copies)]
                self.random.shuffle(self._deck)
            self._route += self._deck.pop()
            self._route += [""] * self.random.choice((0, 0, 1, 2, 5))
        while self._route:
            pattern = self._route.popleft()
            if fitting := [move for move in moves if re.search(pattern, move.name)]:
                return self._any(fitting)
        return self._any(moves)

    def _in_dialog(self, dialog, moves):
        """The longer it stays, the more it wants to finish."""
        page = dialog.procedure.leaf.page.key if isinstance(dialog, Wizard) else ""
        stay = (dialog.property(f"stay {page}") or 0) + 1
        dialog.setProperty(f"stay {page}", stay)
        if isinstance(dialog, Wizard):
            for fault in audits.dead_ends(dialog.procedure):
                self._fault(*fault)
        if stay > _PATIENCE * (3 if isinstance(dialog, Wizard) else 1) or not moves:
            if isinstance(dialog, Wizard):
                self._give_up(dialog)
            thrown = (move for move in moves if move.name == "click Throw away")
            return next(thrown, Move("escape", dialog.reject))
        total = sum(move.weight for move in moves)
        unsettled = any(move.name == "settle" for move in moves)

        def keenness(move):
            if move.name.startswith("press") and not unsettled:
                return total * stay / (10 if isinstance(dialog, Wizard) else 25)
            if re.match("click (Cancel|Done|Close)", move.name):
                return 1 + total * (stay / 9) ** 3
            return 5 if move.name.startswith("fill") else 1

        return self._any([Move(m.name, m.make, m.weight * keenness(m)) for m in moves])

    def _give_up(self, wizard):
        """The rules may refuse to go on, with a reason. A page may not just stand still."""
        run = wizard.procedure
        wizard.go_on()
        if wizard.isVisible() and (run.refusal or run.text) and wizard.problem.text():
            self.outcome.given_up[f"{self._place()}: {wizard.problem.text()[:120]}"] += 1
        elif wizard.isVisible() and run.open_questions and wizard.problem.text():
            labels = [asked.question.label for asked in run.open_questions]
            self._fault(f"No way forward: {self._place()}", ", ".join(labels))

    def _any(self, moves):
        """What has been used least is likelier."""
        weights = [
            move.weight
            * (0.15 if _RARE.match(move.name) else 1)
            * (1 + 2 / (1 + self._used[move.name]))
            for move in moves
        ]
        return self.random.choices(moves, weights)[0]


def _name_awkwardly(campaign):
    """So that every screen meets markup and the longest names from its first step."""
    with campaign.operation("rename") as edit:
        info = campaign.info
        info.name = _long_name("")
        edit.put(info)
        edit.say("Renamed the campaign")
    for number, gang in enumerate(campaign.gangs()[:2]):
        rename_gang(campaign, gang.id, _long_name(number), _long_name(""))
        for card in campaign.sheet(gang.id).members[:2]:
            campaign.do(gang.id, fighters.rename, card.id, _long_name(card.name))


def _long_name(mark):
    return f"{mark}{audits.MARKUP} ".ljust(NAME_LENGTH, "W")


def _id(operation):
    return operation.id if operation else ""
