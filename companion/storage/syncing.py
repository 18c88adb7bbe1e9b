"""Takes commits on to the disk, into the one file and into backups. Threads do it, so a slow disk holds up nobody."""

import logging
import os
import sqlite3
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import gevent
from gevent.threadpool import ThreadPool

from companion.problems import CannotRun
from companion.storage import copies
from companion.storage.database import LOG_LIMIT, Database, connect
from companion.storage.opening import stamp_format

SYNC_EVERY = 0.5
QUIET_SECONDS = 2
FOLD_AT_LEAST_EVERY = 30
FIRST_BACKUP_AFTER = 5
BACK_UP_EVERY = 3600

log = logging.getLogger(__name__)


def keep_synced(db: Database) -> None:
    """Runs for ever, in a greenlet of its own."""
    thread = ThreadPool(1)
    wal = Path(f"{db.path}-wal")
    written = folded = time.monotonic()
    unfolded, failing = True, False
    while True:
        gevent.sleep(SYNC_EVERY)
        now = time.monotonic()
        try:
            if not db.path.exists():  # a new connection would make an empty one, and take the log for its own
                db.fold()
                raise FileNotFoundError(f"{db.path} has been moved or deleted. Moves are refused until it is back.")
            if db.unsynced.is_set():
                db.unsynced.clear()
                written, unfolded = now, True
                _in(thread, _flush, wal)
            due = now - written >= QUIET_SECONDS or now - folded >= FOLD_AT_LEAST_EVERY
            if unfolded and (due or wal.stat().st_size > LOG_LIMIT):
                # Most of it while moves go on, and only the last few pages while they wait.
                _in(thread, _fold, db.path)
                with db.gate:
                    unfolded = not _in(thread, _fold_and_begin_again, db.path)
                folded = now
            failing = False
        except (OSError, sqlite3.Error) as error:
            db.unsynced.set()
            if not failing:
                log.warning("Couldn't sync the database to disk: %s", error)
            failing = True


def _in(thread: ThreadPool, work: Callable[[Path], bool | None], path: Path) -> bool:
    """The error comes back as a value, or the pool would print its traceback each time."""

    def attempt() -> bool | Exception:
        try:
            return bool(work(path))
        except (OSError, sqlite3.Error, CannotRun) as error:
            return error

    result: bool | Exception = thread.apply(attempt)
    if isinstance(result, Exception):
        raise result
    return result


def _flush(wal: Path) -> None:
    # SQLite holds no lock on this file, so closing it here releases none.
    descriptor = os.open(wal, os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def _checkpoint(connection: sqlite3.Connection) -> bool:
    """False while a reader, such as a backup, holds some of the log back."""
    busy, logged, folded = connection.execute("pragma wal_checkpoint(passive)").fetchone()
    return not busy and logged == folded


def _fold(path: Path) -> None:
    with closing(connect(path)) as connection:
        _checkpoint(connection)
        _checkpoint(connection)  # what came during the first


def _fold_and_begin_again(path: Path) -> bool:
    with closing(connect(path)) as connection:
        if whole := _checkpoint(connection):
            # The first write after a checkpoint restarts the log, with a sync. Make that write here, not on the loop.
            stamp_format(connection)
        return whole


def keep_backed_up(db: Database) -> None:
    """Runs in a greenlet of its own. It starts once there has been a change, and makes a last backup when killed."""
    thread = ThreadPool(1)
    try:
        db.unsynced.wait()
        gevent.sleep(FIRST_BACKUP_AFTER)
        while True:
            _back_up(thread, db)
            gevent.sleep(BACK_UP_EVERY)
    except gevent.GreenletExit:
        if db.has_changed():
            db.fold()
            _back_up(thread, db)


def _back_up(thread: ThreadPool, db: Database) -> None:
    try:
        _in(thread, copies.rotate, db.path)
    except (OSError, sqlite3.Error, CannotRun) as error:
        log.warning("No automatic backup was made: %s", error)
