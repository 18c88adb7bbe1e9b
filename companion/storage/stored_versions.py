"""These queries read and write the cards' earlier versions, and the changes that are undone as a whole.

A trigger saves the version before each change to a card, and `recording_change` groups versions into one change. A row
whose `card` is an empty string is a "listing": it says that its change listed the card and left it as it was.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.storage.database import Database

Cause = Literal["import", "scan", "merge", "undo"]
MAX_MEGABYTES = 32
_BARE_WEIGHT = 100  # The trigger counts this many bytes for a version, besides its card and text.
_LATEST_WEIGHT = "(select coalesce(max(running_weight), 0) from card_versions where group_id = :group)"


@dataclass
class Change:
    """A change may span several transactions, and gets its id once it has touched a card."""

    cause: Cause
    id: int = 0


class StoredChange(NamedTuple):
    id: int
    cause: Cause
    at: int
    undone: bool
    deck_id: int | None
    deck: str  # This is the deck as the change left it.


class Version(NamedTuple):
    """A version is a card as it was until the time `at`. `absent` means that the card was only added then."""

    id: int
    card_id: int
    at: int
    absent: bool
    merged_into: int | None
    read_by: str


def _last_id(db: Database, sql_table: str) -> int:
    return int(db.execute(f"select coalesce(max(id), 0) from {sql_table}").fetchone()[0])


@contextmanager
def recording_change(db: Database, change: Change) -> Iterator[None]:
    """Open a transaction whose writes to cards belong to this change. A nested change becomes part of the outer one."""
    with db.writing():
        card, version, inner = (_last_id(db, sql_table) for sql_table in ("cards", "card_versions", "card_changes"))
        yield
        db.execute("delete from card_changes where id > ?", (inner,))
        added = db.execute(
            f"""insert into card_versions (group_id, card_id, running_weight)
                select :group, id, {_LATEST_WEIGHT} + :weight * (id - :card) from cards where id > :card
                and not exists (select 1 from card_versions where card_id = cards.id and card is null)""",
            {"group": db.group, "card": card, "weight": _BARE_WEIGHT},
        ).rowcount
        if added:  # A card added in this transaction has no earlier version, even if it was then edited.
            db.execute("delete from card_versions where card_id > ? and card is not null", (card,))
        if _last_id(db, "card_versions") > version:
            if not change.id:
                query = "insert into card_changes (group_id, cause) values (?, ?)"
                change.id = db.execute(query, (db.group, change.cause)).lastrowid or 0
            db.execute("update card_versions set change_id = ? where id > ?", (change.id, version))
            trim(db)


def trim(db: Database) -> None:
    """Delete the oldest versions beyond the limit.

    A removed card is deleted with its last version, and a change with its first.
    """
    old = f"from card_versions where group_id = :group and running_weight <= {_LATEST_WEIGHT} - :limit"
    values = {"group": db.group, "limit": MAX_MEGABYTES * 2**20}
    if rows := db.execute(f"select card_id, change_id {old}", values).fetchall():
        db.execute(f"delete {old}", values)
    for card_id, change_id in rows:
        db.execute("delete from card_changes where id = ?", (change_id,))
        db.execute(
            """delete from cards where id = ?1 and removed and merged_into is null
               and not exists (select 1 from card_versions where card_id = ?1)""",
            (card_id,),
        )


def _versions(db: Database, condition: str, *values: object) -> list[Version]:
    query = f"""select id, card_id, at, card is null, merged_into, read_by
                from card_versions
                where +group_id = ? and card is not '' and {condition}"""
    return [Version(*row) for row in db.execute(query, (db.group, *values))]


def by_id(db: Database, version_id: int) -> Version | None:
    return next(iter(_versions(db, "id = ?", version_id)), None)


def of_card(db: Database, card_id: int, limit: int = -1, skip: int = 0) -> list[Version]:
    """Return the card's earlier versions, the latest first."""
    return _versions(db, "card_id = ? and card is not null order by id desc limit ? offset ?", card_id, limit, skip)


def following(db: Database, version: Version) -> Version | None:
    """Return the version that replaced this one, or None if the current card did."""
    return next(iter(_versions(db, "card_id = ? and id > ? order by id limit 1", version.card_id, version.id)), None)


