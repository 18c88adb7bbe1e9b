"""These queries read and write cards' pictures. Pictures are stored in the database, so every backup holds them."""

from companion.storage.database import Database


def image(db: Database, picture_id: str, *, tile: bool) -> bytes | None:
    """Look in every group, because a table's watchers need its pictures too.

    The id is a hash, so only somebody who was shown the card can know it.
    """
    row = db.execute(f"select {'tile' if tile else 'image'} from pictures where id = ?", (picture_id,)).fetchone()
    return row[0] if row else None


def exists(db: Database, picture_id: str) -> bool:
    return bool(db.execute("select 1 from pictures where id = ? and group_id = ?", (picture_id, db.group)).fetchone())


def count(db: Database) -> int:
    return int(db.execute("select count(*) from pictures where group_id = ?", (db.group,)).fetchone()[0])


def insert(db: Database, picture_id: str, now: float, whole: bytes, tile: bytes) -> None:
    db.execute(
        """insert into pictures (id, group_id, created, image, tile) values (?, ?, ?, ?, ?)
           on conflict (id, group_id) do update set created = excluded.created""",
        (picture_id, db.group, now, whole, tile),
    )


def delete_unused(db: Database, before: float, limit: int) -> bool:
    """Delete a batch of old pictures that no game has shown and no card uses. Return False if none was left.

    Removed cards and earlier versions count as using their pictures.
    """
    deleted = db.execute(
        """delete from pictures where rowid in (
            select rowid from pictures where group_id = :group and not played and created < :before and id not in (
                select json_extract(card, '$.picture') from cards
                where group_id = :group and instr(card, '"picture"')
                and case when json_valid(card) then json_extract(card, '$.picture') end is not null)
            and not exists (select 1 from card_versions where picture = pictures.id and group_id = :group)
            limit :limit)""",
        {"group": db.group, "before": before, "limit": limit},
    )
    return bool(deleted.rowcount)


def groups_with_unplayed(db: Database, before: float) -> list[int]:
    query = "select distinct group_id from pictures indexed by pictures_group where not played and created < ?"
    return [row[0] for row in db.execute(query, (before,))]


def delete_all(db: Database) -> None:
    db.execute("delete from pictures where group_id = ?", (db.group,))
