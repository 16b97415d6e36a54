"""Reading a gang sheet's rows out of text or a workbook. No rules are needed yet."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from python_calamine import CalamineError, SheetTypeEnum, load_workbook

from app.errors import Refusal
from app.rules.limits import MODELS_IN_GANG, NAME_LENGTH
from app.services.transfer.names import fold, printable, tidy
from app.services.words import either

COLUMNS = ("Name", "Type", "Profile", "Equipment", "Skills", "XP")
_HEADINGS = {
    "Name": ("name", "fighter", "fightername"),
    "Type": ("type", "fightertype"),
    "Profile": ("profile",),
    "Equipment": ("equipment", "gear", "weapons", "weapon", "wargear", "armour", "armor"),
    "Skills": ("skills", "skill"),
    "XP": ("xp", "exp", "experience"),
}
_COLUMN_OF = {heading: column for column, headings in _HEADINGS.items() for heading in headings}
_LISTS = ("Equipment", "Skills")  # may be spread over several columns
_BLANKS = ("", "na", "none", "null", "nan")  # once folded, so dashes too
_SEPARATORS = (",", ";", "\t", "|")
_TITLE_ROWS, _MOST_ROWS, _MOST_COLUMNS = 50, 20_000, 200
_UNPACKED_BYTES = 100_000_000
MOST_THINGS, MOST_XP = 100, 99_999
# A comma or a semicolon ends a name, unless it is in brackets.
_LISTED = re.compile(r"(?:\([^()]*\)|[^,;\r\n])+")
_COUNTED = re.compile(r"([0-9]{1,3}) ?[x×] (.+)|(.+?) \(?[x×] ?([0-9]{1,3})\)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[.,][0-9]{3}$")
NO_HEADINGS = "has no row of headings with Name and Type, so it is not a gang sheet"


@dataclass(frozen=True)
class SheetRow:
    number: int  # as a spreadsheet shows it
    name: str
    type: str
    profile: int | None
    equipment: list[str]
    skills: list[str]
    xp: int

    @property
    def place(self) -> str:
        return f"row {self.number}"


@dataclass
class Table:
    rows: list[SheetRow] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def listed(text: str) -> list[str]:
    """The names in a cell. "2x Stub gun" is two."""
    names: list[str] = []
    for name in map(tidy, _LISTED.findall(text)):
        if len(name) > NAME_LENGTH:
            raise Refusal(f"“{name[:30]}…” is over {NAME_LENGTH} characters long.")
        if counted := _COUNTED.fullmatch(name):
            names += [counted[2] or counted[3]] * int(counted[1] or counted[4])
        elif fold(name) not in _BLANKS:
            names.append(name)
        if len(names) > MOST_THINGS:
            raise Refusal(f"A row can list {MOST_THINGS} things at most.")
    return names


def _whole(text: str, column: str) -> int | None:
    if fold(text) in _BLANKS:
        return None
    # With three decimals, 1.000 or 1,000 may be a thousand.
    with suppress(ValueError):
        number = float(text.replace(",", "."))
        if number.is_integer() and 0 <= number <= MOST_XP and not _THOUSANDS.search(text):
            return int(number)
    raise Refusal(f"{column} must be a whole number up to {MOST_XP:,}, not “{text[:30]}”.")


def _columns(cells: Sequence[str]) -> list[str] | None:
    """Which of our columns each cell heads, if this is the row of headings."""
    columns = [_COLUMN_OF.get(fold(cell[:NAME_LENGTH]), "") for cell in cells[:_MOST_COLUMNS]]
    return columns if {"Name", "Type"} <= set(columns) else None


def _has_headings(grid: Iterable[Sequence[str]]) -> bool:
    return any(map(_columns, islice(grid, _TITLE_ROWS)))


def _row(number: int, columns: list[str], cells: Sequence[str], table: Table) -> SheetRow | None:
    if any(map(tidy, cells[len(columns) :])):
        raise Refusal("It has more cells than there are headings. Put quotes round its lists.")
    under = {
        column: "\n".join(cell for of, cell in zip(columns, cells, strict=False) if of == column)
        for column in COLUMNS
    }
    name, kind = tidy(under["Name"]), tidy(under["Type"])
    equipment, skills = listed(under["Equipment"]), listed(under["Skills"])
    if fold(kind) in _BLANKS:
        if "\n" in "".join(cells):
            raise Refusal("It opens a quotation mark that is not closed in the same cell.")
        if equipment or skills:
            raise Refusal("It has no Type.")
        words = tidy(" ".join(cells))[:40]
        table.remarks.append(f"Row {number} (“{words}”) has no Type, and was left out.")
        return None
    if max(len(name), len(kind)) > NAME_LENGTH:
        raise Refusal(f"A name can have {NAME_LENGTH} characters at most.")
    profile, xp = (_whole(tidy(under[column]), column) for column in ("Profile", "XP"))
    return SheetRow(number, name, kind, profile, equipment, skills, xp or 0)


def _table(grid: Iterable[Sequence[str]]) -> Table:
    table, faults = Table(), list[str]()
    numbered = enumerate(grid, 1)
    cells, columns = next((cells, found) for _, cells in numbered if (found := _columns(cells)))
    if twice := [each for each in COLUMNS if each not in _LISTS and columns.count(each) > 1]:
        raise Refusal(f"Two columns are headed {twice[0]}. Rename or remove one.")
    if unread := [
        tidy(c)[:40] for c, of in zip(cells, columns, strict=False) if fold(c) and not of
    ]:
        names = either([f"“{name}”" for name in unread[:8]], "and")
        table.remarks.append(f"Not read: {names}. The columns are {either(COLUMNS, 'and')}.")
    for number, cells in numbered:
        if number > _MOST_ROWS:
            raise Refusal(
                f"A gang sheet can have {_MOST_ROWS:,} rows at most, blank ones included."
            )
        if len(table.rows) + len(table.remarks) > 2 * MODELS_IN_GANG:
            raise Refusal(f"A gang can have {MODELS_IN_GANG} models at most.")
        if not fold("".join(cells)) or _columns(cells) == columns:
            continue
        try:
            if row := _row(number, columns, cells, table):
                table.rows.append(row)
        except Refusal as refusal:
            faults.append(f"Row {number}: {refusal}")
    if faults:
        raise Refusal("\n".join(faults[:20]))
    if len(table.rows) > MODELS_IN_GANG:
        raise Refusal(f"A gang can have {MODELS_IN_GANG} models at most.")
    if not table.rows:
        raise Refusal("The gang sheet has headings but no fighters.")
    return table


def from_text(text: str, source: str) -> Table:
    """The separator is whichever one splits a row into our headings."""
    text = printable(text)

    def grid(separator: str) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            yield from reader
        except csv.Error as error:
            raise Refusal(f"{source} cannot be read at line {reader.line_num}: {error}.") from error

    for separator in _SEPARATORS:
        if _has_headings(grid(separator)):
            return _table(grid(separator))
    raise Refusal(f"{source} {NO_HEADINGS}.")


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def _cell(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _worksheets(content: bytes) -> dict[str, list[list[str]]]:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _UNPACKED_BYTES:
                raise Refusal(f"The workbook unpacks to over {_UNPACKED_BYTES // 1_000_000} MB.")
    grids = {}
    with load_workbook(io.BytesIO(content)) as book:
        for tab in book.sheets_metadata:
            if tab.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
                last_row, last_column = sheet.end or (0, 0)
                if last_row <= _MOST_ROWS and last_column < _MOST_COLUMNS:
                    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
                    grids[tab.name] = [[_cell(getattr(c, "value", c)) for c in row] for row in rows]
    return grids


def from_workbook(content: bytes, source: str) -> Table:
    try:
        grids = _worksheets(content)
    except (CalamineError, zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise Refusal(f"{source} is not a workbook that can be read: {error}.") from error
    tabs = [name for name, grid in grids.items() if _has_headings(grid)]
    if not tabs:
        size = f"{_MOST_ROWS:,} rows and {_MOST_COLUMNS} columns"
        raise Refusal(f"{source} {NO_HEADINGS}. Worksheets past {size} are not read.")
    table = _table(grids[tabs[0]])
    if tabs[1:]:
        others = either([f"“{tidy(name)}”" for name in tabs[1:9]], "and")
        table.remarks.append(f"The worksheet “{tidy(tabs[0])}” was read, and not {others}.")
    return table
