"""The Rules screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget

from app.models.entity import MASTER
from app.services.rulebook import links
from app.services.rulebook.details import detail, standing
from app.services.rulebook.house import HouseRules, steps_in_order
from app.services.rulebook.newer import take_newer_pack
from app.services.rulebook.proposals import Proposal
from app.services.rulebook.search import Hit, Index, everything
from app.services.rulebook.sections import SECTION_WORDS
from app.services.rulebook.shapes import Reference, model_of
from app.services.rulebook.sharing import export_pack, import_pack
from app.services.rulebook.vocabulary import Option, Vocabulary
from app.ui.kit.dialogs import ask_open, ask_save
from app.ui.kit.rows import Column, Rows
from app.ui.kit.widgets import (
    STRETCH,
    Command,
    boxed,
    button,
    choice_box,
    clear,
    column,
    label,
    menu_button,
    row,
    tab_bar,
    with_side,
)
from app.ui.rules.editors import RecordForm
from app.ui.rules.long_form import LongForm
from app.ui.rules.options import Options
from app.ui.rules.pickers import choose
from app.ui.rules.reader import STANDING_TONES, Reader, detail_page
from app.ui.rules.review import carry_out
from app.ui.shell import Screen, Shell

ALL, OPTIONS, STEPS, ESTIMATES, HOUSE = range(5)
_TABS = ("All rules", "Options", "Post-battle steps", "Estimates", "House rules")
_EMPTY = {
    ALL: "Nothing matches.",
    STEPS: "Nothing matches.",
    ESTIMATES: "No estimates here: these figures all come from a book or from your club.",
    HOUSE: "No house rules here. Find a rule under All rules and press Change, or press Add.",
}
_PACKS = "Rule packs"


class RulesScreen(Screen):
    tables = frozenset({"rulebook", "houserule"})
    house: HouseRules
    names: Vocabulary
    index: Index | None = None
    _typing = False
    _options_are_stale = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.about = label(tone="muted")
        self.add = menu_button("Add", self._additions)
        self.tabs = tab_bar("Parts of the rules", _TABS, lambda _: self._list())
        columns = [
            Column[Hit]("Name", lambda each: each.entry.name),
            Column[Hit]("Kind", lambda each: each.kind, 150, tone="muted", spare=True),
            Column[Hit]("", self._note, 88, right=True, style="small"),
        ]
        self.rows = Rows[Hit]("Rules", columns, key=lambda each: each.subject, tone=self._tone)
        self.rows.least_share = 200
        self.search = self.rows.filter_box("Search the rules")
        self.search.textChanged.disconnect(self.rows.filter)
        self.search.textChanged.connect(lambda _: self._list(keep=False))
        kinds = [(section, words.plural) for section, words in SECTION_WORDS.items()]
        self.kind = choice_box("Kind of rule", [("", "Everything"), *kinds])
        self.kind.currentIndexChanged.connect(lambda _: self._list())
        self.reader, self.actions_row = Reader("The rule"), row()
        self.reader.followed.connect(self.show_subject)
        # The list answers each keystroke at once; the page follows when the typing pauses.
        self._pause = QTimer(self, singleShot=True, interval=60)
        self._pause.timeout.connect(self._read)
        self.rows.moved.connect(self._moved)
        self.options = Options(lambda values: self._try(lambda: self.house.set_options(values)))
        self.ordering = boxed(
            row(
                button("Earlier", partial(self._shift, -1)),
                button("Later", partial(self._shift, 1)),
                button("Move to…", self._move),
                STRETCH,
            )
        )
        searching = row(self.search, self.kind, grow=self.search)
        found = boxed(column(searching, self.rows, self.ordering))
        page = column(self.reader, row(self.actions_row, STRETCH), grow=self.reader)
        self.pages = QStackedWidget()
        self.pages.addWidget(boxed(with_side(page, found, 470, left=True)))
        self.pages.addWidget(self.options)
        share = menu_button("Packs", self._sharing)
        top = row(label("Rules", "title"), 6, self.about, STRETCH, self.add, share)
        self.setLayout(column(top, self.tabs, self.pages, margin=18, grow=self.pages))
        QShortcut(QKeySequence.StandardKey.Find, self, self.show_top)
        self.setFocusProxy(self.search)

    @property
    def editable(self) -> bool:
        return self.campaign.may_edit(MASTER)

    def refresh(self) -> None:
        self.house = HouseRules(self.campaign)
        rules = self.house.rules
        self.names = Vocabulary(rules)
        if self.index:
            self.index.close()
        self.index = Index(everything(rules))
        self._options_are_stale = True
        whose = "" if self.editable else " · only the arbitrator can change them"
        self.about.setText(f"{rules.name}, version {rules.version}{whose}")
        self.add.setVisible(self.editable)
        for tab in (ESTIMATES, HOUSE):
            count = sum(self._belongs(tab, each) for each in self.index.hits)
            self.tabs.setTabText(tab, f"{_TABS[tab]} ({count})" if count else _TABS[tab])
        self._list()

    def show_subject(self, subject: str) -> None:
        if not self.rows.select(subject) or self.tabs.currentIndex() == OPTIONS:
            self.search.clear()
            self.kind.setCurrentIndex(0)
            self.tabs.setCurrentIndex(ALL)
            self.rows.select(subject)
        self.rows.scrollTo(self.rows.currentIndex(), Rows.ScrollHint.PositionAtCenter)
        self._read()

    def show_top(self) -> None:
        if self.tabs.currentIndex() == OPTIONS:
            self.tabs.setCurrentIndex(ALL)
        self.search.setFocus()
        self.search.selectAll()

    def _is_changed(self, each: Hit) -> bool:
        return (each.section, each.entry.id) in self.house.changes

    def _note(self, each: Hit) -> str:
        if each.entry.banned and (ban := SECTION_WORDS[each.section].ban):
            return ban.done.capitalize()
        words = standing(each.entry, by_club=self._is_changed(each))
        return words if words in STANDING_TONES else ""

    def _tone(self, each: Hit) -> str:
        return "faint" if each.entry.banned else "accent" if self._is_changed(each) else ""

    def _belongs(self, tab: int, each: Hit) -> bool:
        if tab == ESTIMATES:
            return each.entry.basis == "estimate"
        return self._is_changed(each) if tab == HOUSE else tab == ALL

    def _list(self, *, keep: bool = True) -> None:
        tab, rules, section = self.tabs.currentIndex(), self.house.rules, self.kind.currentData()
        self.pages.setCurrentIndex(tab == OPTIONS)
        if tab == OPTIONS:
            if self._options_are_stale:
                self.options.show_rules(self.house, editable=self.editable)
            self._options_are_stale = False
            return
        hits = self.index.find(self.search.text()) if self.index else []
        self.kind.setVisible(tab != STEPS)
        self.ordering.setVisible(tab == STEPS and self.editable)
        if tab == STEPS:
            found = {each.entry.id for each in hits if each.section == "steps"}
            steps = (step for step in steps_in_order(rules) if step.id in found)
            hits = [Hit("steps", step, step.page or "A page of its own") for step in steps]
        else:
            hits = [h for h in hits if section in ("", h.section) and self._belongs(tab, h)]
        self.rows.empty = _EMPTY[ALL if self.search.text() else tab]
        self._typing = not keep
        if not keep:
            self.rows.clearSelection()
            self.rows.selectionModel().clearCurrentIndex()
        self.rows.set_items(hits)
        self._typing = False

    def _moved(self) -> None:
        if self._typing:
            self._pause.start()
        else:
            self._read()

    def _read(self) -> None:
        self._pause.stop()
        if self.actions_row.indexOf(self.window().focusWidget()) >= 0:
            self.rows.setFocus()
        clear(self.actions_row)
        current = self.rows.current
        self.subject = current.subject if current else ""
        if current is None:
            self.reader.show_page("")
            return
        at = current.section, current.entry.id
        shown = detail(self.names, *at, by_club=self._is_changed(current))
        self.reader.show_page(detail_page(shown, self.house.against_book(*at)))
        for place, (text, action) in enumerate(self._actions(current) if self.editable else ()):
            self.actions_row.addWidget(button(text, action, "" if place else "primary"))

    def _actions(self, current: Hit) -> list[Command]:
        section, key, banned = current.section, current.entry.id, current.entry.banned
        house, words = self.house, SECTION_WORDS[section]

        def proposing(text: str, propose: Callable[[], Proposal]) -> Command:
            return text, partial(self._try, propose)

        actions: list[Command] = [("Change…", partial(self._change, section, key))]
        if words.addable:
            actions.append(("Copy…", partial(self._edit, section, "", key)))
        if words.ban:
            text = words.ban.undo if banned else words.ban.do
            actions.append(proposing(text, lambda: house.ban(section, key, banned=not banned)))
        if self._is_changed(current):
            text = "Remove" if house.is_added(section, key) else "Revert to the book"
            actions.append(proposing(text, partial(house.revert, section, key)))
        return actions

    def _try(self, propose: Callable[[], Proposal], *, always_show: bool = False) -> None:
        self.shell.attempt(lambda: carry_out(self.shell, self, propose(), always_show=always_show))

    def _shift(self, places: int) -> None:
        if step := self.rows.current:
            self._try(partial(self.house.move_step, step.entry.id, places))

    def _move(self) -> None:
        if self.rows.current is None:
            return
        key, steps = self.rows.current.entry.id, steps_in_order(self.house.rules)
        place = [step.id for step in steps].index(key)
        name = steps.pop(place).name
        options = [Option(str(n), f"Before {step.name}", step.page) for n, step in enumerate(steps)]
        if to := choose(self, f"Move {name}", [*options, Option(str(len(steps)), "Last")]):
            self._shift(int(to) - place)

    def _change(self, section: str, key: str) -> None:
        if section == "settings":
            self.tabs.setCurrentIndex(OPTIONS)
            self.options.show_setting(key)
        else:
            self._edit(section, key)

    def _edit(self, section: str, key: str, like: str = "") -> None:
        """With no key it adds an entry, which may start like another."""
        house, noun = self.house, SECTION_WORDS[section].noun
        value = house.form(section, key) if key else house.new_form(section, like)
        form = RecordForm(self.names, model_of(section), links.form_fields(section), value)

        def submit() -> bool:
            return carry_out(self.shell, dialog, house.save(section, key, form.read()))

        title = f"Change {value['name']}" if key else f"New {noun}"
        dialog = LongForm(self, title, form, "Save as a house rule", submit, 900)
        if dialog.run() and not key:
            [added] = self.house.rules.section(section).keys() - house.rules.section(section).keys()
            self.show_subject(f"{section}/{added}")

    def _new(self, section: str) -> None:
        noun = SECTION_WORDS[section].noun
        options = [Option("", f"A blank {noun}"), *self.names.options(Reference(section))]
        like = choose(self, f"New {noun}: start blank, or as a copy", options)
        if like is not None:
            self._edit(section, "", like)

    def _additions(self) -> list[Command]:
        return [
            (
                f"{words.noun.capitalize()}…".replace("Item", "Weapon or other item"),
                partial(self._new, section),
            )
            for section, words in SECTION_WORDS.items()
            if words.addable
        ]

    def _sharing(self) -> list[Command | None]:
        newer = partial(self._try, lambda: take_newer_pack(self.house), always_show=True)
        export = partial(self.shell.attempt, self._export)
        return [
            ("Export house rules…", export if self.house.changes else None),
            ("Import house rules…", self._import if self.editable else None),
            None,
            ("Take the newer built-in pack…", newer if self.editable else None),
        ]

    def _export(self) -> None:
        name = f"{self.campaign.info.name} house rules"
        if path := ask_save(self, "Export house rules", name, ".toml", _PACKS):
            export_pack(self.house, path)
            self.shell.toast(f"Saved {path.name}")

    def _import(self) -> None:
        for path in ask_open(self, "Import house rules", f"{_PACKS} (*.toml)"):
            self.shell.in_background(
                f"Reading {path.name}",
                partial(import_pack, self.house, path),
                lambda proposal: carry_out(self.shell, self, proposal, always_show=True),
            )
