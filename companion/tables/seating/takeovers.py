"""A new device takes over a seat when the table's only phone doesn't answer, and that phone can reverse this."""

import math
import time

from companion.engine.state import OTHER, SEATS
from companion.problems import Forbidden, Stale
from companion.storage import stored_groups
from companion.storage.records import Takeover
from companion.tables.change import TableChange
from companion.tables.live_table import Table
from companion.tables.registry import TableRegistry
from companion.tables.seating import seat_requests, seats

UNANSWERED_SECONDS = 20


def take_over_seat(registry: TableRegistry, table: Table, device_id: str) -> None:
    """Give the device the seat that it requested, once the table's only phone has had time to answer.

    A lost phone never answers. A phone that was only asleep is notified, and can reverse the takeover in one tap.
    """
    with registry.changing(table) as change:
        record = change.record
        seat_request, away = seat_requests.made_by(record, device_id), seat_requests.seat_of_only_phone(record)
        if seats.own_seat(record, device_id):
            return
        if seat_request is None or seat_request.ended or away is None:
            raise Stale("That request is no longer open.")
        if table.connected():
            raise Forbidden("The table's phone is connected. Ask its owner to tap Yes.")
        if (left := math.ceil(seat_request.at + UNANSWERED_SECONDS - time.time())) > 0:
            raise Stale("The table's phone has %(seconds)s s more to answer. Then try again.", seconds=left)
        taken = [
            Takeover(seat_request.seat, owner, seat, device_id, record.shared_by == seat, record.shared_unasked)
            for seat in SEATS
            if seat in (away, seat_request.seat) and (owner := record.players[seat].device_id)
        ]
        # Naming the old phone in `already_knows` keeps `give` from recording a final takeover for it. The reversible
        # ones in `taken` tell that phone instead.
        seats.give(
            change,
            seat_request.seat,
            device_id,
            seat_request.name,
            already_knows=record.players[seat_request.seat].device_id,
        )
        seats.keep_takeovers(change, [*change.record.takeovers, *taken])


def acknowledge_or_reverse(registry: TableRegistry, table: Table, device_id: str, *, reverse: bool) -> None:
    """Apply the answer of a phone that lost its seat: it either accepts the loss or takes the seat back."""
    with registry.changing(table) as change:
        takeovers = change.record.takeovers
        takeover = next((one for one in takeovers if one.owner == device_id), None)
        if takeover is None or (reverse and not takeover.reversible):
            raise Stale("That request is no longer open.")
        if takeover.reversible and stored_groups.has_phone(change.db, device_id):
            # The member's phone isn't lost after all, so nobody needs a copy of the group's cards.
            stored_groups.delete_copy_offers(change.db)
        if reverse:
            _reverse(change, takeover)
        else:
            seats.keep_takeovers(change, [one for one in takeovers if one is not takeover])


def _seats_after_undoing(change: TableChange, takeover: Takeover) -> seats.DevicesBySeat:
    """Return who sits where once the takeover is reversed. A second player who joined separately keeps a seat."""
    now, own, other = seats.device_ids(change.record), takeover.owners_seat, OTHER[takeover.owners_seat]
    if takeover.seat == other:
        same = (one for one in change.record.takeovers if one.reversible and one.taker == takeover.taker)
        across = next((one.owner for one in same if one.seat == one.owners_seat == other), None)
    elif now[other] == takeover.taker:  # The taker has swapped seats since.
        across = now[own]
    else:
        across = now[other]
    return {own: takeover.owner, other: None if across == takeover.owner else across}


def _reverse(change: TableChange, takeover: Takeover) -> None:
    takeovers, before = change.record.takeovers, seats.device_ids(change.record)
    after, own = _seats_after_undoing(change, takeover), takeover.owners_seat
    place, given_back = takeovers.index(takeover), {takeover.seat, own}
    # Whoever held these seats later got them from the taker, and so loses the right to take them back.
    later = [one for one in takeovers[place + 1 :] if given_back.isdisjoint((one.seat, one.owners_seat))]
    earlier = [one for one in takeovers[:place] if (one.taker, one.seat) != (takeover.taker, takeover.seat)]
    unseated = [
        Takeover(seat, old, seat, after[seat], reversible=False)
        for seat in SEATS
        if (old := before[seat]) and old not in after.values()
    ]
    seats.keep_takeovers(change, [*earlier, *later, *unseated])
    seats.reseat(change, after, already_knows=takeover.owner)
    if takeover.shared and (after[OTHER[own]] is None or takeover.seat != own):
        change.update(shared_by=own, shared_unasked=takeover.shared_unasked and after[OTHER[own]] is not None)
    # A rematch closes the game, so it is unlinked to let the owner undo what the taker did.
    change.update(rematch=None)
