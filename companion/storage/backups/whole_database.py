"""The `backup` and `restore` commands copy the whole database out of a data folder and back into one.

Neither overwrites a file.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from companion.engine.cards import Card
from companion.problems import CannotRun
from companion.storage import stored_games
from companion.storage.backups.copying import copy
from companion.storage.data_folder import BACKUPS, FILE_NAME
from companion.storage.integrity import read_only, require_sound
from companion.storage.migrations import FORMAT
from companion.storage.records import DeckLine


def back_up(folder: Path, file: Path) -> list[str]:
    """Copy the database, and return the names of the damaged games, cards and decks, which are copied as they are."""
    source = existing_database(folder)
    found_format = require_sound(source, thorough=True)
    copy(source, file)
    with closing(read_only(file)) as connection:
        return list(_damaged(connection)) if found_format == FORMAT else []


def _damaged(connection: sqlite3.Connection) -> Iterator[str]:
    yield from (f"game {table_id}" for table_id in stored_games.damaged_ids(connection))
    for kind, label, documents in (
        ("card", "ltrim(key, '@')", {"card": Card, "coalesce(nullif(links, ''), '{}')": dict[str, int]}),
        ("deck", "name", {"lines": tuple[DeckLine, ...]}),
    ):
        columns = ", ".join(f"cast({column} as blob)" for column in (label, *documents))
        for row_id, group, name, *stored in connection.execute(f"select id, group_id, {columns} from {kind}s"):
            try:
                for document, shape in zip(stored, documents.values(), strict=True):
                    msgspec.json.decode(document, type=shape)
            except (msgspec.DecodeError, ValueError):
                # `repr` keeps a player's control characters away from the terminal.
                yield f"{kind} {row_id} ({name.decode(errors='replace')!r}, in group {group})"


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
