"""`Database` wraps the server's one SQLite connection, and lets one task write at a time."""

import copy
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import sqlite_utils

from companion.problems import Unsaved
from companion.runtime.tasks import Event, RLock
from companion.storage import prepare
from companion.storage.data_folder import FILE_NAME, is_full, unwritable

WAL_LIMIT = 32_000_000
FIRST_GROUP = 1
NO_GROUP = 0  # A browser with no group reads this one, which is empty and has no row.


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=2, check_same_thread=False)
    for pragma in (
        "journal_mode = wal",
        "synchronous = full",  # A commit returns only once it is on the disk.
        "fullfsync = on",  # On macOS, a plain sync stops at the drive's cache.
        f"journal_size_limit = {WAL_LIMIT}",
        "foreign_keys = on",
    ):
        connection.execute(f"pragma {pragma}")
    return connection


class Database:
    """Queries for cards, decks and pictures apply to the group in `self.group`. `within` chooses another group."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._write_lock = RLock()
        self.group = FIRST_GROUP
        self.changed = Event()  # A write sets this event, and an automatic backup clears it.
        try:
            prepare.database_file(self.path)
            self._connection = connect(self.path)
            prepare.stamp_format(self._connection)
        except (OSError, sqlite3.Error) as error:
            raise unwritable(folder, error) from None
        self._db = sqlite_utils.Database(self._connection, execute_plugins=False)
        self.execute = self._db.execute

    def within(self, group: int) -> "Database":
        """Return a `Database` for another group that shares this connection."""
        if group == self.group:
            return self
        scoped = copy.copy(self)
        scoped.group = group
        return scoped

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Run the block in one transaction, or in a savepoint if a transaction is open.

        Entering may wait for another writer. The block must never let other tasks run, because they share the
        connection.
        """
        with self._write_lock:
            changes_before = self._connection.total_changes
            if self._connection.in_transaction:
                with self._db.atomic():
                    yield
                    self._require_group_for_changes(changes_before)
                return
            if not self.path.exists():
                raise Unsaved("The host's database file has been moved or deleted, so nothing was saved. Put it back.")
            try:
                # A deferred transaction that reads first would fail at once if another process wrote meanwhile.
                self._connection.execute("begin immediate")
                yield
                self._require_group_for_changes(changes_before)
                self._connection.commit()
            except sqlite3.OperationalError as error:
                if is_full(self.path.parent, error):
                    raise Unsaved(
                        "The host's disk is full, so nothing was saved. Free some space and try again."
                    ) from error
                raise Unsaved("The host couldn't write to its disk, so nothing was saved. Try again.") from error
            finally:
                self._connection.rollback()
            if self._connection.total_changes != changes_before:
                self.changed.set()

    def _require_group_for_changes(self, changes_before: int) -> None:
        """Rows stored for NO_GROUP would be seen by every browser that has no group."""
        if self.group == NO_GROUP and self._connection.total_changes != changes_before:
            raise RuntimeError("Something was written for no group. The route must create the group first.")

    def define(self, name: str, function: Callable[..., bytes]) -> None:
        """Make a Python function callable from SQL."""
        self._connection.create_function(name, -1, function)

    def checkpoint(self) -> None:
        """Copy the WAL into the database file, even if that file has been moved. Whatever a reader or a full disk holds
        back stays in the WAL.

        Only the writing connection may checkpoint: before 3.51.3, SQLite can corrupt a file that another connection
        checkpoints.
        """
        with self._write_lock, suppress(sqlite3.Error):
            self._connection.execute("pragma wal_checkpoint(passive)").fetchall()

    def close(self) -> None:
        self._connection.close()
