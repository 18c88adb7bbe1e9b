"""These queries read and write tables, their logs, their members and their seat links."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from companion.engine.facts import Fact
from companion.engine.state import SEATS, Seat, State
from companion.problems import Unsaved
from companion.storage.database import Database
from companion.storage.records import Entry, TableRecord

logger = logging.getLogger(__name__)

Decoded = TypeVar("Decoded")
Revisions = tuple[int, ...]

_decode_record = msgspec.json.Decoder(TableRecord).decode
_decode_facts = msgspec.json.Decoder(tuple[Fact, ...]).decode
_decode_state = msgspec.json.Decoder(State).decode
_decode_used = msgspec.json.Decoder(tuple[float, float]).decode
_decode_revisions = msgspec.json.Decoder(Revisions).decode
_decode_move = msgspec.json.Decoder(msgspec.Raw).decode
_COLUMNS = "seq, request, seat, at, move, facts, state, head, parent, used, turn_used, revisions"
# Text is read as bytes, so that one bad byte fails its own row and not the whole query.
_RECORD = "cast(record as blob)"
_DOCUMENTS = "cast(move as blob), cast(facts as blob), cast(state as blob)"
_ENTRY = f"""seq, cast(request as blob), cast(seat as blob), at, {_DOCUMENTS}, head, parent,
    cast(used as blob), turn_used, cast(revisions as blob)"""
_AMONG = "in (select value from json_each(?))"
_SEATS = {seat.encode(): seat for seat in SEATS}
_reported: set[str] = set()


class Damaged(Unsaved):
    """One game can't be read. Other games are not affected."""


def _damaged(table_id: str) -> Damaged:
    if table_id not in _reported:
        _reported.add(table_id)
        # Anybody with the whole id can open the game, so only its start is printed.
        logger.error("The stored game %s... is damaged. Other games are not affected.", table_id[:6])
    return Damaged("This game is damaged in the host's database. Other games are fine, and a backup may hold this one.")


def _read(table_id: str, decode: Callable[[Any], Decoded], stored: Any) -> Decoded:
    try:
        return decode(stored)
    except (msgspec.DecodeError, ValueError, TypeError, KeyError) as error:
        raise _damaged(table_id) from error


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def insert_table(db: Database, record: TableRecord) -> None:
    db.execute(
        "insert into tables (id, code, created, group_id, record) values (?, ?, ?, ?, ?)",
        (record.id, record.code, record.created, record.group, as_json(record)),
    )


def update_table(db: Database, record: TableRecord) -> None:
    db.execute("update tables set record = ? where id = ?", (as_json(record), record.id))


def mark_started(db: Database, table_id: str) -> None:
    db.execute("update tables set started = 1 where id = ?", (table_id,))


def table(db: Database, table_id: str) -> TableRecord | None:
    row = db.execute(f"select {_RECORD} from tables where id = ?", (table_id,)).fetchone()
    return _read(table_id, _decode_record, row[0]) if row else None


def exists(db: Database, table_id: str) -> bool:
    return bool(db.execute("select 1 from tables where id = ?", (table_id,)).fetchone())


def table_id_for_code(db: Database, code: str) -> str | None:
    row = db.execute("select id from tables where code = ?", (code,)).fetchone()
    return str(row[0]) if row else None


def code_of(db: Database, table_id: str) -> str:
    """The code has its own column, so it is known even when the game is damaged."""
    return str(db.execute("select code from tables where id = ?", (table_id,)).fetchone()[0])


def unstarted_ids(db: Database, created_before: float) -> list[str]:
    return [row[0] for row in db.execute("select id from tables where not started and created < ?", (created_before,))]


def delete_if_unstarted(db: Database, table_id: str) -> bool:
    return bool(db.execute("delete from tables where id = ? and not started", (table_id,)).rowcount)


def running_table_ids(db: Database) -> list[str]:
    """Return every game that is not known to be over, the most recently played first."""
    rows = db.execute(
        """select id from tables join entries
           on table_id = id and seq = (select max(seq) from entries where table_id = id)
           where case when json_valid(state) then json_extract(state, '$.phase') end is not 'over'
           order by at desc"""
    )
    return [row[0] for row in rows]


