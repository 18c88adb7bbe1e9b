"""These queries track imports that take several transactions. A row remains only if its import was interrupted."""

from typing import NamedTuple

from companion.storage.database import Database


class ImportProgress(NamedTuple):
    id: int
    done: int
    total: int


def begin(db: Database, total: int) -> int:
    return db.execute("insert into imports (group_id, total) values (?, ?)", (db.group, total)).lastrowid or 0


def advance(db: Database, import_id: int, done: int) -> None:
    db.execute("update imports set done = ? where id = ?", (done, import_id))


def close(db: Database, total: int) -> None:
    """Delete the records of imports of this size.

    Matching by size lets a repeated import also clear the record of its interrupted attempt.
    """
    db.execute("delete from imports where group_id = ? and total = ?", (db.group, total))


def unfinished(db: Database) -> list[ImportProgress]:
    query = "select id, done, total from imports where group_id = ? order by id desc limit 5"
    return [ImportProgress(*row) for row in db.execute(query, (db.group,))]
