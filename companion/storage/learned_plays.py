"""These queries record the plays from which the library learned its cards, so that an undo can reverse the learning."""

from typing import NamedTuple

import msgspec

from companion.engine.cards import Card
from companion.storage.database import Database
from companion.storage.records import KnownCard
from companion.storage.stored_games import as_json

_card = msgspec.json.Decoder(Card).decode


class LearnedPlay(NamedTuple):
    """One log entry added or used this library card. If the entry repaired the card, `replaced` is the card before."""

    card_id: int
    replaced: KnownCard | None


def add(db: Database, table_id: str, seq: int, device_id: str, play: LearnedPlay) -> None:
    was = (as_json(play.replaced.card), play.replaced.text) if play.replaced else (None, None)
    db.execute("insert into plays values (?, ?, ?, ?, ?, ?)", (table_id, seq, play.card_id, device_id, *was))
    db.execute("update cards set uses = uses + 1 where id = ?", (play.card_id,))


def take(db: Database, table_id: str, from_seq: int, to_seq: int | None = None) -> list[LearnedPlay]:
    """Delete the plays of these log entries, and return them newest first."""
    scope, values = "from plays where table_id = ? and seq between ? and coalesce(?, seq)", (table_id, from_seq, to_seq)
    rows = db.execute(f"select card_id, replaced, replaced_text {scope} order by rowid desc", values).fetchall()
    db.execute(f"delete {scope}", values)
    for card_id, _, _ in rows:
        db.execute("update cards set uses = uses - 1 where id = ?", (card_id,))
    return [LearnedPlay(card_id, KnownCard(card_id, _card(was), text) if was else None) for card_id, was, text in rows]


def delete_if_unlearned(db: Database, card_id: int) -> None:
    query = "delete from cards where id = ? and not kept and not exists (select 1 from plays where card_id = id)"
    db.execute(query, (card_id,))


def take_plays_at(db: Database, table_id: str, card_id: int) -> None:
    db.execute("delete from plays where table_id = ? and card_id = ?", (table_id, card_id))


def unnamed_since(db: Database, table_id: str, device_id: str, since: float, limit: int) -> list[int]:
    """Return the ids of the nameless cards played at this table, or by this device at a table opened after `since`."""
    query = """select cards.id from (
                   select card_id, rowid as play from plays where table_id = :table
                   union all select card_id, play
                   from (select card_id, table_id, rowid as play from plays where holder = :holder
                         order by rowid desc limit 500)
                   cross join tables on tables.id = table_id where created > :since)
               cross join cards on card_id = cards.id
               where group_id = :group and key < '@' and not removed
               group by cards.id order by min(play) limit :limit"""
    values = {"table": table_id, "holder": device_id, "since": since, "group": db.group, "limit": limit}
    return [row[0] for row in db.execute(query, values)]


def make_repairs_final(db: Database, card_id: int, but_at: str = "") -> None:
    """Forget what earlier repairs replaced.

    The card has changed again, so undoing one of those repairs must leave it as it is.
    """
    query = """update plays set replaced = null, replaced_text = null
               where card_id = ? and replaced is not null and table_id != ?"""
    db.execute(query, (card_id, but_at))
