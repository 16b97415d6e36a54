"""Full-text search over every entry in force."""

import re
import sqlite3
from dataclasses import dataclass

from app.rules.base import Entry
from app.rules.packs import Raw
from app.rules.ruleset import SECTIONS, Rules
from app.services.rulebook.sections import kind_of
from app.services.rulebook.shapes import Record, Term, Text, pieces, raw_of

_WORD = re.compile(r"[^\W_]+")
_WORDS_IN_QUERY = 12
_RANKED = "SELECT rowid FROM entries(?) ORDER BY bm25(entries, 20, 8, 4, 1)"


@dataclass(frozen=True)
class Hit:
    section: str
    entry: Entry
    kind: str
    text: str = ""  # what a search reads, beside its names

    @property
    def subject(self) -> str:
        return f"{self.section}/{self.entry.id}"


def everything(rules: Rules) -> list[Hit]:
    raw = raw_of(rules)  # at once: entry by entry, pydantic would build a schema for each class
    hits = [
        Hit(section, entry, kind_of(rules, section, entry), _text(entry, raw[section][key]))
        for section in SECTIONS
        for key, entry in rules.section(section).items()
    ]
    return sorted(hits, key=lambda each: each.entry.name.casefold().lstrip("'‘"))


def _text(entry: Entry, raw: Raw) -> str:
    """Its reminder and source, and the names, traits and reminders of its rows and profiles."""
    found = pieces(Record(type(entry)), raw)
    return " ".join(value for shape, value in found if isinstance(shape, Text | Term))


class Index:
    def __init__(self, hits: list[Hit]) -> None:
        self.hits = hits
        self._database = sqlite3.connect(":memory:")
        self._database.execute(
            "CREATE VIRTUAL TABLE entries USING fts5(name, aliases, kind, text, content='')"
        )
        with self._database:
            self._database.executemany(
                "INSERT INTO entries (rowid, name, aliases, kind, text) VALUES (?, ?, ?, ?, ?)",
                (
                    (number, hit.entry.name, " ".join(hit.entry.aliases), hit.kind, hit.text)
                    for number, hit in enumerate(hits)
                ),
            )

    def close(self) -> None:
        self._database.close()

    def find(self, typed: str) -> list[Hit]:
        """Entries with a word that starts with each word typed. Names that match come first."""
        # Only letters and digits reach the query, each word quoted, so none is read as syntax.
        words = _WORD.findall(typed)[:_WORDS_IN_QUERY]
        if not words:
            return self.hits
        query = " ".join(f'"{word}"*' for word in words)
        found = [self.hits[row] for (row,) in self._database.execute(_RANKED, [query])]
        wanted = " ".join(words).casefold()

        def distance(each: Hit) -> tuple[bool, int]:
            name = " ".join(_WORD.findall(each.entry.name)).casefold()
            return (False, len(name)) if wanted in name else (True, 0)

        return sorted(found, key=distance)
