"""These queries find the groups that should be deleted, and delete their rows in small batches."""

import time

from companion.storage.database import FIRST_GROUP, Database

_ROWS_AT_ONCE = 100
_EMPTY = " and ".join(
    f"not exists (select 1 from {name} where group_id = groups.id)" for name in ("tables", "cards", "decks", "results")
)


def is_empty(db: Database) -> bool:
    reviews = "select 1 from scans where group_id = groups.id and cards and expires > ?"
    query = f"select 1 from groups where id = ? and {_EMPTY} and not exists ({reviews})"
    return bool(db.execute(query, (db.group, time.time())).fetchone())


def made_before(db: Database, moment: float) -> list[int]:
    query = "select id from groups where created < ? and id != ?"
    return [row[0] for row in db.execute(query, (moment, FIRST_GROUP))]


def without_key(db: Database) -> list[int]:
    return [row[0] for row in db.execute("select id from groups where key is null")]


def table_ids(db: Database) -> list[str]:
    return [row[0] for row in db.execute("select id from tables where group_id = ?", (db.group,))]


def delete_some_entries(db: Database, table_id: str) -> bool:
    """Delete one batch of a game's log, but never its last entry. Return False if nothing was left to delete."""
    earlier = "table_id = ?1 and seq < (select max(seq) from entries where table_id = ?1)"
    return any(
        db.execute(
            f"delete from {sql_table} where rowid in (select rowid from {sql_table} where {earlier} limit ?2)",
            (table_id, _ROWS_AT_ONCE),
        ).rowcount
        for sql_table in ("replayed", "entries")
    )


def delete_table(db: Database, table_id: str) -> None:
    db.execute("delete from tables where id = ?", (table_id,))


def sql_tables(db: Database) -> list[str]:
    """List the SQL tables that have a `group_id`, except `tables`. They are read from the schema, so that a new one
    can't be forgotten.

    Card versions come first, because deleting one card would otherwise cascade to any number of versions at once.
    """
    rows = db.execute(
        """select kind.name from sqlite_master as kind, pragma_table_info(kind.name) as field
           where kind.type = 'table' and field.name = 'group_id' and kind.name != 'tables'
           order by kind.name != 'card_versions'"""
    )
    return [row[0] for row in rows]


def delete_some(db: Database, sql_table: str) -> bool:
    """Delete one batch of the group's rows. Return False if none was left."""
    query = f"delete from {sql_table} where rowid in (select rowid from {sql_table} where group_id = ? limit ?)"
    return bool(db.execute(query, (db.group, _ROWS_AT_ONCE)).rowcount)


def delete_group(db: Database) -> None:
    db.execute("delete from groups where id = ?", (db.group,))
