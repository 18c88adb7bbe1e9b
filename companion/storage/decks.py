"""SQL for the library's decks."""

import msgspec

from companion.storage.database import Database
from companion.storage.games import as_json
from companion.storage.records import Deck, DeckLine

_lines = msgspec.json.Decoder(tuple[DeckLine, ...]).decode
REMOVED_KEPT = 50


def _select(db: Database, condition: str, *values: object) -> list[Deck]:
    rows = db.execute(f"select id, name, lines from decks where group_id = ? and {condition}", (db.group, *values))
    return [Deck(deck_id, name, _lines(lines)) for deck_id, name, lines in rows]


def every(db: Database) -> list[Deck]:
    return _select(db, "not removed order by name collate nocase, id")


def called(db: Database, name: str) -> list[Deck]:
    return _select(db, "not removed and name = ?", name)


def removed(db: Database) -> list[Deck]:
    """The latest first."""
    return _select(db, "removed order by removed desc")


def by_id(db: Database, deck_id: int) -> Deck | None:
    return next(iter(_select(db, "not removed and id = ?", deck_id)), None)


def count(db: Database) -> int:
    return int(db.execute("select count(*) from decks where group_id = ? and not removed", (db.group,)).fetchone()[0])


def insert(db: Database, name: str, lines: tuple[DeckLine, ...]) -> int:
    query = "insert into decks (group_id, name, lines) values (?, ?, ?)"
    return db.execute(query, (db.group, name, as_json(lines))).lastrowid or 0


def update(db: Database, deck: Deck) -> None:
    db.execute("update decks set name = ?, lines = ? where id = ?", (deck.name, as_json(deck.lines), deck.id))


def remove(db: Database, deck_id: int) -> None:
    """`removed` numbers a group's removals, and only the latest are kept."""
    (latest,) = db.execute("select coalesce(max(removed), 0) from decks where group_id = ?", (db.group,)).fetchone()
    query = "update decks set removed = ? where group_id = ? and id = ? and not removed"
    db.execute(query, (latest + 1, db.group, deck_id))
    query = "delete from decks where group_id = ? and removed between 1 and ?"
    db.execute(query, (db.group, latest + 1 - REMOVED_KEPT))


def bring_back(db: Database, deck_id: int) -> None:
    db.execute("update decks set removed = 0 where group_id = ? and id = ?", (db.group, deck_id))
