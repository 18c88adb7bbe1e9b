"""Devices sit down, leave and swap seats here, or get a seat with a one-use key from the host."""

import hashlib
import secrets
import time

from msgspec.structs import replace

from companion.engine.legality import NO_DECK, NamedCards
from companion.engine.state import OTHER, SEATS, Seat
from companion.library import decks
from companion.problems import Stale
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import Player, SeatNews, TableRecord, Takeover
from companion.tables.change import TableChange
from companion.tables.live_table import Table
from companion.tables.registry import TableRegistry

MAX_PLAYER_NAME = 24
SEAT_KEY_MINUTES = 60
_TAKEOVERS_KEPT = 8

DevicesBySeat = dict[Seat, str | None]


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def device_id_of(secret: str) -> str:
    """Hash a device's secret. Only the hash is stored, so neither the database nor a backup opens a seat."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:40]


def own_seat(record: TableRecord, device_id: str) -> Seat | None:
    return next((seat for seat in SEATS if record.players[seat].device_id == device_id), None)


def logs_for_both(record: TableRecord, device_id: str) -> bool:
    return record.shared_by is not None and record.players[record.shared_by].device_id == device_id


def free_seat(record: TableRecord) -> Seat | None:
    return next((seat for seat in SEATS if record.players[seat].device_id is None), None)


def is_open(record: TableRecord, seat: Seat) -> bool:
    """Tell whether the seat may be taken without asking: it is free, and no shared phone logs for it."""
    return record.players[seat].device_id is None and record.shared_by is None


def named_cards(db: Database, record: TableRecord, seat: Seat) -> NamedCards:
    deck = record.players[seat].deck
    return decks.single_copies(db.within(record.group), deck) if deck else NO_DECK


def both_held(record: TableRecord) -> bool:
    return record.shared_by is not None or free_seat(record) is None


def tidy_name(name: str) -> str:
    return " ".join("".join(char if char.isprintable() else " " for char in name).split())[:MAX_PLAYER_NAME]


def last_used_name(db: Database, device_id: str) -> str:
    for record in stored_games.tables_of(db, device_id, hidden_too=True, limit=5):
        if seat := own_seat(record, device_id):
            return record.players[seat].name
    return ""


def latest_rematch(registry: TableRegistry, table: Table) -> Table:
    """Follow the table's rematches to the last one, which is where its code leads."""
    while table.record.rematch:
        table = registry.table(table.record.rematch)
    return table


def is_invite_to(registry: TableRegistry, table: Table, code: str) -> bool:
    """Tell whether the code belongs to this table or to an earlier one in its run of rematches.

    A script is told only the first table's code, so that code must open the rematches too.
    """
    table_id = stored_games.table_id_for_code(registry.db, code)
    while table_id and table_id != table.id:
        table_id = registry.table(table_id).record.rematch
    return table_id == table.id


def sit_down(registry: TableRegistry, table: Table, device_id: str, name: str = "", wanted: Seat | None = None) -> Seat:
    """Take a free seat. Someone who already sits here keeps theirs, so a double tap joins once."""
    with registry.changing(table) as change:
        if seat := own_seat(change.record, device_id):
            stored_games.add_member(change.db, device_id, table.id, time.time())
            return seat
        seat = wanted or free_seat(change.record)
        if seat is None or change.record.players[seat].device_id:
            raise Stale("Both seats at this table are taken.")
        if name and change.state.phase == "setup":
            change.update_player(seat, name=name)
        give(change, seat, device_id, name)
        return seat


def device_ids(record: TableRecord) -> DevicesBySeat:
    return {seat: record.players[seat].device_id for seat in SEATS}


def reseat(change: TableChange, after: DevicesBySeat, *, already_knows: str | None = None) -> None:
    """Move seats between devices, and notify every seated phone but the one that `already_knows`.

    Every change of seats goes through here. Names, decks and the game stay with their seats, while a phone's proposals
    and unread notices move with the phone.
    """
    was, before = change.record, device_ids(change.record)
    moved = {old: new for old in SEATS for new in SEATS if before[old] and before[old] == after[new]}
    arrived = [seat for seat in SEATS if after[seat] and seat not in moved.values()]
    change.update(
        players={seat: replace(was.players[seat], device_id=after[seat]) for seat in SEATS},
        proposals=tuple(replace(one, by=moved[one.by]) for one in was.proposals if one.by in moved),
        notices=tuple(replace(one, to=moved[one.to]) for one in was.notices if one.to in moved),
        seat_requests=tuple(
            replace(seat_request, ended=seat_request.ended or "overtaken")
            if seat_request.seat in arrived
            else seat_request
            for seat_request in was.seat_requests
            if seat_request.device_id not in after.values()
        ),
    )
    if any(old != new for old, new in moved.items()):
        _swap_challenge_seats(change)
    _update_sharing(change, moved, arrived)
    # A phone that has got a seat again, or has moved to the other one, loses its right to reverse a takeover.
    settled = {after[seat] for seat in arrived} | {before[old] for old, new in moved.items() if old != new}
    keep_takeovers(change, [one for one in was.takeovers if one.owner not in settled])
    for old, new in moved.items():
        if after[new] != already_knows and (news := _notice_for(change, before, old, new)):
            change.update(notices=tuple(one for one in change.record.notices if (one.to, one.ending) != (new, news)))
            change.notify(new, news)
        for proposal in was.proposals:
            if proposal.by not in moved:
                change.notify(new, "withdrawn", proposal.terms)
    for seat in arrived:
        stored_games.add_member(change.db, after[seat] or "", was.id, time.time())


