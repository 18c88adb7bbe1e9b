"""SQL for the library's decks."""

import msgspec

from companion.storage.database import Database
from companion.storage.games import as_json
from companion.storage.records import Deck, DeckLine

_lines = msgspec.json.Decoder(tuple[DeckLine, ...]).decode


def every(db: Database) -> list[Deck]:
    rows = db.execute(
        "select id, name, lines from decks where group_id = ? order by name collate nocase, id", (db.group,)
    )
    return [Deck(deck_id, name, _lines(lines)) for deck_id, name, lines in rows]


def by_id(db: Database, deck_id: int) -> Deck | None:
    row = db.execute("select name, lines from decks where group_id = ? and id = ?", (db.group, deck_id)).fetchone()
    return Deck(deck_id, row[0], _lines(row[1])) if row else None


def insert(db: Database, name: str, lines: tuple[DeckLine, ...]) -> int:
    query = "insert into decks (group_id, name, lines) values (?, ?, ?)"
    return db.execute(query, (db.group, name, as_json(lines))).lastrowid or 0


def update(db: Database, deck: Deck) -> None:
    db.execute("update decks set name = ?, lines = ? where id = ?", (deck.name, as_json(deck.lines), deck.id))


def delete(db: Database, deck_id: int) -> None:
    db.execute("delete from decks where group_id = ? and id = ?", (db.group, deck_id))
