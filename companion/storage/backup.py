"""Whole copies of the database, out of a data folder and back into one. Neither overwrites anything."""

from pathlib import Path

from companion.problems import CannotRun
from companion.storage.checks import require_sound
from companion.storage.copies import copy
from companion.storage.folder import BACKUPS, FILE_NAME


def back_up(folder: Path, file: Path) -> None:
    source = existing_database(folder)
    require_sound(source, thorough=True)
    copy(source, file)


def restore(file: Path, folder: Path) -> None:
    if not file.is_file() or not file.stat().st_size:
        raise CannotRun(f"There is no backup at {file}.")
    if folder.is_dir() and any(not path.name.startswith(".") and path.name != BACKUPS for path in folder.iterdir()):
        raise CannotRun(f"{folder} is not empty. Restore into a new folder with --data, or move this one's files away.")
    require_sound(file, thorough=True)
    copy(file, folder / FILE_NAME)


def existing_database(folder: Path) -> Path:
    path = folder / FILE_NAME
    if not path.is_file():
        raise CannotRun(f"There is no Herdstone data in {folder}. Name the folder with --data.")
    return path
