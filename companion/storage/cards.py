"""SQL for the library's cards, and for the plays that they were learned from."""

from typing import Any, NamedTuple

import msgspec

from companion.engine.cards import Card
from companion.folding import fold
from companion.storage.database import Database
from companion.storage.games import as_json
from companion.storage.records import KnownCard

_card = msgspec.json.Decoder(Card).decode
_SELECT = "select id, card, text, removed from cards where group_id = ?"
_RECENT_PLAYS = 1000


def _known(row: Any) -> KnownCard:
    return KnownCard(row[0], _card(row[1]), row[2], bool(row[3]))


def _columns(card: Card, text: str) -> tuple[object, ...]:
    stats = f"{card.attack}/{card.health}" if card.kind == "minion" else ""
    return card.key, card.cost, fold(f"{card.name or '~'} {stats} {text}"), as_json(card), text


def by_id(db: Database, card_id: int) -> KnownCard | None:
    row = db.execute(f"{_SELECT} and id = ?", (db.group, card_id)).fetchone()
    return _known(row) if row else None


def by_key(db: Database, key: str) -> KnownCard | None:
    row = db.execute(f"{_SELECT} and key = ? and not removed", (db.group, key)).fetchone()
    return _known(row) if row else None


def count(db: Database, *, removed: bool = False) -> int:
    query = "select count(*) from cards where group_id = ? and removed = ?"
    return int(db.execute(query, (db.group, removed)).fetchone()[0])


def matching(
    db: Database, query: str = "", *, removed: bool = False, limit: int = -1, skip: int = 0
) -> list[KnownCard]:
    """Cards whose name, numbers or text hold every word of the query; names that begin with it come first."""
    words = fold(query).split()[:8]
    conditions = " and instr(search, ?)" * len(words)
    order = "instr(search, ?) != 1, cost is null, cost, search, id"
    rows = db.execute(
        f"{_SELECT} and removed = ?{conditions} order by {order} limit ? offset ?",
        (db.group, removed, *words, " ".join(words), limit, skip),
    )
    return [_known(row) for row in rows]


def most_used(db: Database, cost: int | None, limit: int) -> list[KnownCard]:
    query = f"{_SELECT} and cost is ? and not removed order by uses desc, id desc limit ?"
    return [_known(row) for row in db.execute(query, (db.group, cost, limit))]


def played_by(db: Database, holder: str) -> list[KnownCard]:
    """What this browser has played lately, most often first."""
    rows = db.execute(
        """select id, card, text, removed
           from (select card_id, rowid as play from plays where holder = ? order by rowid desc limit ?)
           cross join cards on card_id = id where group_id = ? and not removed
           group by id order by count(*) desc, max(play) desc""",
        (holder, _RECENT_PLAYS, db.group),
    )
    return [_known(row) for row in rows]


def insert(db: Database, card: Card, text: str, *, kept: bool) -> int:
    """A card that is not `kept` was only learned at a table, and goes again if every play of it is undone."""
    query = "insert into cards (key, cost, search, card, text, kept, group_id) values (?, ?, ?, ?, ?, ?, ?)"
    return db.execute(query, (*_columns(card, text), kept, db.group)).lastrowid or 0


def update(db: Database, card_id: int, card: Card, text: str, *, kept: bool) -> None:
    query = "update cards set key = ?, cost = ?, search = ?, card = ?, text = ?, kept = kept or ? where id = ?"
    db.execute(query, (*_columns(card, text), kept, card_id))


def keep(db: Database, key: str) -> None:
    db.execute("update cards set kept = 1 where group_id = ? and key = ? and not removed", (db.group, key))


def set_removed(db: Database, card_id: int, removed: bool) -> None:
    db.execute("update cards set removed = ?, kept = 1 where id = ?", (removed, card_id))


def move_plays(db: Database, from_id: int, to_id: int) -> None:
    db.execute("update plays set card_id = ? where card_id = ? and replaced is null", (to_id, from_id))
    db.execute("update cards set uses = uses + (select uses from cards where id = ?) where id = ?", (from_id, to_id))


class Lesson(NamedTuple):
    """What one log entry taught the library. `replaced` is the entry as it was before a repair."""

    card_id: int
    replaced: KnownCard | None


def add_lesson(db: Database, table_id: str, seq: int, holder: str, lesson: Lesson) -> None:
    was = (as_json(lesson.replaced.card), lesson.replaced.text) if lesson.replaced else (None, None)
    db.execute("insert into plays values (?, ?, ?, ?, ?, ?)", (table_id, seq, lesson.card_id, holder, *was))
    db.execute("update cards set uses = uses + 1 where id = ?", (lesson.card_id,))


def take_lessons(db: Database, table_id: str, from_seq: int) -> list[Lesson]:
    """Delete what was learned from this entry on, and give it newest first."""
    scope, values = "from plays where table_id = ? and seq >= ?", (table_id, from_seq)
    rows = db.execute(f"select card_id, replaced, replaced_text {scope} order by rowid desc", values).fetchall()
    db.execute(f"delete {scope}", values)
    for card_id, _, _ in rows:
        db.execute("update cards set uses = uses - 1 where id = ?", (card_id,))
    return [Lesson(card_id, KnownCard(card_id, _card(was), text) if was else None) for card_id, was, text in rows]


def delete_if_unlearned(db: Database, card_id: int) -> None:
    query = "delete from cards where id = ? and not kept and not exists (select 1 from plays where card_id = id)"
    db.execute(query, (card_id,))


def take_plays_at(db: Database, table_id: str, card_id: int) -> None:
    db.execute("delete from plays where table_id = ? and card_id = ?", (table_id, card_id))