def _swap_challenge_seats(change: TableChange) -> None:
    """Keep a challenge and its toss with their players when seats are swapped.

    The log names seats and not players, so the swap is recorded for reading earlier tosses.
    """
    record = change.record
    change.update(swapped_after=tuple(sorted({*record.swapped_after} ^ {change.last.seq})))
    if challenge := record.challenge:
        toss = challenge.toss and OTHER[challenge.toss]
        change.update(challenge=replace(challenge, by=OTHER[challenge.by], toss=toss))


def _update_sharing(change: TableChange, moved: dict[Seat, Seat], arrived: list[Seat]) -> None:
    """Keep or end sharing after seats have changed.

    A new phone in the sharing seat goes on logging for both players, but a new phone in the other seat logs for itself.
    """
    seat = change.record.shared_by
    if seat is None:
        return
    seat, now = moved.get(seat, seat), device_ids(change.record)
    replaced = change.record.shared_by not in moved
    if now[seat] is None or OTHER[seat] in arrived or (replaced and seat not in arrived):
        stop_sharing(change)
    else:
        change.update(shared_by=seat, shared_unasked=change.record.shared_unasked and now[OTHER[seat]] is not None)


def _notice_for(change: TableChange, before: DevicesBySeat, old: Seat, new: Seat) -> SeatNews | None:
    """Choose the notice for the phone that sat in `old` and sits in `new`.

    An opponent's first arrival needs no notice, because the lobby shows it.
    """
    across, was_across = device_ids(change.record)[OTHER[new]], before[OTHER[old]]
    if across == was_across:
        return "seats_swapped" if across and old != new else None
    if across is None:
        return "seat_left"
    return "seat_taken" if was_across or change.state.phase != "setup" else None


def keep_takeovers(change: TableChange, takeovers: list[Takeover]) -> None:
    """Store the takeovers, up to a limit.

    Those that can't be reversed are dropped first. The oldest reversible one is never dropped, because it belongs to
    the seat's first owner.
    """
    while len(takeovers) > _TAKEOVERS_KEPT:
        takeovers.remove(next((one for one in takeovers if not one.reversible), takeovers[1]))
    change.update(earlier_takeovers=tuple(takeovers[:-1]), takeover=takeovers[-1] if takeovers else None)


def give(
    change: TableChange,
    seat: Seat,
    device_id: str,
    name: str = "",
    *,
    already_knows: str | None = None,
    final: bool = True,
) -> None:
    """Give the seat to a device, which leaves the other seat if it sat there. A seat that has a name keeps it.

    The phone that loses the seat is notified, and can take the seat back unless `final` is set.
    """
    was, before = change.record, device_ids(change.record)
    across = None if before[OTHER[seat]] == device_id else before[OTHER[seat]]
    reseat(change, {seat: device_id, OTHER[seat]: across}, already_knows=already_knows or device_id)
    change.update_player(seat, name=change.record.players[seat].name or name)
    if (old := before[seat]) and old not in (device_id, already_knows):
        taken = Takeover(seat, old, seat, device_id, was.shared_by == seat, was.shared_unasked, reversible=not final)
        keep_takeovers(change, [*change.record.takeovers, taken])
    stored_games.add_member(change.db, device_id, change.record.id, time.time())


def absent_devices(record: TableRecord) -> tuple[str, ...]:
    """Return the phones that another phone acts for without their consent."""
    phones = [one.owner for one in record.takeovers if one.reversible]
    if record.shared_by and record.shared_unasked and (away := record.players[OTHER[record.shared_by]].device_id):
        phones.append(away)
    return tuple(phones)


def note_absent_at_end(change: TableChange, sender: str) -> None:
    """Record which phones were absent when the game ended.

    They keep the right to undo that end even after they have taken their seats back.
    """
    over = change.state.phase == "over"
    if over != (change.table.state.phase == "over"):
        away = tuple(phone for phone in absent_devices(change.record) if phone != sender)
        change.update(absent_at_end=away if over else ())


def missed_the_end(record: TableRecord, seat: Seat) -> bool:
    return record.players[seat].device_id in record.absent_at_end


def stop_sharing(change: TableChange) -> None:
    change.update(shared_by=None, shared_unasked=False)


def leave(change: TableChange, seat: Seat) -> None:
    """Free the seat. Its name and deck are cleared during setup, but stay for the next player during a game."""
    if change.state.phase == "over":
        raise Stale("The game is over, so its seats can only be swapped.")
    before = device_ids(change.record)
    reseat(change, {**before, seat: None})
    keep_takeovers(change, [one for one in change.record.takeovers if one.owner != before[seat]])
    if change.state.phase == "setup":
        change.update(players={**change.record.players, seat: Player()})


def swap(change: TableChange) -> None:
    before = device_ids(change.record)
    reseat(change, {seat: before[OTHER[seat]] for seat in SEATS})


def issue_seat_key(db: Database, table_id: str, seat: Seat) -> str:
    """Create a one-use key with which the host lets a device take a seat, without the players' consent."""
    key, place = new_secret(), stored_games.SeatKey(table_id, seat)
    with db.writing():
        stored_games.delete_seat_keys(db, place)
        stored_games.add_seat_key(db, device_id_of(key), place, time.time() + SEAT_KEY_MINUTES * 60)
    return key


def place_for_key(db: Database, key: str) -> stored_games.SeatKey | None:
    return stored_games.seat_key(db, device_id_of(key), time.time())


def use_seat_key(registry: TableRegistry, place: stored_games.SeatKey, device_id: str) -> None:
    with registry.changing(registry.table(place.table_id)) as change:
        # The host issued this key, so no earlier phone may take the seat back.
        keep_takeovers(
            change, [one for one in change.record.takeovers if place.seat not in (one.seat, one.owners_seat)]
        )
        give(change, place.seat, device_id)
        stored_games.delete_seat_keys(registry.db, place)