def append(db: Database, table_id: str, entry: Entry) -> None:
    row = (entry.seq, entry.request, entry.seat, entry.at, bytes(entry.move).decode(), as_json(entry.facts))
    rest = (as_json(entry.state), entry.head, entry.parent, as_json(entry.used), entry.turn_used)
    values = (table_id, *row, *rest, as_json(entry.revisions))
    db.execute(f"insert into entries (table_id, {_COLUMNS}) values (?{', ?' * 12})", values)


def _move(stored: bytes) -> msgspec.Raw:
    return _decode_move(stored.decode().encode())


def _entry(row: Any) -> Entry:
    seq, request, seat, at, move, facts, state, head, parent, used, turn_used, revisions = row
    return Entry(
        seq,
        request and request.decode(errors="replace"),
        _SEATS[seat],
        float(at),
        _move(move),
        _decode_facts(facts),
        _decode_state(state),
        int(head),
        parent,
        _decode_used(used),
        float(turn_used),
        _decode_revisions(revisions),
    )


def _version(row: Any) -> dict[str, Any]:
    parent, move, facts, state = row
    return {"parent": parent, "move": _move(move), "facts": _decode_facts(facts), "state": _decode_state(state)}


def _latest_versions(db: Database, table_id: str, columns: str, seqs: str, revisions: Revisions) -> dict[int, Any]:
    # Beside `max`, SQLite takes the other columns from the row that holds the maximum.
    query = f"""select seq, max(revision), {columns} from replayed indexed by replayed_versions
                where table_id = ? and seq {_AMONG} and +revision {_AMONG} group by seq"""
    rows = db.execute(query, (table_id, seqs, as_json(revisions))) if revisions else ()
    return {row[0]: row[2:] for row in rows}


def entries(db: Database, table_id: str, seqs: Sequence[int], revisions: Revisions = ()) -> list[Entry]:
    """Return these entries in this order, each as the latest of these revisions has it, or else as first logged."""
    wanted = as_json(list(seqs))
    rows = db.execute(f"select {_ENTRY} from entries where table_id = ? and seq {_AMONG}", (table_id, wanted))
    found = {row[0]: _read(table_id, _entry, row) for row in rows.fetchall()}
    for seq, row in _latest_versions(db, table_id, f"parent, {_DOCUMENTS}", wanted, revisions).items():
        found[seq] = replace(_read(table_id, found.__getitem__, seq), **_read(table_id, _version, row))
    return [_read(table_id, found.__getitem__, seq) for seq in seqs]


def entry(db: Database, table_id: str, seq: int, revisions: Revisions = ()) -> Entry:
    return entries(db, table_id, (seq,), revisions)[0]


def last_entry(db: Database, table_id: str) -> Entry:
    query = f"select {_ENTRY} from entries where table_id = ? order by seq desc limit 1"
    return _read(table_id, _entry, db.execute(query, (table_id,)).fetchone())


def head(db: Database, table_id: str, last: Entry) -> Entry:
    """Return the move whose position is current after this entry."""
    return last if last.head == last.seq else entry(db, table_id, last.head, last.revisions)


def facts(db: Database, table_id: str, seqs: Sequence[int], revisions: Revisions = ()) -> list[tuple[Fact, ...]]:
    """Return only the facts of these entries, which saves the cost of decoding their positions."""
    wanted, column = as_json(list(seqs)), "cast(facts as blob)"
    rows = db.execute(f"select seq, {column} from entries where table_id = ? and seq {_AMONG}", (table_id, wanted))
    stored = {row[0]: row[1:] for row in rows} | _latest_versions(db, table_id, column, wanted, revisions)
    return [_read(table_id, _decode_facts, stored.get(seq, (None,))[0]) for seq in seqs]


def chain(db: Database, table_id: str, head_seq: int, revisions: Revisions) -> list[int]:
    """Return the numbers of entry 0 and of the moves that lead from it to `head_seq`."""
    query = "select seq, parent from entries where table_id = ? and seq <= ? and parent is not null"
    parents = dict(db.execute(query, (table_id, head_seq)).fetchall())
    for revision in revisions:
        parents.update(
            db.execute(
                "select seq, parent from replayed where table_id = ? and revision = ?", (table_id, revision)
            ).fetchall()
        )
    seqs = [head_seq]
    while seq := seqs[-1]:
        parent = parents.get(seq)
        if not isinstance(parent, int) or parent >= seq:
            raise _damaged(table_id)
        seqs.append(parent)
    return seqs[::-1]


def move_seqs(db: Database, table_id: str) -> set[int]:
    return {
        row[0] for row in db.execute("select seq from entries where table_id = ? and parent is not null", (table_id,))
    }


