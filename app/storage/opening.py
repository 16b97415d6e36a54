"""Making and opening campaign files. A file that is refused is left untouched."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.errors import Refusal
from app.rules.limits import CAMPAIGN_BYTES
from app.storage.faults import DamagedFile, in_words
from app.storage.file import CampaignFile

SUFFIX = ".ashledger"
APPLICATION_ID = int.from_bytes(b"Ashl")
FORMAT_VERSION = 1


def _connect(target: str) -> sqlite3.Connection:
    # No isolation level: we issue BEGIN ourselves, so that schema changes roll back too.
    connection = sqlite3.connect(
        target, uri=True, isolation_level=None, timeout=0.2, check_same_thread=False
    )
    for pragma in ("trusted_schema = OFF", "cell_size_check = ON", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def blank() -> CampaignFile:
    """An empty campaign in memory. `save_new` puts it on disk."""
    from app.storage.schema import statements  # slow, and not needed to open a file

    connection = _connect(":memory:")
    for statement in statements():
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
    return CampaignFile(connection, None)


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise Refusal(f"{path.name} already exists, and is never replaced. Choose another name.")


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """Yields a scratch path that becomes `path` only once it is complete and on disk."""
    scratch = path.with_name(f".{os.getpid()}-{path.name}.part")
    try:
        scratch.write_bytes(b"")
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        raise Refusal(f"{path.name} cannot be written: {error.strerror}.") from error
    finally:
        if os.path.isfile(scratch):  # noqa: PTH113 - Path.is_file raises on too long a name
            scratch.unlink()


def save_new(file: CampaignFile, path: Path) -> None:
    """Write a snapshot of the campaign to a file that does not exist yet."""
    refuse_existing(path)
    with written_whole(path) as scratch, in_words(path.name):
        target = sqlite3.connect(scratch)
        try:
            file.connection.backup(target)
        finally:
            target.close()


def _inspect(connection: sqlite3.Connection, path: Path) -> None:
    def pragma(name: str) -> int:
        return int(connection.execute(f"PRAGMA {name}").fetchone()[0])

    if pragma("application_id") != APPLICATION_ID:
        raise Refusal(f"{path.name} is not an Ashledger campaign file.")
    if pragma("user_version") > FORMAT_VERSION:
        raise Refusal(f"{path.name} was made by a newer release. Update Ashledger to open it.")
    if path.stat().st_size < pragma("page_count") * pragma("page_size"):
        raise DamagedFile(f"{path.name} is damaged or cut short.")
    if connection.execute(
        "SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')"
    ).fetchone():
        raise Refusal(f"{path.name} holds triggers or views that Ashledger did not put there.")


def open_file(path: Path, *, writable: bool = True) -> CampaignFile:
    """A writable file stays locked until it is closed, so that no second window can open it."""
    if not path.is_file():
        raise Refusal(f"There is no campaign file at {path}.")
    status = path.stat()
    if status.st_size > CAMPAIGN_BYTES:
        raise Refusal(f"{path.name} is over the limit of 1 GB.")
    if writable and not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise Refusal(f"{path.name} is read-only. Make it writable, or open a copy of it.")
    with in_words(path.name):
        # Even to read, ask for write access: a crash may have left a journal to roll back.
        connection = _connect(f"{path.resolve().as_uri()}?mode=rw")
        try:
            _inspect(connection, path)
            if writable:
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
                connection.execute("BEGIN EXCLUSIVE")
                connection.execute("COMMIT")
            else:
                connection.execute("PRAGMA query_only = ON")
        except BaseException:
            connection.close()
            raise
    return CampaignFile(connection, path)
