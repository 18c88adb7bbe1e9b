"""This module locks the data folder, records that the folder has held data, and explains why it can't be used."""

import errno
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

import filelock

from companion.problems import CannotRun

FILE_NAME = "herdstone.db"
BACKUPS = "backups"
_HAS_HELD_DATA = ".has-data"
_FULL_BELOW_BYTES = 1_000_000


@contextmanager
def reserved(folder: Path) -> Iterator[None]:
    """Lock the folder, so that no other process can serve from it or migrate it."""
    lock = filelock.FileLock(folder / ".lock", timeout=0, is_singleton=True)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise in_use(folder) from None
    except OSError as error:
        raise unwritable(folder, error) from None
    try:
        yield
    finally:
        lock.release()


def has_held_data(folder: Path) -> bool:
    return any((folder / name).exists() for name in (_HAS_HELD_DATA, f"{FILE_NAME}-wal", BACKUPS))


def mark_has_data(folder: Path) -> None:
    if not (folder / _HAS_HELD_DATA).exists():
        (folder / _HAS_HELD_DATA).touch()


def backups(folder: Path) -> list[Path]:
    """List the backups, oldest first.

    A backup dated in the future can't be trusted to be the newest, so it sorts as old.
    """
    tomorrow = time.time() + 24 * 3600

    def age(path: Path) -> tuple[bool, float, str]:
        changed = path.stat().st_mtime
        believable = changed < time.time() + 60 and path.name[:10] <= date.fromtimestamp(tomorrow).isoformat()
        return believable, changed, path.name

    return sorted((folder / BACKUPS).glob("[0-9]*.db"), key=age)


def restore_advice(folder: Path) -> str:
    if kept := backups(folder):
        return (
            f"The newest automatic backup is {kept[-1]}. "
            f"To use it, move any {FILE_NAME}* out of the folder and run: herdstone restore {kept[-1]} --data {folder}"
        )
    return "Restore a backup, or start afresh in another folder with --data."


def is_full(folder: Path, error: Exception) -> bool:
    """Tell whether a full disk caused the error.

    SQLite reports some such failures as plain I/O errors, so the free space is checked too.
    """
    name = getattr(error, "sqlite_errorname", "") if isinstance(error, sqlite3.Error) else ""
    if name == "SQLITE_FULL" or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
        return True
    with suppress(OSError):
        return (
            name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) and shutil.disk_usage(folder).free < _FULL_BELOW_BYTES
        )
    return False


def in_use(folder: Path) -> CannotRun:
    return CannotRun(f"Another server is already using {folder}. Stop it, or choose another with --data.")


def unwritable(folder: Path, error: Exception) -> CannotRun:
    if is_full(folder, error):
        return CannotRun(f"The disk that holds {folder} is full. Nothing is damaged: free some space, and try again.")
    if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
        return in_use(folder)
    reason = getattr(error, "strerror", None) or error
    return CannotRun(f"Can't write to the data folder {folder} ({reason}). Choose another with --data.")
