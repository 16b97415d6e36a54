"""The battle sheet: the scenario, and grids to fill in by pen for the post-battle wizard."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from app.printing.faces import points_of
from app.printing.flow import then_columns
from app.printing.marks import Band, Style, gap, together
from app.printing.page import BODY, BOLD, GUTTER, LOOK, SMALL, day_words, section, title
from app.printing.tables import Cell, Column, table
from app.printing.words import Run, dotted, paragraph
from app.rules.post_battle import Tally
from app.rules.ruleset import Rules, offered
from app.services.battle.briefing import Briefing, SideBriefing
from app.services.roster.cards import FighterCard

_GRID = replace(LOOK, air=3.2, grid=True)
_ROUNDS = 12
_STRANGERS = 8  # empty rows for an opponent whose fighters are not in the file


def _ticks(*headings: str) -> list[Column]:
    return [Column(heading, align="centre", width=30) for heading in headings]


def _counts(tallies: Sequence[Tally], scope: str) -> list[Column]:
    return [Column(t.name, align="centre", width=48) for t in tallies if t.scope == scope]


def _scenario(told: Briefing, width: float) -> list[Band]:
    def entries(paragraphs: Sequence[tuple[str, str]]) -> list[Band]:
        return [
            band
            for name, words in paragraphs
            for band in together([gap(3), *paragraph([(f"{name}  ", BOLD), (words, BODY)], width)])
        ]

    return [
        *section(told.scenario.name, width, entries(told.rules)),
        *section("Conditions", width, entries(told.conditions)),
    ]


def _result(told: Briefing, width: float) -> list[Band]:
    counts = _counts(told.tallies, "gang")
    outcomes = ["Won", "Lost", *["Drew"] * told.scenario.draws]
    ticks = _ticks(*outcomes, "Bottled", "Held the field")
    columns = [Column("Gang", share=1), *ticks, *counts, Column("Rounds played")]
    rows: list[list[Cell]] = [
        [[(each.side.name, BOLD)], *[1] * len(ticks), *[""] * len(counts), _ROUNDS]
        for each in told.sides
    ]
    return together(section("Result", width, table(columns, rows, width, _GRID), told.result))


def _who(card: FighterCard, side: SideBriefing) -> list[Run]:
    reserve = bool(side.crew) and side.crew and side.crew.members[card.id].state == "reserve"
    about = dotted(card.type_name, card.set_name, "reserve" if reserve else "")
    return [(f"{card.name}  ", BOLD), (about, SMALL)]


def _fighters(told: Briefing, side: SideBriefing, width: float) -> list[Band]:
    counts = _counts(told.tallies, "fighter")
    ticks = _ticks("Out of action", "Seriously injured")
    columns = [
        Column("Fighter", share=1.25),
        Column("Wounds"),
        Column("Flesh wounds"),
        *_ticks("Fought"),
        *ticks,
        Column("Enemies taken out, and their ranks", share=1),
        *counts,
        Column("Injury roll", align="centre", width=34),
    ]
    blanks: list[Cell] = [1, *[1] * len(ticks), "", *[""] * len(counts), ""]
    rows: list[list[Cell]] = [
        [
            _who(card, side),
            points_of(card.stats, "Wounds"),
            points_of(card.stats, "Toughness"),
            *blanks,
        ]
        for card in side.fighters
    ]
    return table(columns, rows or [["", 3, 3, *blanks]] * _STRANGERS, width, _GRID)


def _vehicles(side: SideBriefing, width: float) -> list[Band]:
    columns = [
        Column("Vehicle and part", share=1),
        Column("Toughness lost", width=90),
        Column("Wounds lost", width=90),
    ]
    rows: list[list[Cell]] = [
        [
            [(f"{card.name}  " * (part is card.parts[0]), BOLD), (part.name, BODY)],
            points_of(part.part, "Toughness"),
            points_of(part.part, "Wounds"),
        ]
        for card in side.vehicles
        for part in card.parts
    ]
    return [gap(5), *table(columns, rows, width, replace(_GRID, air=1.5))] if rows else []


def _side(told: Briefing, side: SideBriefing, width: float) -> list[Band]:
    cards = side.underdog_cards
    about = dotted(
        side.side.role.capitalize(),
        side.method,
        "" if side.cost is None else f"crew worth {side.cost:,}",
        f"{cards} extra tactics card{'s' * (cards != 1)}" * bool(cards),
    )
    grids = [*together(_fighters(told, side, width)), *_vehicles(side, width)]
    return section(side.side.name, width, grids, about)


def _afterwards(told: Briefing, rules: Rules, width: float) -> list[Band]:
    steps = sorted(offered(rules.steps), key=lambda step: step.order)
    gangs = [each.side.name for each in told.sides if each.sheet]
    bands: list[Band] = []
    for at in range(0, len(gangs) if steps else 0, 3):
        names = gangs[at : at + 3]
        columns = [Column("Step", share=0.9), *(Column(name, share=1) for name in names)]
        rows: list[list[Cell]] = [
            [[(f"{n}  ", Style(8.5, "bold", "accent")), (step.name, BODY)], *[""] * len(names)]
            for n, step in enumerate(steps, 1)
        ]
        bands += together(
            [gap(6 * bool(at)), *table(columns, rows, width, replace(_GRID, air=4.5))]
        )
    return section("After the battle", width, bands, "dice and decisions, in the wizard's order")


def battle_sheet(told: Briefing, rules: Rules, width: float, height: float) -> list[Band]:
    day = day_words(date.fromisoformat(told.battle.day))
    under = dotted(told.scenario.name, day, told.stake and f"At stake: {told.stake}")
    half = (width - GUTTER) / 2
    head = title("Battle sheet", told.title, under, width)
    return [
        *then_columns(head, _scenario(told, half), half, 2, GUTTER, height),
        *_result(told, width),
        *(band for side in told.sides for band in _side(told, side, width)),
        *_afterwards(told, rules, width),
    ]
