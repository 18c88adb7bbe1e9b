"""Two background tasks checkpoint the database and make the automatic backups."""

import logging
import sqlite3

from companion.problems import CannotRun
from companion.runtime.tasks import Stopped, Task, in_thread, sleep, spawn
from companion.storage.backups import automatic
from companion.storage.database import Database

CHECKPOINT_EVERY: float = 1
FIRST_BACKUP_AFTER: float = 5
BACK_UP_EVERY: float = 3600

logger = logging.getLogger(__name__)


def keep_checkpointed(db: Database) -> None:
    """Checkpoint often, so that each checkpoint is short and the database file is soon complete without its WAL."""
    try:
        while True:
            sleep(CHECKPOINT_EVERY)
            db.checkpoint()
    finally:
        db.checkpoint()


def keep_backed_up(db: Database) -> None:
    """Back up soon after the first change, then at intervals, and once more when this task is stopped."""
    backing_up: Task | None = None
    try:
        db.changed.wait()
        sleep(FIRST_BACKUP_AFTER)
        while True:
            backing_up = spawn(_back_up, db)
            backing_up.join()
            sleep(BACK_UP_EVERY)
    except Stopped:
        if backing_up is not None:
            backing_up.join()  # A running backup's thread can't be stopped.
        _back_up(db)


def _back_up(db: Database) -> None:
    if not db.changed.is_set():
        return
    db.changed.clear()
    try:
        in_thread(lambda: automatic.add(db.path))
    except (OSError, sqlite3.Error, CannotRun) as error:
        db.changed.set()
        logger.warning("No automatic backup was made: %s", error)
