"""These functions copy a whole database file, and never write over an existing file."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import filelock

from companion.problems import CannotRun
from companion.storage import data_folder
from companion.storage.integrity import read_only, require_sound

_SCRATCH_PREFIX = ".restoring-"
_SCRATCH_LOCK = ".restoring.lock"


@contextmanager
def atomic_file(target: Path) -> Iterator[Path]:
    """Yield a temporary path and rename it to `target` on success, so that a partial file never passes for whole."""
    unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield unfinished
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def _write(source: Path, target: Path, through: sqlite3.Connection | None) -> None:
    try:
        with atomic_file(target) as unfinished:
            reading = nullcontext(through) if through else closing(read_only(source))
            with reading as old, closing(sqlite3.connect(unfinished)) as new:
                old.backup(new)
                new.execute("pragma journal_mode = delete")
            require_sound(unfinished, thorough=True)
    except (OSError, sqlite3.Error) as error:
        cause = "its disk is full" if data_folder.is_full(target.parent, error) else error
        raise CannotRun(f"Couldn't write {target} ({cause}).") from None


def copy(source: Path, target: Path, *, through: sqlite3.Connection | None = None) -> None:
    """A caller that has locked the source passes its connection as `through`, since no other one could read it."""
    if os.path.lexists(target):
        raise CannotRun(f"{target} already exists. Choose another name.")
    _write(source, target, through)


def into_backups(database: Path, reason: str = "", *, through: sqlite3.Connection | None = None) -> Path:
    """Copy the database into the backups folder under an unused name.

    A `reason` is added to the name, and such a backup is never pruned.
    """
    kept, moment = database.parent / data_folder.BACKUPS, time.strftime("%Y-%m-%d-%H%M%S")
    numbers = [int(match[1] or 1) for path in kept.glob("*") if (match := re.match(rf"{moment}(?:_(\d+))?", path.name))]
    target = kept / (f"{moment}_{max(numbers) + 1}{reason}.db" if numbers else f"{moment}{reason}.db")
    copy(database, target, through=through)
    return target


@contextmanager
def scratch_folder(data: Path) -> Iterator[Path]:
    """Yield a temporary folder inside the data folder.

    The folder has its own lock, because a backup's groups can be listed while a server holds the data folder's lock.
    """
    with filelock.FileLock(data / _SCRATCH_LOCK):
        _clear_scratch(data)
        with TemporaryDirectory(prefix=_SCRATCH_PREFIX, dir=data) as scratch:
            yield Path(scratch)


def _clear_scratch(data: Path) -> None:
    for path in data.glob(f"{_SCRATCH_PREFIX}*"):
        shutil.rmtree(path, ignore_errors=True)


def clear_unfinished(data: Path) -> None:
    """Delete the temporary files that a killed server or restore left. The caller must hold the data folder's lock."""
    if any(data.glob(f"{_SCRATCH_PREFIX}*")):
        with suppress(filelock.Timeout, OSError), filelock.FileLock(data / _SCRATCH_LOCK, timeout=0):
            _clear_scratch(data)
    for path in (*data.glob(f".{data_folder.FILE_NAME}.*.part*"), *(data / data_folder.BACKUPS).glob(".*.part*")):
        path.unlink(missing_ok=True)
