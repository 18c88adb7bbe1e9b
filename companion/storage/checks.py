"""Looking at a database file without changing a byte of it."""

import sqlite3
from contextlib import closing
from pathlib import Path

import sqlite_utils

from companion.problems import CannotRun
from companion.storage.migrations import FORMAT, migrations

# Reading a larger file through would delay the start; its log is then checked as it is read.
_CHECKED_WHOLE_BELOW = 150_000_000
_SMALL_TABLES = ("cards", "decks", "seat_keys")


def read_only(path: Path) -> sqlite3.Connection:
    # With no write-ahead log beside it nobody has the file open, and `immutable` leaves no new files behind.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)


def require_sound(path: Path, *, thorough: bool = False) -> None:
    """Refuse a file that is damaged, not ours, or from a newer release."""
    try:
        with closing(read_only(path)) as connection:
            _require_known_format(path, connection)
            whole = thorough or path.stat().st_size < _CHECKED_WHOLE_BELOW
            for scope in ("1",) if whole else _SMALL_TABLES:
                (verdict,) = connection.execute(f"pragma quick_check({scope})").fetchone()
                if verdict != "ok":
                    raise sqlite3.DatabaseError(" ".join(verdict.split()))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise CannotRun(f"{path} is damaged or unreadable ({error}). It was left as it is; restore a backup.") from None


def _require_known_format(path: Path, connection: sqlite3.Connection) -> None:
    db = sqlite_utils.Database(connection, execute_plugins=False)
    applied = migrations.applied(db)
    known = FORMAT - len(migrations.pending(db))
    if len(applied) > known or connection.execute("pragma user_version").fetchone()[0] > FORMAT:
        raise CannotRun(f"{path} is from a newer release of Herdstone Companion. It was left as it is; upgrade first.")
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise CannotRun(f"{path} is not a Herdstone Companion database. It was left as it is.")
