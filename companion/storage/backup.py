"""Whole copies of the database, out of a data folder and back into one. Neither overwrites anything."""

from contextlib import closing
from pathlib import Path

from companion.problems import CannotRun
from companion.storage import games
from companion.storage.checks import read_only, require_sound
from companion.storage.copies import copy
from companion.storage.folder import BACKUPS, FILE_NAME
from companion.storage.migrations import FORMAT


def back_up(folder: Path, file: Path) -> list[str]:
    """Gives the ids of the games that were already damaged. They are copied as they are."""
    source = existing_database(folder)
    found_format = require_sound(source, thorough=True)
    copy(source, file)
    with closing(read_only(file)) as connection:
        return games.damaged_ids(connection) if found_format == FORMAT else []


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
