"""A new device asks for a seat that is held or that a shared phone logs for, and a seated player answers.

If nobody answers, the device can take the seat over: see `takeovers`.
"""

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

OPEN_MINUTES = 10
_REQUESTS_KEPT = 8


def is_waiting(seat_request: SeatRequest) -> bool:
    return not seat_request.ended and time.time() - seat_request.at < OPEN_MINUTES * 60


def waiting(record: TableRecord) -> list[SeatRequest]:
    return [seat_request for seat_request in record.seat_requests if is_waiting(seat_request)]


def made_by(record: TableRecord, device_id: str) -> SeatRequest | None:
    return next((seat_request for seat_request in record.seat_requests if seat_request.device_id == device_id), None)


def ask(registry: TableRegistry, table: Table, device_id: str, seat: Seat, name: str = "") -> None:
    with registry.changing(table) as change:
        record = change.record
        earlier = made_by(record, device_id)
        if seats.own_seat(record, device_id) or (earlier and is_waiting(earlier) and earlier.seat == seat):
            return
        if not any(player.device_id for player in record.players.values()):
            raise Forbidden("Nobody is here to ask. Scan the table's code to sit down.")
        others = [seat_request for seat_request in record.seat_requests if seat_request is not earlier]
        number = secrets.choice(sorted(set(range(10, 100)) - {seat_request.number for seat_request in others}))
        requests = [*others, SeatRequest(secrets.token_hex(6), seat, device_id, number, time.time(), name)]
        if (
            len(pending := [seat_request for seat_request in requests if is_waiting(seat_request)])
            > _REQUESTS_KEPT // 2
        ):
            requests[requests.index(pending[0])] = replace(pending[0], ended="overtaken")
        if len(requests) > _REQUESTS_KEPT:
            requests.remove(next(seat_request for seat_request in requests if not is_waiting(seat_request)))
        change.update(seat_requests=tuple(requests))


def answer(change: TableChange, request_id: str, accept: bool, *, by: Seat) -> None:
    """Hand the seat over, or decline. Either seated phone may answer: the opponent's, or the player's old one.

    The opponent could be letting in a second browser of their own, so the old phone can reverse what they allow.
    """
    seat_request = next(
        (seat_request for seat_request in waiting(change.record) if seat_request.id == request_id), None
    )
    if seat_request is None:
        raise Stale("That request is no longer open.")
    if accept:
        answering = change.record.players[by].device_id
        seats.give(
            change, seat_request.seat, seat_request.device_id, seat_request.name, already_knows=answering, final=False
        )
    else:
        declined = replace(seat_request, ended="declined")
        change.update(
            seat_requests=tuple(declined if other is seat_request else other for other in change.record.seat_requests)
        )


def withdraw(registry: TableRegistry, table: Table, device_id: str) -> None:
    """Delete the device's request. This also dismisses the message that the request has ended."""
    with registry.changing(table) as change:
        if seat_request := made_by(change.record, device_id):
            change.update(
                seat_requests=tuple(other for other in change.record.seat_requests if other is not seat_request)
            )


def seat_of_only_phone(record: TableRecord) -> Seat | None:
    """Return the seat of a phone that logs for both players or sits alone.

    If that phone is lost, the table has no other phone to answer a seat request.
    """
    held = [seat for seat in SEATS if record.players[seat].device_id]
    return record.shared_by or (held[0] if len(held) == 1 else None)
