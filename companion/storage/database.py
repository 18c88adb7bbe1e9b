"""The open database: one connection on the event loop, and one writer at a time."""

import copy
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlite_utils
from gevent.event import Event
from gevent.lock import RLock

from companion.problems import CannotRun, Unsaved
from companion.storage import copies
from companion.storage.checks import require_sound
from companion.storage.migrations import FORMAT, migrations

FILE_NAME = "herdstone.db"
LOG_LIMIT = 8_000_000
FIRST_GROUP = 1


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=2, check_same_thread=False)
    # A commit reaches the operating system, so it survives a kill. `syncing` takes it on to the disk.
    for pragma in (
        "journal_mode = wal",
        "synchronous = normal",
        "wal_autocheckpoint = 0",
        f"journal_size_limit = {LOG_LIMIT}",
        "checkpoint_fullfsync = on",
        "foreign_keys = on",
    ):
        connection.execute(f"pragma {pragma}")
    return connection


def stamp_format(connection: sqlite3.Connection) -> None:
    connection.execute(f"pragma user_version = {FORMAT}")


class Database:
    """Cards, decks and pictures are read and written for one group: see `within`."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.gate = RLock()
        self.group = FIRST_GROUP
        self.unsynced = Event()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if self.path.exists():
                require_sound(self.path)
            self._connection = connect(self.path)
            self._db = sqlite_utils.Database(self._connection, execute_plugins=False)
            if migrations.pending(self._db) and (applied := migrations.applied(self._db)):
                copies.before_migration(self.path, len(applied))
            migrations.apply(self._db)
            stamp_format(self._connection)
        except (OSError, sqlite3.Error) as error:
            raise unwritable(folder, error) from None
        self.execute = self._db.execute

    def within(self, group: int) -> "Database":
        """The same connection, for another group."""
        if group == self.group:
            return self
        scoped = copy.copy(self)
        scoped.group = group
        return scoped

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. It may wait its turn before it begins, and must never yield once it has."""
        with self.gate:
            try:
                with self._db.atomic():
                    yield
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname == "SQLITE_FULL":
                    raise Unsaved(
                        "The host's disk is full, so nothing was saved. Free some space and try again."
                    ) from error
                raise Unsaved("The host couldn't write to its disk, so nothing was saved. Try again.") from error
            self.unsynced.set()

    def close(self) -> None:
        self._connection.close()


def unwritable(folder: Path, error: Exception) -> CannotRun:
    reason = getattr(error, "strerror", None) or error
    return CannotRun(f"Can't write to the data folder {folder} ({reason}). Choose another with --data.")


def reserve(folder: Path) -> sqlite3.Connection:
    """Keep a second server out of the folder for as long as the result stays open, on every platform."""
    try:
        lock = sqlite3.connect(folder / ".serving", timeout=0)
        lock.execute("pragma journal_mode = off")
        lock.execute("begin exclusive")
    except sqlite3.Error as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise CannotRun(
                f"Another server is already using {folder}. Stop it, or choose another with --data."
            ) from None
        raise unwritable(folder, error) from None
    return lock
