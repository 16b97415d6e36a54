"""SQLite's errors, in words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from app.errors import Refusal


class DamagedFile(Refusal):
    """The file is ours but cannot be trusted. A backup is the way out."""


_WORDS = {
    sqlite3.SQLITE_BUSY: "{} is open in another window or program. Close it there first.",
    sqlite3.SQLITE_NOTADB: "{} is not an Ashledger campaign file.",
    sqlite3.SQLITE_FULL: "The disk that holds {} is full. Nothing was changed.",
    sqlite3.SQLITE_READONLY: "{} or its folder is read-only. Nothing was changed.",
    sqlite3.SQLITE_CANTOPEN: "{} cannot be opened. Check its folder and your permissions.",
    sqlite3.SQLITE_IOERR: "The disk that holds {} failed or is full. Nothing was changed.",
}


@contextmanager
def in_words(name: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_CORRUPT:
            raise DamagedFile(f"{name} is damaged or cut short.") from error
        if code in _WORDS:
            raise Refusal(_WORDS[code].format(name)) from error
        raise
