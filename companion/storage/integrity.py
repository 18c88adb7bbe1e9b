"""These functions inspect a database file without changing it."""

import sqlite3
import struct
import sys
from contextlib import closing
from pathlib import Path, PurePath

import sqlite_utils

from companion.problems import CannotRun
from companion.storage import data_folder
from companion.storage.migrations import FORMAT, migrations

# Checking a larger file whole would delay the start, so its games are checked only as they are read.
_CHECKED_WHOLE_BELOW = 150_000_000
_SMALL_TABLES = ("decks", "seat_keys")
_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_IOERR_SHORT_READ")
_WITHOUT_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
_WAL_HEADER, _FRAME_HEADER = 32, 24


def file_uri(path: PurePath) -> str:
    """SQLite accepts no host in a URI, so a Windows network path keeps its two slashes as part of the path."""
    rest = path.as_uri().removeprefix("file://")
    return f"file://{rest}" if rest.startswith("/") else f"file:////{rest}"


def read_only(path: Path) -> sqlite3.Connection:
    uri = file_uri(path.resolve())
    if not Path(f"{path}-wal").exists():
        # Without a WAL no server has the file open, and `immutable` leaves no new files behind.
        return sqlite3.connect(f"{uri}?immutable=1", uri=True)
    connection = sqlite3.connect(f"{uri}?mode=ro", uri=True)
    try:
        connection.execute("pragma schema_version")
    except sqlite3.Error as error:
        connection.close()
        if not data_folder.is_full(path.parent, error):
            raise
        # The disk has no room for the WAL's shared index, so no server has the file open. Exclusive mode keeps the
        # index in memory.
        connection = sqlite3.connect(f"{uri}?mode=ro&vfs={_WITHOUT_LOCKS}", uri=True)
        connection.execute("pragma locking_mode = exclusive")
    return connection


def require_sound(path: Path, *, thorough: bool = False) -> int:
    """Return the file's format. Refuse a file that is damaged, empty, not Herdstone's, or from a newer release."""
    try:
        with closing(read_only(path)) as connection:
            found = _known_format(path, connection)
            whole = thorough or path.stat().st_size < _CHECKED_WHOLE_BELOW
            for scope in ("1",) if whole else _SMALL_TABLES:
                (result,) = connection.execute(f"pragma quick_check({scope})").fetchone()
                if result != "ok":
                    raise _damage_error(path, f"is damaged ({' '.join(result.split())})")
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(_SIGNS_OF_DAMAGE):
            raise _damage_error(path, f"is damaged ({error})") from None
        raise CannotRun(
            f"Can't open {path} ({error}). It was left as it is. Check the disk, and who may read it."
        ) from None
    return found


def _damage_error(path: Path, how: str) -> CannotRun:
    advice = f" {data_folder.restore_advice(path.parent)}" if path.name == data_folder.FILE_NAME else ""
    return CannotRun(f"{path} {how}. It was left as it is.{advice}")


def _known_format(path: Path, connection: sqlite3.Connection) -> int:
    db = sqlite_utils.Database(connection, execute_plugins=False)
    applied = migrations.applied(db)
    known = FORMAT - len(migrations.pending(db))
    if len(applied) > known or connection.execute("pragma user_version").fetchone()[0] > FORMAT:
        raise CannotRun(f"{path} is from a newer release of Herdstone Companion. It was left as it is; upgrade first.")
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise CannotRun(f"{path} is not a Herdstone Companion database. It was left as it is.")
    if not applied:  # A new database gets its name only once it is whole, so this one has lost data.
        raise _damage_error(
            path, f"is empty: it was cut short, or {path.name}-wal, which held its data, is lost or damaged"
        )
    return known


def commits_in_wal(wal: bytes, page_size: int) -> list[int]:
    """List the WAL's frames that end a transaction, counted from 1, whether or not they are intact."""
    starts = range(_WAL_HEADER, len(wal) - page_size - _FRAME_HEADER + 1, page_size + _FRAME_HEADER)
    # Frames from before the WAL last restarted differ in both salts, while a bad byte changes only one.
    salts = (wal[16:20], wal[20:24])
    frames = (struct.unpack_from(">4xI4s4s", wal, start) for start in starts)
    return [
        number
        for number, (size_after, first, second) in enumerate(frames, 1)
        if size_after and (first == salts[0] or second == salts[1])
    ]
