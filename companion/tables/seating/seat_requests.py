"""Asking for a seat that is held, or that one phone is logging for."""

import secrets
import time

from msgspec.structs import replace

from companion.engine.state import SEATS, Seat
from companion.problems import Forbidden, Stale
from companion.storage.records import SeatRequest, TableRecord
from companion.tables.change import TableChange
from companion.tables.live_table import Table
from companion.tables.registry import TableRegistry
from companion.tables.seating import seats

CLAIM_MINUTES = 10
_KEPT = 8


def is_open(claim: SeatRequest) -> bool:
    return not claim.ended and time.time() - claim.at < CLAIM_MINUTES * 60


def waiting(record: TableRecord) -> list[SeatRequest]:
    return [claim for claim in record.claims if is_open(claim)]


def made_by(record: TableRecord, device_id: str) -> SeatRequest | None:
    return next((claim for claim in record.claims if claim.device_id == device_id), None)


def ask(registry: TableRegistry, table: Table, device_id: str, seat: Seat, name: str = "") -> None:
    with registry.changing(table) as change:
        record = change.record
        earlier = made_by(record, device_id)
        if seats.own_seat(record, device_id) or (earlier and is_open(earlier) and earlier.seat == seat):
            return
        if not any(player.device_id for player in record.players.values()):
            raise Forbidden("Nobody is here to ask. Scan the table's code to sit down.")
        others = [claim for claim in record.claims if claim is not earlier]
        number = secrets.choice(sorted(set(range(10, 100)) - {claim.number for claim in others}))
        claims = [*others, SeatRequest(secrets.token_hex(6), seat, device_id, number, time.time(), name)]
        if len(pending := [claim for claim in claims if is_open(claim)]) > _KEPT // 2:
            claims[claims.index(pending[0])] = replace(pending[0], ended="overtaken")
        if len(claims) > _KEPT:
            claims.remove(next(claim for claim in claims if not is_open(claim)))
        change.update(claims=tuple(claims))


def answer(change: TableChange, claim_id: str, accept: bool, *, by: Seat) -> None:
    """Either seated phone may answer: the opponent's, or the old one of the player who is moving.

    The opponent may be vouching for a second browser of their own, so the old phone can undo what they allow.
    """
    claim = next((claim for claim in waiting(change.record) if claim.id == claim_id), None)
    if claim is None:
        raise Stale("That request is no longer open.")
    if accept:
        answering = change.record.players[by].device_id
        seats.give(change, claim.seat, claim.device_id, claim.name, knowing=answering, final=False)
    else:
        declined = replace(claim, ended="declined")
        change.update(claims=tuple(declined if other is claim else other for other in change.record.claims))


def withdraw(registry: TableRegistry, table: Table, device_id: str) -> None:
    """Also how the asker puts away the news that a request has ended."""
    with registry.changing(table) as change:
        if claim := made_by(change.record, device_id):
            change.update(claims=tuple(other for other in change.record.claims if other is not claim))


def only_phone(record: TableRecord) -> Seat | None:
    """The seat of a phone that has no opponent's phone to vouch for its owner: it logs for both, or sits alone."""
    held = [seat for seat in SEATS if record.players[seat].device_id]
    return record.shared_by or (held[0] if len(held) == 1 else None)
