"""Whole copies of a database file, and the rotating ones that the server keeps by itself."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.problems import CannotRun
from companion.storage import folder
from companion.storage.checks import read_only, require_sound

DAYS_KEPT = 5
_DAILY = "????-??-??.db"


@contextmanager
def whole_or_not_at_all(target: Path) -> Iterator[Path]:
    """A file that is cut short must never pass for a whole one."""
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield unfinished
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def _write(source: Path, target: Path) -> None:
    try:
        with whole_or_not_at_all(target) as unfinished:
            with closing(read_only(source)) as old, closing(sqlite3.connect(unfinished)) as new:
                old.backup(new)
                new.execute("pragma journal_mode = delete")
            require_sound(unfinished, thorough=True)
    except (OSError, sqlite3.Error) as error:
        cause = "its disk is full" if folder.is_full(target.parent, error) else error
        raise CannotRun(f"Couldn't write {target} ({cause}).") from None


def copy(source: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise CannotRun(f"{target} already exists. Choose another name.")
    _write(source, target)


def before_migration(database: Path, found_format: int) -> None:
    """It is never rotated away."""
    name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-format-{found_format}.db"
    _write(database, database.parent / folder.BACKUPS / name)


def rotate(database: Path) -> None:
    """Bring today's backup up to date, and drop those of all but the last few days that had one."""
    kept = database.parent / folder.BACKUPS
    if shutil.disk_usage(database.parent).free < 2 * database.stat().st_size:
        raise CannotRun(f"The disk that holds {database.parent} is nearly full.")
    _write(database, kept / f"{time.strftime('%Y-%m-%d')}.db")
    for old in sorted(kept.glob(_DAILY))[:-DAYS_KEPT]:
        old.unlink()


def clear_unfinished(data: Path) -> None:
    """What a killed server left. Only the holder of the folder's lock may call it."""
    for path in (*data.glob(f".{folder.FILE_NAME}.*.part*"), *(data / folder.BACKUPS).glob(".*.part*")):
        path.unlink(missing_ok=True)
