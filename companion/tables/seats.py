"""Who holds a seat: sitting down, leaving, swapping, sharing one phone, and the host's keys."""

import hashlib
import secrets
import time

from msgspec.structs import replace

from companion.engine.legality import NO_DECK, NamedCards
from companion.engine.state import OTHER, SEATS, Seat
from companion.library import decks
from companion.problems import Stale
from companion.storage import games
from companion.storage.database import Database
from companion.storage.records import Player, TableRecord
from companion.tables import customs
from companion.tables.change import TableChange
from companion.tables.hall import Hall
from companion.tables.live import Table

MAX_PLAYER_NAME = 24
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


def is_open(record: TableRecord, seat: Seat) -> bool:
    """Free, and nobody is being logged for in it, so it may be taken unasked."""
    return record.players[seat].holder is None and record.shared_by is None


def named_cards(db: Database, record: TableRecord, seat: Seat) -> NamedCards:
    deck = record.players[seat].deck
    return decks.single_copies(db.within(record.group), deck) if deck else NO_DECK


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
    while table.record.rematch:
        table = hall.table(table.record.rematch)
    return table


def sit_down(hall: Hall, table: Table, holder: str, name: str = "", wanted: Seat | None = None) -> Seat:
    """Take a free seat. Someone who already sits here keeps theirs, so a double tap joins once."""
    with hall.changing(table) as change:
        if seat := own_seat(change.record, holder):
            games.add_member(change.db, holder, table.id, time.time())
            return seat
        seat = wanted or free_seat(change.record)
        if seat is None or change.record.players[seat].holder:
            raise Stale("Both seats at this table are taken.")
        if name and change.state.phase == "setup":
            change.update_player(seat, name=name)
        give(change, seat, holder, name)
        return seat


def give(change: TableChange, seat: Seat, holder: str, name: str = "") -> None:
    """A seat that has a name keeps it. A phone that sat in the other seat moves over."""
    record = change.record
    if own_seat(record, holder) == OTHER[seat]:
        change.update_player(OTHER[seat], holder=None)
    change.update_player(seat, holder=holder, name=record.players[seat].name or name)
    if record.shared_by == OTHER[seat]:
        stop_sharing(change)
    claims = (
        replace(claim, ended=claim.ended or "overtaken") if claim.seat == seat else claim
        for claim in record.claims
        if claim.holder != holder
    )
    change.update(claims=tuple(claims))
    games.add_member(change.db, holder, record.id, time.time())
    customs.bring_back(change)


def stop_sharing(change: TableChange) -> None:
    change.update(shared_by=None, shared_unasked=False)


def leave(change: TableChange, seat: Seat) -> None:
    """Before the game the name and the deck leave too. During it they stay, for whoever sits down next."""
    if change.state.phase == "over":
        raise Stale("The game is over, so its seats can only be swapped.")
    record = change.record
    left = Player() if change.state.phase == "setup" else replace(record.players[seat], holder=None)
    change.update(players={**record.players, seat: left}, takeover=None)
    if record.shared_by == seat:
        stop_sharing(change)
    change.update(shared_unasked=False)


def swap(change: TableChange) -> None:
    """The two phones trade places. Names, decks and the game stay with their sides."""
    record = change.record
    for seat in SEATS:
        change.update_player(seat, holder=record.players[OTHER[seat]].holder)
    change.update(shared_by=record.shared_by and OTHER[record.shared_by], takeover=None)
    change.update(
        proposals=tuple(replace(proposal, by=OTHER[proposal.by]) for proposal in record.proposals),
        notices=tuple(replace(notice, to=OTHER[notice.to]) for notice in record.notices),
        challenge=record.challenge and replace(record.challenge, by=OTHER[record.challenge.by]),
    )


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
        give(change, place.seat, holder)
        games.delete_seat_keys(hall.db, place)