def returned_since(db: Database, version: Version) -> bool:
    return bool(_versions(db, "card_id = ? and id > ? and not removed limit 1", version.card_id, version.id))


def ids_in(db: Database, change_id: int) -> list[int]:
    """Return the change's versions in the order to undo them, the latest first.

    Added cards come last, because other cards may have been merged into them.
    """
    query = "select id from card_versions where change_id = ? and card is not '' order by card is null, id desc"
    return [row[0] for row in db.execute(query, (change_id,))]


def cards_in(db: Database, change_id: int) -> int:
    query = "select count(distinct card_id) from card_versions where change_id = ? and card is not ''"
    return int(db.execute(query, (change_id,)).fetchone()[0])


def has_exactly(db: Database, change_id: int, card_ids: list[int]) -> bool:
    """Tell whether the change touched or listed these cards and no others."""
    rows = db.execute("select card_id from card_versions where change_id = ?", (change_id,))
    return {row[0] for row in rows} == set(card_ids)


def add_listing(db: Database, change_id: int, card_id: int) -> None:
    """Record that the change listed the card, so that undoing an earlier change doesn't remove the card.

    Nothing is recorded if no other change has touched the card, or if this change already has.
    """
    db.execute(
        f"""insert into card_versions (group_id, card_id, card, running_weight)
            select :group, :card, '', {_LATEST_WEIGHT} + :weight
            where (select max(change_id) from card_versions where card_id = :card) != :change""",
        {"group": db.group, "card": card_id, "change": change_id, "weight": _BARE_WEIGHT},
    )


def listed_since(db: Database, version: Version) -> bool:
    query = "select 1 from card_versions where card_id = ? and id > ? and card = ''"
    return bool(db.execute(query, (version.card_id, version.id)).fetchone())


def listings_in(db: Database, change_id: int) -> list[tuple[int, int]]:
    """Return the id of each listing, with its card's id."""
    query = "select id, card_id from card_versions where change_id = ? and card = ''"
    return db.execute(query, (change_id,)).fetchall()


def delete_listing(db: Database, listing_id: int) -> None:
    db.execute("delete from card_versions where id = ?", (listing_id,))


def _changes(db: Database, condition: str, *values: object) -> list[StoredChange]:
    query = f"select id, cause, at, undone, deck_id, deck from card_changes where group_id = ? and {condition}"
    return [StoredChange(*row) for row in db.execute(query, (db.group, *values))]


def change(db: Database, change_id: int) -> StoredChange | None:
    return next(iter(_changes(db, "id = ?", change_id)), None)


def changes(db: Database, limit: int, skip: int = 0) -> list[StoredChange]:
    """Return the changes that can be undone, the latest first."""
    return _changes(db, "not undone order by id desc limit ? offset ?", limit, skip)


def latest_id(db: Database) -> int:
    return _last_id(db, "card_versions")


def mark_undone(db: Database, change_id: int, after: int, undoing: Change) -> None:
    query = "update card_changes set undone = 1, undone_after = ?, undone_by = ? where id = ?"
    db.execute(query, (after, undoing.id or None, change_id))


def undone_before(db: Database, card_id: int, version_id: int) -> list[tuple[Version, int]]:
    """Return the card's earlier versions whose change is still undone, the latest first.

    Each comes with the id of the latest version at the time of that undo.
    """
    query = """select card_versions.id, change_id, undone_after
               from card_versions cross join card_changes on change_id = card_changes.id
               where card_id = ? and card_versions.id < ? and undone order by card_versions.id desc"""
    rows = db.execute(query, (card_id, version_id)).fetchall()
    return [(one, row[2]) for row in rows if _stands_undone(db, row[1]) and (one := by_id(db, row[0]))]


def _stands_undone(db: Database, change_id: int) -> bool:
    """Tell whether the change is still undone. An undo can itself be undone, any number of times."""
    query, stands = "select undone_by from card_changes where id = ? and undone", False
    while row := db.execute(query, (change_id,)).fetchone():
        change_id, stands = row[0], not stands
    return stands


def note_deck(db: Database, change_id: int, deck_id: int, deck: str) -> None:
    db.execute("update card_changes set deck_id = ?, deck = ? where id = ?", (deck_id, deck, change_id))
