"""Before a database is opened, this module creates it if it is new, checks it, and migrates it if it is old."""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

import sqlite_utils

from companion.problems import CannotRun
from companion.storage import data_folder, integrity
from companion.storage.backups import copying
from companion.storage.migrations import FORMAT, migrations

logger = logging.getLogger(__name__)


def stamp_format(connection: sqlite3.Connection) -> None:
    connection.execute(f"pragma user_version = {FORMAT}")


def _migrate(connection: sqlite3.Connection) -> None:
    migrations.apply(sqlite_utils.Database(connection, execute_plugins=False))
    stamp_format(connection)


def database_file(path: Path) -> None:
    data = path.parent
    if not path.exists():
        _create(path)
    wal = Path(f"{path}-wal")
    # The WAL is read first, because SQLite discards the frames after a damaged one. SQLite holds no lock on this file,
    # so closing it releases none.
    wal_bytes = wal.read_bytes() if wal.exists() else b""
    found = integrity.require_sound(path)
    if wal_bytes:
        # The report runs a checkpoint, which is unsafe beside a running server, so it is skipped if the folder is
        # locked.
        with suppress(CannotRun), data_folder.reserved(data):
            _report_lost_commits(path, wal_bytes)
    if found < FORMAT:
        with data_folder.reserved(data):
            _upgrade(path, found)
    data_folder.mark_has_data(data)


def _create(path: Path) -> None:
    data = path.parent
    if data_folder.has_held_data(data):
        raise CannotRun(f"{path} is gone, though this folder has held games. {data_folder.restore_advice(data)}")
    data.mkdir(parents=True, exist_ok=True)
    with (
        data_folder.reserved(data),
        copying.atomic_file(path) as new,
        closing(sqlite3.connect(new)) as connection,
    ):
        _migrate(connection)


def _upgrade(path: Path, found: int) -> None:
    """The file stays locked from before the backup until after the migration, so the backup misses no change."""
    with closing(_connect_exclusively(path)) as connection:
        copying.into_backups(path, f"-format-{found}", through=connection)
        # A restored backup uses a rollback journal. The read-only checks would miss a journal that a kill left behind,
        # so the migration uses a WAL.
        connection.execute("pragma journal_mode = wal")
        _migrate(connection)


def _connect_exclusively(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=1)
    try:
        connection.executescript("pragma foreign_keys = on; pragma locking_mode = exclusive; begin exclusive; commit")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _report_lost_commits(path: Path, wal_bytes: bytes) -> None:
    """SQLite silently ignores a WAL from its first bad frame on, which leaves a whole but older database.

    This function warns the host and saves the damaged WAL.
    """
    with closing(sqlite3.connect(path, timeout=2)) as connection:
        (page_size,) = connection.execute("pragma page_size").fetchone()
        busy, intact, _ = connection.execute("pragma wal_checkpoint(passive)").fetchone()
        header_now = Path(f"{path}-wal").read_bytes()[:32]
    if busy or header_now != wal_bytes[:32]:  # Another process is using the WAL, or has restarted it.
        return
    if lost := sum(frame > intact for frame in integrity.commits_in_wal(wal_bytes, page_size)):
        kept = path.parent / data_folder.BACKUPS / f"{time.strftime('%Y-%m-%d-%H%M%S')}-damaged-wal"
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(wal_bytes)
        logger.warning(
            "The last %s changes before the server stopped are lost: %s-wal was damaged, by a power cut or a bad disk. "
            "All before them is whole. The damaged file is kept as %s.",
            *(lost, path.name, kept),
        )