class ReplayedEntry(NamedTuple):
    """An amendment replayed this move, and its fields are encoded for storing."""

    seq: int
    parent: int
    move: str
    facts: str
    state: str


def add_versions(db: Database, table_id: str, revision: int, versions: Iterable[ReplayedEntry]) -> None:
    """Replayed moves take effect only once an entry lists their revision, so they may be written in batches."""
    for version in versions:
        db.execute("insert into replayed values (?, ?, ?, ?, ?, ?, ?)", (table_id, revision, *version))


def delete_versions(db: Database, table_id: str, revision: int, limit: int) -> int:
    some = "select rowid from replayed where table_id = ? and revision = ? limit ?"
    return int(db.execute(f"delete from replayed where rowid in ({some})", (table_id, revision, limit)).rowcount)


def count_versions(db: Database, table_id: str) -> int:
    return int(db.execute("select count(*) from replayed where table_id = ?", (table_id,)).fetchone()[0])


def bytes_logged(db: Database, table_id: str, after: int, last: int) -> int:
    """Return the size of the entries in this range, and of the replayed moves that they put in force."""
    size = "length(cast(move as blob)) + length(cast(facts as blob)) + length(cast(state as blob))"
    query = f"""select (select total({size}) from entries where table_id = ?1 and seq > ?2 and seq <= ?3)
                + (select total({size}) from replayed where table_id = ?1 and revision > ?2 and revision <= ?3)"""
    return int(db.execute(query, (table_id, after, last)).fetchone()[0])


def damaged_ids(connection: sqlite3.Connection) -> list[str]:
    """Decode every game in a database of the current format, and list those that fail.

    This is too slow to run on the event loop.
    """
    damaged: dict[str, None] = {}
    for query, decode in (
        (f"select id, {_RECORD} from tables", lambda row: _decode_record(row[0])),
        (f"select table_id, {_ENTRY} from entries", _entry),
        (f"select table_id, parent, {_DOCUMENTS} from replayed", _version),
    ):
        for table_id, *row in connection.execute(query):
            try:
                _read(table_id, decode, row)
            except Damaged:
                damaged[table_id] = None
    return list(damaged)


def has_request(db: Database, table_id: str, request: str) -> bool:
    return bool(db.execute("select 1 from entries where table_id = ? and request = ?", (table_id, request)).fetchone())


def add_member(db: Database, device_id: str, table_id: str, now: float) -> None:
    """Put the table on the device's list of games, even if the device had hidden it."""
    db.execute(
        """insert into members (holder, table_id, joined) values (?, ?, ?)
           on conflict (holder, table_id) do update set hidden = 0""",
        (device_id, table_id, now),
    )


def set_hidden(db: Database, device_id: str, table_id: str, hidden: bool) -> None:
    db.execute("update members set hidden = ? where holder = ? and table_id = ?", (hidden, device_id, table_id))


def is_hidden(db: Database, device_id: str, table_id: str) -> bool:
    query = "select 1 from members where holder = ? and table_id = ? and hidden"
    return bool(db.execute(query, (device_id, table_id)).fetchone())


def _readable(rows: Iterable[Any]) -> Iterator[TableRecord]:
    for table_id, record in rows:
        with suppress(Damaged):
            yield _read(table_id, _decode_record, record)


def tables_of(db: Database, device_id: str, *, hidden_too: bool = False, limit: int = -1) -> list[TableRecord]:
    """Return the device's tables, the last joined first, without any that is damaged."""
    rows = db.execute(
        f"""select id, {_RECORD} from tables join (
                select table_id, joined from members where holder = ? and (? or not hidden) order by joined desc limit ?
            ) on id = table_id order by joined desc""",
        (device_id, hidden_too, limit),
    )
    return list(_readable(rows))


class SeatKey(NamedTuple):
    table_id: str
    seat: Seat


def add_seat_key(db: Database, key: str, place: SeatKey, expires: float) -> None:
    db.execute("insert into seat_keys values (?, ?, ?, ?)", (key, *place, expires))


def seat_key(db: Database, key: str, now: float) -> SeatKey | None:
    row = db.execute("select table_id, seat from seat_keys where key = ? and expires > ?", (key, now)).fetchone()
    return SeatKey(*row) if row else None


def delete_seat_keys(db: Database, place: SeatKey) -> None:
    db.execute("delete from seat_keys where table_id = ? and seat = ?", place)
