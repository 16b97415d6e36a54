"""Changing a gang or a card by hand, always with a reason."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QFormLayout, QLineEdit, QStackedWidget, QWidget

from app.rules.base import Entry
from app.rules.ruleset import offered
from app.services.roster import adjustments as acts
from app.services.roster.cards import STATUS_WORDS, FighterCard, Gear, Holder
from app.services.roster.roster import XP
from app.ui.gangs.clerk import Clerk
from app.ui.kit.dialogs import Form
from app.ui.kit.widgets import boxed, choice_box, label, number_box, text_box


@dataclass(frozen=True)
class Kind:
    """One kind of adjustment: its fields, and what to do with the reason."""

    title: str
    fields: list[tuple[str, QWidget]]
    submit: Callable[[str], bool]


class EntryBox(QComboBox):
    """An entry of the rules, found by typing. Any other text is a name of the player's own."""

    def __init__(self, name: str, choices: Iterable[tuple[str, str]]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        for key, text in sorted(choices, key=lambda pair: pair[1].casefold()):
            self.addItem(text, key)
        self.setCurrentIndex(-1)
        if completer := self.completer():
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)

    @property
    def key(self) -> str:
        text = self.currentText().strip()
        if self.currentIndex() >= 0 and self.itemText(self.currentIndex()) == text:
            return str(self.currentData())
        return self.itemData(self.findText(text, Qt.MatchFlag.MatchFixedString)) or ""


def _names(entries: Mapping[str, Entry]) -> list[tuple[str, str]]:
    return [(key, entry.name) for key, entry in entries.items()]


def _account(clerk: Clerk, card: FighterCard | None) -> Kind:
    scope = "fighter" if card else "gang"
    accounts = [
        (each.id, each.name) for each in offered(clerk.rules.resources) if each.scope == scope
    ]
    box = choice_box("Figure", [(XP, "XP")] * bool(card) + accounts)
    amount = number_box("Change")
    return Kind(
        "XP and counters" if card else "Credits and other resources",
        [("Figure", box), ("Change", amount)],
        lambda reason: clerk.submit(
            acts.adjust_account, box.currentData(), amount.value(), reason, card.id if card else ""
        ),
    )


def _item(clerk: Clerk, holder_id: str) -> Kind:
    items = clerk.rules.items
    box, value, note = EntryBox("Item", _names(items)), number_box("Value"), text_box("Note")
    box.currentTextChanged.connect(lambda: value.setValue((box.key and items[box.key].price) or 0))
    return Kind(
        "Add an item, or a custom one",
        [("Item", box), ("Value", value), ("Note", note)],
        lambda reason: clerk.submit(
            acts.add_item, holder_id, box.key, value.value(), reason, box.currentText(), note.text()
        ),
    )


def _mark(clerk: Clerk, card: FighterCard, *, skill: bool) -> Kind:
    title = "Skill" if skill else "Injury"
    box = EntryBox(title, _names(clerk.rules.skills if skill else clerk.rules.injuries))
    value = number_box("Adds to value")
    return Kind(
        "Add a skill" if skill else "Add an injury",
        [(title, box), *[("Adds to value", value)] * skill],
        lambda reason: clerk.submit(
            acts.add_mark,
            card.id,
            "skill" if skill else "injury",
            box.key,
            reason,
            box.currentText(),
            value.value(),
        ),
    )


def _fighter_kinds(clerk: Clerk, card: FighterCard) -> list[Kind]:
    rules, key = clerk.rules, card.id
    stat = choice_box("Characteristic", [(each.id, each.name) for each in card.stats])
    steps, value = number_box("Steps better", 0, -9, 9), number_box("Change in value")
    earlier = acts.stat_advancements(rules)
    advancement = choice_box(
        "Advancement", [(s, f"+1 {s}, value +{a.value}") for s, a in earlier.items()]
    )
    status = choice_box("Status", STATUS_WORDS.items(), card.status)
    kind = choice_box("Type", _names(acts.gang_types(clerk.desk.roster())), card.type)
    return [
        _account(clerk, card),
        _mark(clerk, card, skill=False),
        _mark(clerk, card, skill=True),
        Kind(
            "Add an earlier advancement",
            [("Advancement", advancement)],
            lambda reason: clerk.submit(
                acts.add_advancement, key, advancement.currentData(), reason
            ),
        ),
        _item(clerk, key),
        Kind(
            "A characteristic, or the value",
            [("Characteristic", stat), ("Steps better", steps), ("Change in value", value)],
            lambda reason: clerk.submit(
                acts.adjust_fighter, key, {stat.currentData(): steps.value()}, value.value(), reason
            ),
        ),
        Kind(
            "Status",
            [("Status", status)],
            lambda reason: clerk.submit(acts.adjust_status, key, status.currentData(), reason),
        ),
        Kind(
            "Type",
            [("Type", kind)],
            lambda reason: clerk.submit(acts.adjust_type, key, kind.currentData(), reason),
        ),
    ]


