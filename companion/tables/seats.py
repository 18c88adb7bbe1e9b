"""Who holds a seat: sitting down, sharing one phone, and getting a seat back."""

import hashlib
import secrets
import time

from companion.engine.state import OTHER, SEATS, Seat
from companion.problems import Forbidden, Stale
from companion.storage import games
from companion.storage.database import Database
from companion.storage.records import Claim, TableRecord
from companion.tables.change import Change
from companion.tables.hall import Hall
from companion.tables.live import Table

MAX_PLAYER_NAME = 24
CLAIM_MINUTES = 10
SEAT_KEY_MINUTES = 60


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def holder_of(secret: str) -> str:
    """Only this hash is stored, so neither the database nor a backup opens a seat."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:40]


def own_seat(record: TableRecord, holder: str) -> Seat | None:
    return next((seat for seat in SEATS if record.players[seat].holder == holder), None)


def logs_for_both(record: TableRecord, holder: str) -> bool:
    return record.shared_by is not None and record.players[record.shared_by].holder == holder


def free_seat(record: TableRecord) -> Seat | None:
    return next((seat for seat in SEATS if record.players[seat].holder is None), None)


def both_held(record: TableRecord) -> bool:
    return record.shared_by is not None or free_seat(record) is None


def tidy_name(name: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in name).split())[:MAX_PLAYER_NAME]


def last_name(db: Database, holder: str) -> str:
    for record in games.tables_of(db, holder, hidden_too=True, limit=5):
        if seat := own_seat(record, holder):
            return record.players[seat].name
    return ""


def latest(hall: Hall, table: Table) -> Table:
    """A code outlives its game: it leads to the last rematch."""
    while table.record.rematch and games.table(hall.db, table.record.rematch):
        table = hall.table(table.record.rematch)
    return table


def sit_down(hall: Hall, table: Table, holder: str, name: str = "") -> Seat:
    """Take the free seat. Someone who already sits here keeps theirs, so a double tap joins once."""
    with hall.changing(table) as change:
        if seat := own_seat(change.record, holder):
            return seat
        seat = free_seat(change.record)
        if seat is None:
            raise Stale("Both seats at this table are taken.")
        _give(change, seat, holder)
        change.amend_player(seat, name=name or change.record.players[seat].name)
        return seat


def _give(change: Change, seat: Seat, holder: str) -> None:
    if own_seat(change.record, holder) == OTHER[seat]:
        raise Forbidden("This phone already holds the other seat.")
    change.amend_player(seat, holder=holder)
    change.amend(claim=None, shared_by=None if change.record.shared_by == OTHER[seat] else change.record.shared_by)
    games.add_member(change.db, holder, change.record.id, time.time())


def open_claim(record: TableRecord) -> Claim | None:
    claim = record.claim
    return claim if claim and time.time() - claim.at < CLAIM_MINUTES * 60 else None


def claim_seat(hall: Hall, table: Table, holder: str, seat: Seat) -> None:
    with hall.changing(table) as change:
        waiting = open_claim(change.record)
        if own_seat(change.record, holder) or (waiting and (waiting.holder, waiting.seat) == (holder, seat)):
            return
        change.amend(claim=Claim(secrets.token_hex(6), seat, holder, 10 + secrets.randbelow(90), time.time()))


def answer_claim(change: Change, claim_id: str, accept: bool) -> None:
    """Either seated phone may answer: the opponent's, or the old one of the player who is moving."""
    claim = open_claim(change.record)
    if claim is None or claim.id != claim_id:
        raise Stale("That request is no longer open.")
    change.amend(claim=None)
    if accept:
        _give(change, claim.seat, claim.holder)


def issue_seat_key(db: Database, table_id: str, seat: Seat) -> str:
    """A one-use key from the host, which takes a seat with nobody's consent."""
    key, place = new_secret(), games.SeatKey(table_id, seat)
    with db.writing():
        games.delete_seat_keys(db, place)
        games.add_seat_key(db, holder_of(key), place, time.time() + SEAT_KEY_MINUTES * 60)
    return key


def place_for_key(db: Database, key: str) -> games.SeatKey | None:
    return games.seat_key(db, holder_of(key), time.time())


def use_seat_key(hall: Hall, place: games.SeatKey, holder: str) -> None:
    with hall.changing(hall.table(place.table_id)) as change:
        _give(change, place.seat, holder)
        games.delete_seat_keys(hall.db, place)
