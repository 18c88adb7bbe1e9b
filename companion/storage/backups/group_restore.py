"""This module restores one group from a backup, and leaves the other groups as they are."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from companion.problems import CannotRun
from companion.storage import data_folder, group_deletion, stored_groups
from companion.storage.backups import copying, renumbering, whole_database
from companion.storage.database import FIRST_GROUP, Database


class GroupSummary(NamedTuple):
    id: int
    name: str
    players: list[str]
    cards: int
    games: int


class RestoredGroup(NamedTuple):
    key: str
    replaced: Path | None  # This is the backup made just before, if the group still existed.


@contextmanager
def _upgraded_copy(file: Path, data: Path) -> Iterator[Database]:
    """Open a migrated copy, so that the backup itself never changes.

    The copy is made in the data folder if there is one, because /tmp may be small.
    """
    try:
        with copying.scratch_folder(data) if data.is_dir() else TemporaryDirectory() as scratch:
            whole_database.restore(file, Path(scratch))
            with closing(Database(Path(scratch))) as old:
                yield old
    except OSError as error:
        raise data_folder.unwritable(data, error) from None


def groups_in(file: Path, data: Path) -> list[GroupSummary]:
    query = """select id, name, (select count(*) from cards where group_id = groups.id and not removed),
               (select count(*) from tables where group_id = groups.id) from groups where key is not null"""
    with _upgraded_copy(file, data) as old:
        return [
            GroupSummary(
                group,
                name,
                [phone.name for phone in stored_groups.phones(old.within(group)) if phone.name],
                cards,
                games,
            )
            for group, name, cards, games in old.execute(query).fetchall()
        ]


def restore(file: Path, data: Path, group: int, code_alphabet: str) -> RestoredGroup:
    """Restore the group in one transaction. No server may be running, because a server keeps tables in memory."""
    whole_database.existing_database(data)
    with data_folder.reserved(data), _upgraded_copy(file, data) as old, closing(Database(data)) as db:
        found = stored_groups.group(old.within(group)) if 0 < group < 2**63 else None
        if not found:
            raise CannotRun(f"{file} has no group {group}. Leave the number out to list its groups.")
        old.checkpoint()
        db.execute("attach ? as old", (str(old.path),))
        present = _same_group(db, found)
        replaced = copying.into_backups(db.path, "-before-restore") if present else None
        try:
            with db.writing():
                db.execute("pragma defer_foreign_keys = on")
                target = present or _free_id(db, group)
                conditions = _group_conditions(db)
                _delete(db.within(target), conditions)
                _change_taken_codes(db, group, code_alphabet)
                _copy(db, conditions, group, target)
        except sqlite3.Error as error:
            raise CannotRun(f"Group {group} of {file} can't be restored ({error}). Nothing was changed.") from None
        return RestoredGroup(found.key, replaced)


def _same_group(db: Database, old: stored_groups.Group) -> int | None:
    """Find the backup's group in the live database by its key, its tables or its creation time.

    The id proves nothing, because another group may have taken it, and a deleted first group even keeps its row.
    """
    row = db.execute(
        """select id from main.groups where key = :key
           union all select group_id from main.tables where id in (select id from old.tables where group_id = :id)
           union all select id from main.groups where created = :created and (id != :first or key is null)""",
        {"key": old.key, "id": old.id, "created": old.created, "first": FIRST_GROUP},
    ).fetchall()
    return int(row[0][0]) if row else None


def _free_id(db: Database, wanted: int) -> int:
    first = db.within(FIRST_GROUP)
    if wanted == FIRST_GROUP and group_deletion.is_empty(first) and not stored_groups.phones(first):
        return wanted
    taken = db.execute("select 1 from main.groups where id = ?", (wanted,)).fetchall()
    return renumbering.last_id(db, "main", "groups") + 1 if taken else wanted


def _columns(db: Database, sql_table: str) -> list[str]:
    return [row[0] for row in db.execute("select name from pragma_table_info(?, 'main')", (sql_table,))]


def _holds_totals(db: Database, sql_table: str) -> bool:
    """Tell whether the table has one row of totals for each group. Triggers maintain such rows."""
    query = "select name from pragma_table_info(?, 'main') where pk"
    return db.execute(query, (sql_table,)).fetchall() == [("group_id",)]


def _group_conditions(db: Database) -> dict[str, str]:
    """Map each SQL table that holds rows of a group to the condition that finds those rows.

    The tables are read from the schema, so that a new one can't be forgotten.
    """
    conditions = {"groups": "id = :group"}
    names = [row[0] for row in db.execute("select name from main.sqlite_master where type = 'table'")]
    for sql_table in sorted(names, key=lambda sql_table: (_holds_totals(db, sql_table), sql_table != "tables")):
        columns = _columns(db, sql_table)
        if "group_id" in columns:
            conditions[sql_table] = "group_id = :group"
        elif "table_id" in columns:
            conditions[sql_table] = "table_id in (select id from {schema}.tables where group_id = :group)"
    return conditions


def _delete(db: Database, conditions: dict[str, str]) -> None:
    for sql_table in sorted(
        conditions, key=lambda sql_table: (sql_table == "groups", _holds_totals(db, sql_table), sql_table == "tables")
    ):
        db.execute(
            f"delete from main.{sql_table} where {conditions[sql_table].format(schema='main')}", {"group": db.group}
        )


def _change_taken_codes(db: Database, group: int, alphabet: str) -> None:
    clashing = "select id, code from old.tables where group_id = ? and code in (select code from main.tables)"
    taken = "select 1 from main.tables where code = ?1 union select 1 from old.tables where code = ?1"
    for table_id, code in db.execute(clashing, (group,)).fetchall():
        while db.execute(taken, (code,)).fetchall():
            code = "".join(secrets.choice(alphabet) for _ in code)
        db.execute("update old.tables set code = ? where id = ?", (code, table_id))


def _copy(db: Database, conditions: dict[str, str], group: int, target: int) -> None:
    renumbered = renumbering.prepare(db, group, target)
    for sql_table, condition in conditions.items():
        columns = _columns(db, sql_table)
        values = (renumbered.get(f"{sql_table}.{column}") or renumbered.get(column, column) for column in columns)
        verb = "insert or ignore" if _holds_totals(db, sql_table) else "insert"
        db.execute(
            f"""{verb} into main.{sql_table} ({", ".join(columns)}) select {", ".join(values)}
                from old.{sql_table} where {condition.format(schema="old")} order by rowid""",
            {"group": group},
        )