def _gang_kinds(clerk: Clerk) -> list[Kind]:
    sheet = clerk.sheet
    gained = choice_box("Territory", _names(clerk.rules.territories))
    lost = choice_box("Held territory", [(each.id, each.name) for each in sheet.territories])
    battles = number_box("Battles fought", max(sheet.battles, 1), 1)
    rarity = number_box("Trade roll", sheet.availability, 0, 99)
    kinds = [
        _account(clerk, None),
        _item(clerk, ""),
        Kind(
            "Battles fought elsewhere (ends founding)",
            [("Battles fought", battles)],
            lambda reason: clerk.submit(acts.end_founding, battles.value(), reason),
        ),
        Kind(
            "The trade roll",
            [("Trade roll", rarity)],
            lambda reason: clerk.submit(acts.adjust_availability, rarity.value(), reason),
        ),
    ]
    for title, box, act in (
        ("Add a territory", gained, acts.add_territory),
        ("Remove a territory", lost, acts.remove_territory),
    ):
        if box.count():
            kinds.append(Kind(title, [("Territory", box)], _with_choice(clerk, act, box)))
    return kinds


def _with_choice(clerk: Clerk, act: Callable[..., str], box: QComboBox) -> Callable[[str], bool]:
    return lambda reason: clerk.submit(act, box.currentData(), reason)


_last_reason = ""  # bringing in a gang takes many adjustments, all for one reason


def _ask(clerk: Clerk, title: str, kinds: list[Kind]) -> None:
    reason: QLineEdit = text_box("Reason", _last_reason, "Brought in from mid-campaign")
    chooser, pages = choice_box("What", enumerate(kind.title for kind in kinds)), QStackedWidget()
    for kind in kinds:
        fields = QFormLayout()
        fields.setContentsMargins(0, 0, 0, 0)
        for name, field in kind.fields:
            fields.addRow(label(name), field)
        pages.addWidget(boxed(fields))
    chooser.currentIndexChanged.connect(pages.setCurrentIndex)

    def submit() -> bool:
        global _last_reason
        _last_reason = reason.text()
        return kinds[chooser.currentIndex()].submit(reason.text())

    head: list[tuple[str, QWidget]] = [("What", chooser)] if len(kinds) > 1 else []
    intro = "It goes into the history as an adjustment, with your reason."
    Form(
        clerk.parent, title, [*head, (" ", pages), ("Reason", reason)], "Adjust", submit, intro
    ).run()


def adjust(clerk: Clerk, card: Holder | None) -> None:
    if isinstance(card, FighterCard):
        kinds = _fighter_kinds(clerk, card)
    else:
        kinds = [_item(clerk, card.id)] if card else _gang_kinds(clerk)
    _ask(clerk, f"Adjust {(card or clerk.sheet).name}", kinds)


def revalue(clerk: Clerk, item: Gear) -> None:
    value = number_box("Counts for", item.value)

    def submit(reason: str) -> bool:
        return clerk.submit(acts.revalue_item, item.id, value.value(), reason)

    _ask(clerk, f"Adjust {item.name}", [Kind("", [("Counts for", value)], submit)])


def remove_mark(clerk: Clerk, mark_id: str) -> None:
    roster = clerk.desk.roster()
    if acts.needs_reason(roster, mark_id):
        kind = Kind("", [], lambda reason: clerk.submit(acts.remove_mark, mark_id, reason))
        _ask(clerk, f"Remove {roster.mark(mark_id).name}", [kind])
    else:
        clerk.do(acts.remove_mark, mark_id)
