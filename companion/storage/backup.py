"""Whole copies of the database, out of a data folder and back into one. Neither overwrites anything."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.problems import CannotRun
from companion.storage.checks import read_only, require_sound
from companion.storage.database import FILE_NAME


def back_up(folder: Path, file: Path) -> None:
    source = existing_database(folder)
    require_sound(source, thorough=True)
    _copy(source, file)


def restore(file: Path, folder: Path) -> None:
    if not file.is_file() or not file.stat().st_size:
        raise CannotRun(f"There is no backup at {file}.")
    if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise CannotRun(f"{folder} is not empty. Restore into a new folder with --data, or move this one away.")
    require_sound(file, thorough=True)
    _copy(file, folder / FILE_NAME)


def existing_database(folder: Path) -> Path:
    path = folder / FILE_NAME
    if not path.is_file():
        raise CannotRun(f"There is no Herdstone data in {folder}. Name the folder with --data.")
    return path


def _copy(source: Path, target: Path) -> None:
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
