"""These queries read and write the results of finished games.

A result doesn't depend on its game's rows, so it can be moved to another server.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta

from companion.engine.cards import Value
from companion.engine.state import Seat
from companion.storage.database import Database
from companion.storage.records import Seq
from companion.storage.stored_games import as_json

Outcome = Literal["won", "lost", "drawn"]
_Label = Annotated[str, Meta(max_length=200)]
_Key = Annotated[str, Meta(max_length=2000)]
_BATCH = 200
_MAX_CARDS = 500
_COLUMNS = "game, seat, ended, outcome, name, opponent, deck_id, deck, cards"
_SELECT = f"select {_COLUMNS.replace('cards', 'cast(cards as blob)')} from results where group_id = ?"
_keys = msgspec.json.Decoder(tuple[str, ...]).decode


class Result(Value, frozen=True):
    """A result describes a finished game from one seat's side."""

    game: _Label
    seat: Seat
    ended: Annotated[float, Meta(ge=0, le=2**32)]
    outcome: Outcome
    name: _Label = ""
    opponent: _Label = ""
    deck_id: Seq | None = None
    deck: _Label = ""
    # These are the pins of the cards played: see `stored_cards.pinned`.
    cards: Annotated[tuple[_Key, ...], Meta(max_length=_MAX_CARDS)] = ()


class ResultCount(NamedTuple):
    opponent: str
    deck: str
    outcome: Outcome
    games: int


def distinct(keys: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(keys))[:_MAX_CARDS]


def has_game(db: Database, game: str) -> bool:
    return bool(db.execute("select 1 from tables where id = ? and group_id = ?", (game, db.group)).fetchone())


def has_played(db: Database, device_id: str) -> bool:
    return bool(
        db.execute("select 1 from results where holder = ? and +group_id = ?", (device_id, db.group)).fetchone()
    )


def add(db: Database, result: Result, device_id: str | None = None) -> bool:
    """Store the result, or return False if the group already has it."""
    *plain, cards = msgspec.structs.astuple(result)
    query = f"insert or ignore into results (group_id, holder, {_COLUMNS}) values (?{', ?' * 10})"
    return bool(db.execute(query, (db.group, device_id, *plain, as_json(cards))).rowcount)


def delete(db: Database, game: str) -> None:
    db.execute("delete from results where group_id = ? and game = ?", (db.group, game))


def count(db: Database) -> int:
    query = "select count(*) from results where group_id = ? and seat = 'a'"
    return int(db.execute(query, (db.group,)).fetchone()[0])


def _result(row: Any) -> Result:
    """Decode a row. A result whose list of cards is damaged still says who won."""
    result = Result(*row[:-1])
    with suppress(msgspec.DecodeError, ValueError):
        result = msgspec.structs.replace(result, cards=_keys(row[-1]))
    return result


def cards_of(db: Database, game: str, seat: Seat) -> tuple[str, ...]:
    row = db.execute(f"{_SELECT} and game = ? and seat = ?", (db.group, game, seat)).fetchone()
    return _result(row).cards if row else ()


def every(db: Database) -> Iterator[Result]:
    """Fetch the results in batches, so that the caller may let other requests run between them."""
    query = f"{_SELECT} and (game, seat) > (?, ?) order by game, seat limit ?"
    after = ("", "")
    while rows := db.execute(query, (db.group, *after, _BATCH)).fetchall():
        yield from map(_result, rows)
        after = rows[-1][:2]


def of_device(db: Database, device_id: str) -> list[ResultCount]:
    """Count one device's games in all its groups. The most recent opponent and deck come last."""
    query = """select opponent, deck, outcome, count(*) from results where holder = ?
               group by opponent, deck, outcome order by max(ended)"""
    return [ResultCount(*row) for row in db.execute(query, (device_id,))]


def listed(db: Database, device_id: str, *, finished: bool, limit: int, skip: int = 0) -> list[str]:
    """Return the ids of the tables on one device's list, the last joined first."""
    rows = db.execute(
        """select id from members join tables on id = table_id where members.holder = ? and not hidden
           and exists (select 1 from results where results.group_id = tables.group_id and game = tables.id) = ?
           order by joined desc limit ? offset ?""",
        (device_id, finished, limit, skip),
    )
    return [row[0] for row in rows]
