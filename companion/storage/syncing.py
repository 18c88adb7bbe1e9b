"""Takes commits on to the disk from a thread, so that a slow disk never holds up the event loop."""

import logging
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import gevent
from gevent.threadpool import ThreadPool

from companion.storage.database import LOG_LIMIT, Database, connect, stamp_format

SYNC_EVERY = 0.5

log = logging.getLogger(__name__)


def keep_synced(db: Database) -> None:
    """Runs for ever, in a greenlet of its own."""
    thread = ThreadPool(1)
    wal = Path(f"{db.path}-wal")
    while True:
        gevent.sleep(SYNC_EVERY)
        if not db.unsynced.is_set():
            continue
        db.unsynced.clear()
        try:
            thread.apply(_flush, (wal,))
            if wal.stat().st_size > LOG_LIMIT:
                with db.gate:
                    thread.apply(_checkpoint, (db.path,))
        except (OSError, sqlite3.Error) as error:
            db.unsynced.set()
            log.warning("Couldn't sync the database to disk: %s", error)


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


def _checkpoint(path: Path) -> None:
    with closing(connect(path)) as connection:
        connection.execute("pragma wal_checkpoint(passive)")
        # The first write after a checkpoint restarts the log, with a sync. Make that write here, not on the loop.
        stamp_format(connection)
