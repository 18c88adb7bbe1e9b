"""SQL for tables, their logs and who sits at them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec

from companion.engine.facts import Fact, Kind
from companion.engine.state import Seat, State
from companion.storage.database import Database
from companion.storage.records import Entry, TableRecord

_record = msgspec.json.Decoder(TableRecord).decode
_facts = msgspec.json.Decoder(tuple[Fact, ...]).decode
_state = msgspec.json.Decoder(State).decode
_used = msgspec.json.Decoder(tuple[float, float]).decode
_ENTRY = "seq, request, seat, at, move, facts, state, head, parent, used, turn_used"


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
    row = db.execute("select record from tables where id = ?", (table_id,)).fetchone()
    return _record(row[0]) if row else None


def table_id_for_code(db: Database, code: str) -> str | None:
    row = db.execute("select id from tables where code = ?", (code,)).fetchone()
    return str(row[0]) if row else None


def delete_unstarted(db: Database, created_before: float) -> list[str]:
    stale = "from tables where not started and created < ?"
    ids = [row[0] for row in db.execute(f"select id {stale}", (created_before,))]
    db.execute(f"delete {stale}", (created_before,))
    return ids


def running_table_ids(db: Database) -> list[str]:
    """Every game that is not over, the one last played first."""
    rows = db.execute(
        """select id from tables join entries
           on table_id = id and seq = (select max(seq) from entries where table_id = id)
           where json_extract(state, '$.phase') is not 'over' order by at desc"""
    )
    return [row[0] for row in rows]


def append(db: Database, table_id: str, entry: Entry) -> None:
    row = (entry.seq, entry.request, entry.seat, entry.at, bytes(entry.move).decode(), as_json(entry.facts))
    rest = (as_json(entry.state), entry.head, entry.parent, as_json(entry.used), entry.turn_used)
    db.execute(f"insert into entries (table_id, {_ENTRY}) values (?{', ?' * 11})", (table_id, *row, *rest))


def _entry(row: Any) -> Entry:
    seq, request, seat, at, move, facts, state, head, parent, used, turn_used = row
    return Entry(
        seq,
        request,
        seat,
        at,
        msgspec.Raw(move.encode()),
        _facts(facts),
        _state(state),
        head,
        parent,
        _used(used),
        turn_used,
    )


def entry(db: Database, table_id: str, seq: int) -> Entry | None:
    row = db.execute(f"select {_ENTRY} from entries where table_id = ? and seq = ?", (table_id, seq)).fetchone()
    return _entry(row) if row else None


def last_entry(db: Database, table_id: str) -> Entry:
    query = f"select {_ENTRY} from entries where table_id = ? order by seq desc limit 1"
    return _entry(db.execute(query, (table_id,)).fetchone())


def entries(db: Database, table_id: str, first: int = 0, last: int = 2**62) -> Iterator[Entry]:
    query = f"select {_ENTRY} from entries where table_id = ? and seq between ? and ? order by seq"
    return map(_entry, db.execute(query, (table_id, first, last)))


def facts_by_seq(db: Database, table_id: str) -> Iterator[tuple[int, tuple[Fact, ...]]]:
    rows = db.execute("select seq, facts from entries where table_id = ? order by seq", (table_id,))
    return ((seq, _facts(facts)) for seq, facts in rows)


def facts_with(db: Database, table_id: str, kinds: tuple[Kind, ...]) -> list[tuple[int, tuple[Fact, ...]]]:
    """The entries that may hold a fact of one of these kinds."""
    mentions = " or ".join(["instr(facts, ?)"] * len(kinds))
    query = f"select seq, facts from entries where table_id = ? and ({mentions}) order by seq"
    rows = db.execute(query, (table_id, *(f'"kind":"{kind}"' for kind in kinds)))
    return [(seq, _facts(facts)) for seq, facts in rows]


def parents(db: Database, table_id: str) -> dict[int, int]:
    query = "select seq, parent from entries where table_id = ? and parent is not null"
    return dict(db.execute(query, (table_id,)).fetchall())


def has_request(db: Database, table_id: str, request: str) -> bool:
    return bool(db.execute("select 1 from entries where table_id = ? and request = ?", (table_id, request)).fetchone())


def add_member(db: Database, holder: str, table_id: str, now: float) -> None:
    db.execute("insert or ignore into members (holder, table_id, joined) values (?, ?, ?)", (holder, table_id, now))


def set_hidden(db: Database, holder: str, table_id: str, hidden: bool) -> None:
    db.execute("update members set hidden = ? where holder = ? and table_id = ?", (hidden, holder, table_id))


def tables_of(db: Database, holder: str, *, hidden_too: bool = False, limit: int = -1) -> list[TableRecord]:
    """Newest first."""
    rows = db.execute(
        """select record from members join tables on id = table_id
           where holder = ? and (? or not hidden) order by joined desc limit ?""",
        (holder, hidden_too, limit),
    )
    return [_record(row[0]) for row in rows]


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
