"""These queries read and write the library's decks."""

import logging

import msgspec
from msgspec.structs import replace

from companion.storage.card_keys import loose_key
from companion.storage.database import Database
from companion.storage.records import Deck, DeckLine
from companion.storage.stored_games import as_json

_lines = msgspec.json.Decoder(tuple[DeckLine, ...]).decode
REMOVED_KEPT = 50

logger = logging.getLogger(__name__)


def _deck(deck_id: int, name: str, lines: bytes) -> Deck:
    try:
        return Deck(deck_id, name, _lines(lines))
    except (msgspec.DecodeError, ValueError):
        logger.error("The list of deck %s is damaged, so the deck is shown empty. A backup may hold it.", deck_id)
        return Deck(deck_id, name, ())


def _select(db: Database, condition: str, *values: object) -> list[Deck]:
    query = f"select id, name, cast(lines as blob) from decks where group_id = ? and {condition}"
    return [_deck(*row) for row in db.execute(query, (db.group, *values))]


def every(db: Database) -> list[Deck]:
    return _select(db, "not removed order by name collate nocase, id")


def called(db: Database, name: str) -> list[Deck]:
    return _select(db, "not removed and name = ?", name)


def removed(db: Database) -> list[Deck]:
    """Return the removed decks, the latest removal first."""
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


def pin(db: Database, key: str, card_id: int) -> None:
    """Give the card's id to the deck lines that know only its name, so that they still find it after a rename.

    Such lines were pasted before the card was added.
    """
    # A line with an id ends in a digit, so this condition skips the decks whose lines all have one.
    for deck in _select(db, """instr(lines, '"}')"""):
        waiting = {line for line in deck.lines if not line.id and loose_key(line.key) == loose_key(key)}
        if waiting:
            lines = (replace(line, id=card_id) if line in waiting else line for line in deck.lines)
            update(db, replace(deck, lines=tuple(lines)))


def remove(db: Database, deck_id: int) -> None:
    """The column `removed` numbers a group's removals, and only the latest `REMOVED_KEPT` decks are kept."""
    (latest,) = db.execute("select coalesce(max(removed), 0) from decks where group_id = ?", (db.group,)).fetchone()
    query = "update decks set removed = ? where group_id = ? and id = ? and not removed"
    db.execute(query, (latest + 1, db.group, deck_id))
    query = "delete from decks where group_id = ? and removed between 1 and ?"
    db.execute(query, (db.group, latest + 1 - REMOVED_KEPT))


def bring_back(db: Database, deck_id: int) -> None:
    db.execute("update decks set removed = 0 where group_id = ? and id = ?", (db.group, deck_id))
