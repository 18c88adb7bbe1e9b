"""Whole copies of a database file, and the rotating ones that the server keeps by itself."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from companion.problems import CannotRun
from companion.storage.checks import read_only

FOLDER = "backups"


def copy(source: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise CannotRun(f"{target} already exists. Choose another name.")
    # A copy that is cut short must never pass for a whole one.
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(read_only(source)) as old, closing(sqlite3.connect(unfinished)) as new:
                old.backup(new)
                new.execute("pragma journal_mode = delete")
            unfinished.rename(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise CannotRun(f"Couldn't write {target} ({error}).") from None


def before_migration(database: Path, found_format: int) -> None:
    target = database.parent / FOLDER / f"{time.strftime('%Y-%m-%d-%H%M%S')}-format-{found_format}.db"
    if not target.exists():
        copy(database, target)
