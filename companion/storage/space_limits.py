"""These checks limit a group's bytes and protect a nearly full disk.

New things are refused first, so that running games can finish.
"""

import shutil

from companion.problems import OverLimit, Unsaved
from companion.storage.database import FIRST_GROUP, Database

MEGABYTE = 10**6
GROUP_MEGABYTES = 1000
FIRST_GROUP_MEGABYTES = 10_000  # On a server without groups, the first group holds everybody's games.
MEGABYTES_TO_FINISH = 100  # Only running games may use this much beyond the group's limit.
LOW_DISK_MEGABYTES = 500
_SMALL_DISKS_SHARE = 0.1
_SHARE_FOR_RUNNING_GAMES = 0.2


def _sizes(db: Database) -> tuple[int, int]:
    row = db.execute("select bytes, bytes_at_upgrade from groups where id = ?", (db.group,)).fetchone()
    return (row[0], row[1]) if row else (0, 0)


def _limit(db: Database) -> int:
    return MEGABYTE * (FIRST_GROUP_MEGABYTES if db.group == FIRST_GROUP else GROUP_MEGABYTES)


def group_bytes(db: Database) -> int:
    return _sizes(db)[0]


def require_in_group(db: Database) -> None:
    if group_bytes(db) >= _limit(db):
        raise OverLimit(
            "This group holds %(limit)s MB, which is the limit. Export it, and import the file as a new group.",
            limit=_limit(db) // MEGABYTE,
        )


def require_for_running_game(db: Database, adding: int = 0) -> None:
    """A group that was already over the limit at the upgrade to format 3 gets the same extra room for its games."""
    now, at_upgrade = _sizes(db)
    if now + adding >= max(_limit(db), at_upgrade) + MEGABYTES_TO_FINISH * MEGABYTE:
        raise OverLimit("This group has no room left for that. A move that ends the game is still logged.")


def _is_disk_low(db: Database, share: float) -> bool:
    disk = shutil.disk_usage(db.path.parent)
    # The file never shrinks, but SQLite reuses the pages of deleted rows.
    reusable: int = db.execute("pragma freelist_count").fetchone()[0] * db.execute("pragma page_size").fetchone()[0]
    return disk.free + reusable < share * min(LOW_DISK_MEGABYTES * MEGABYTE, disk.total * _SMALL_DISKS_SHARE)


def require_on_disk(db: Database) -> None:
    """Refuse a new group or an upload when the disk is nearly full."""
    if _is_disk_low(db, 1):
        raise Unsaved("The host's disk is nearly full, so it takes no new groups or files. Running games go on.")


def require_for_table(db: Database) -> None:
    require_in_group(db)
    if _is_disk_low(db, _SHARE_FOR_RUNNING_GAMES):
        raise Unsaved("The host's disk is nearly full, so it opens no new tables. Running games go on.")
