"""The menus of a card and of the gang."""

from collections.abc import Callable
from functools import partial

from app.services.roster import fighters, gear, vehicles
from app.services.roster.advancing import advance
from app.services.roster.cards import FighterCard, Holder, VehicleCard
from app.services.roster.checklist import open_choices
from app.services.roster.notes import note_on, portraits, set_portrait, who_reads, write_note
from app.ui.gangs import adjusting, choosing, garage
from app.ui.gangs.clerk import Clerk
from app.ui.kit.dialogs import Form, ask_open
from app.ui.kit.widgets import Command, notes_box, text_box

Commands = list[Command | None]


def _named(clerk: Clerk, title: str, text: str, submit: Callable[[str], object]) -> None:
    name = text_box("Name", text)
    name.selectAll()
    Form(clerk.parent, title, [("Name", name)], "Save", lambda: submit(name.text())).run()


def _rename(clerk: Clerk, card: Holder) -> None:
    _named(clerk, "Rename", card.name, lambda name: clerk.submit(fighters.rename, card.id, name))


def _add_set(clerk: Clerk, card: Holder) -> None:
    _named(clerk, "New equipment set", "", lambda name: clerk.submit(gear.add_set, card.id, name))


def _notes(clerk: Clerk, card: Holder) -> None:
    campaign, gang_id = clerk.desk.campaign, clerk.desk.gang_id
    box = notes_box("Notes", note_on(campaign, gang_id, card.id))

    def save() -> None:
        write_note(campaign, gang_id, card.id, card.name, box.toPlainText())

    intro = who_reads(campaign)
    Form(clerk.parent, f"Notes on {card.name}", [("", box)], "Save", save, intro).run()


def _portrait(clerk: Clerk, card: Holder, *, remove: bool = False) -> None:
    # HEIC cannot be read, but whoever picks one is told how to convert it.
    kinds = "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif *.tif *.tiff *.heic *.heif)"
    for path in [None] if remove else ask_open(clerk.parent, f"Portrait of {card.name}", kinds):
        work = partial(set_portrait, clerk.desk.campaign, clerk.desk.gang_id, card.id, path)
        clerk.shell.in_background("Saving the portrait", work)


def choice_commands(clerk: Clerk, card: FighterCard | None) -> Commands:
    scope, tags = ("fighter", card.tags) if card else ("gang", clerk.sheet.tags)
    return [
        (
            f"{choice.name}…",
            partial(choosing.make_choice, clerk, choice.id, card.id if card else ""),
        )
        for choice in open_choices(clerk.rules, scope, tags)
    ]


def _fighter(clerk: Clerk, card: FighterCard) -> Commands:
    sheet, key = clerk.sheet, card.id
    adjust: Command = ("Adjust…", lambda: adjusting.adjust(clerk, card))
    if not card.on_roster:
        return [("Notes…", lambda: _notes(clerk, card)), adjust]
    commands: Commands = [
        ("Advance…", clerk.wizard(advance, fighter_id=key) if card.can_advance else None),
        ("Rename…", lambda: _rename(clerk, card)),
        ("Duplicate, with gear", clerk.later(fighters.duplicate, key)),
        *choice_commands(clerk, card),
    ]
    if sheet.vehicles:
        commands.append(("Seat…", lambda: garage.seat_fighter(clerk, card)))
    if "equipment-sets" in card.tags or card.sets:
        commands.append(("New equipment set…", lambda: _add_set(clerk, card)))
        commands += [
            (f"Remove the set {each.set_name}", clerk.later(gear.remove_set, key, each.set_name))
            for each in card.sets
        ]
    if not clerk.desk.is_draft:
        commands += [
            None,
            ("Notes…", lambda: _notes(clerk, card)),
            ("Portrait…", lambda: _portrait(clerk, card)),
        ]
        if key in portraits(clerk.desk.campaign, sheet.id):
            commands.append(("Remove the portrait", lambda: _portrait(clerk, card, remove=True)))
    commands += [
        None,
        ("Move earlier", clerk.later(fighters.reorder, key, -1)),
        ("Move later", clerk.later(fighters.reorder, key, 1)),
        None,
        adjust,
    ]
    if "fresh" in card.tags:
        commands.append(("Dismiss, with a refund", clerk.later(fighters.dismiss, key)))
    if not sheet.founding:
        commands.append(("Retire", clerk.later(fighters.retire, key)))
    return commands


def _vehicle(clerk: Clerk, card: VehicleCard) -> Commands:
    bill = vehicles.repair_bill(clerk.rules, clerk.sheet, card)
    stow = "Take from the stash" if card.stashed else "Put in the stash"
    mending: Commands = [
        ("Damage…", lambda: garage.mark_damage(clerk, card)),
        (f"Repair for {bill}", clerk.later(vehicles.repair, card.id) if card.damage else None),
    ]
    return [
        ("Crew…", lambda: garage.pick_crew(clerk, card)),
        *(mending if "repair-price" in clerk.rules.settings else ()),
        ("Rename…", lambda: _rename(clerk, card)),
        None,
        ("Adjust…", lambda: adjusting.adjust(clerk, card)),
        (stow, clerk.later(vehicles.stow, card.id, not card.stashed)),
        ("Dismantle", clerk.later(vehicles.dismantle, card.id)),
    ]


def card_commands(clerk: Clerk, card: Holder | None) -> Commands:
    if not clerk.may_edit:
        return [("Only its own player can change this gang", None)]
    if isinstance(card, FighterCard):
        return _fighter(clerk, card)
    if isinstance(card, VehicleCard):
        return _vehicle(clerk, card)
    return [("Adjust the gang…", lambda: adjusting.adjust(clerk, None))]
