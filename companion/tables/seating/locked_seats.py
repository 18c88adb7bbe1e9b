"""When a phone is removed from its group, its seats are locked: they keep a device id that no secret matches."""

from msgspec.structs import replace

from companion.problems import Forbidden
from companion.storage import stored_groups
from companion.storage.records import TableRecord
from companion.tables.change import TableChange
from companion.tables.commands import HandOver

_LOCK_PREFIX = "removed:"


def is_locked(device_id: str | None) -> bool:
    return device_id is not None and device_id.startswith(_LOCK_PREFIX)


def phone_of(device_id: str | None) -> str | None:
    """Return the id of the device that the seat belongs to, whether or not the seat is locked."""
    return device_id and device_id.removeprefix(_LOCK_PREFIX)


def lock(change: TableChange, device_id: str) -> None:
    """Lock the phone's seat.

    Its proposals, its seat requests, its right to reverse a takeover and any offer to copy the cards all end.
    """
    stored_groups.delete_copy_offers(change.db, device_id)
    record = change.record
    others = [one for one in record.takeovers if one.owner != device_id]
    change.update(
        proposals=tuple(waiting for waiting in record.proposals if record.players[waiting.by].device_id != device_id),
        seat_requests=tuple(
            seat_request for seat_request in record.seat_requests if seat_request.device_id != device_id
        ),
        earlier_takeovers=tuple(others[:-1]),
        takeover=others[-1] if others else None,
    )
    _rename_device(change, device_id, _LOCK_PREFIX + device_id)


def unlock(change: TableChange, device_id: str) -> None:
    _rename_device(change, _LOCK_PREFIX + device_id, device_id)


def _rename_device(change: TableChange, old: str, new: str) -> None:
    record = change.record
    change.update(
        players={
            seat: replace(one, device_id=new) if one.device_id == old else one for seat, one in record.players.items()
        },
        display=new if record.display == old else record.display,
    )


def refuse_removed_phones(change: TableChange) -> None:
    """Refuse a change in which a removed phone takes or requests a seat at a table from before its removal."""
    record, was = change.record, change.table.record
    if record.players is was.players and record.seat_requests is was.seat_requests:
        return
    for device_id in _seated_or_asking(record) - _seated_or_asking(was):
        if stored_groups.was_removed(change.db, device_id, since=record.created):
            raise Forbidden("This phone was removed from the group, so it can only watch this game.")
    # A removed phone with its cookies cleared looks like a new one, so only a member may take a seat here without
    # consent.
    taker = unasked_taker(change)
    if taker and any(map(is_locked, _seated(was))) and not stored_groups.has_phone(change.db, taker):
        raise Forbidden("Only the group's members can do that. Ask one of them to let you in.")


def unasked_taker(change: TableChange) -> str | None:
    """Return the device that has taken a seat in this change without anybody's consent, if there is one."""
    if isinstance(change.command, HandOver):
        return None
    known = change.table.record.takeovers
    return next((one.taker for one in change.record.takeovers if one.reversible and one not in known), None)


def _seated(record: TableRecord) -> set[str]:
    return {player.device_id for player in record.players.values() if player.device_id}


def _seated_or_asking(record: TableRecord) -> set[str]:
    return _seated(record) | {seat_request.device_id for seat_request in record.seat_requests}
