"""A change at a table also updates its group: the game's stored result, and offers to copy the group's cards."""

from companion.engine.cards import name_key
from companion.engine.state import OTHER, SEATS, Seat
from companion.problems import Stale
from companion.storage import stored_cards, stored_games, stored_groups, stored_results
from companion.storage.database import Database
from companion.storage.records import TableRecord
from companion.tables.change import TableChange
from companion.tables.seating import locked_seats


def set_hidden(db: Database, device_id: str, table_id: str, hidden: bool) -> None:
    with db.writing():
        stored_games.set_hidden(db, device_id, table_id, hidden)


def update_group(change: TableChange) -> None:
    """Check a change of seats and bring the stored result up to date, inside the change's transaction."""
    record, state = change.record, change.state
    locked_seats.refuse_removed_phones(change)
    if record.players is not change.table.record.players:
        for seat in SEATS:
            _handle_new_device(change, seat)
    if state.winner or change.table.state.winner:
        sides = [_result(change, seat) for seat in SEATS if state.winner]
        stored_results.delete(change.db, record.id)
        for side in sides:
            stored_results.add(change.db, side, locked_seats.phone_of(record.players[side.seat].device_id))


def _handle_new_device(change: TableChange, seat: Seat) -> None:
    """Check a device that is new to the table, and offer it the group's cards if it replaces the group's only phone."""
    db, was = change.db, change.table.record
    old, new = was.players[seat].device_id, change.record.players[seat].device_id
    if new is None or locked_seats.phone_of(new) in {
        locked_seats.phone_of(player.device_id) for player in was.players.values()
    }:
        return
    if change.table.state.winner and _could_agree_for_another(change, old, new):
        raise Stale("The game is over, so its seats can only be swapped.")
    if old is None:
        return
    if stored_groups.has_phone(db, new):
        stored_groups.delete_copy_offers(db, old)
    elif stored_results.has_played(db, new):
        return  # A phone that has finished a game here as a guest is not the owner's new phone.
    elif [phone.device_id for phone in stored_groups.phones(db)] == [old] or db.group in stored_groups.copy_offers(
        db, old
    ):
        stored_groups.add_copy_offer(db, new)


def _could_agree_for_another(change: TableChange, old: str | None, new: str) -> bool:
    """Tell whether the new device could be one player's second browser, entering a finished game.

    From the other seat, such a browser could agree to a different result.
    """
    was = change.table.record
    if any(one.reversible and one.owner == new for one in was.takeovers):
        return False
    if locked_seats.unasked_taker(change):
        return all(player.device_id for player in was.players.values())
    return old is None and not was.shared_by


def same_name(one: str, other: str) -> bool:
    return bool(one) and name_key(one) == name_key(other)


def lacks_name(record: TableRecord, seat: Seat) -> bool:
    """Tell whether the seat has no name, or the other seat's name, so that a result can't say who played."""
    name = record.players[seat].name
    return not name or same_name(name, record.players[OTHER[seat]].name)


def outcome(winner: str, seat: Seat) -> stored_results.Outcome:
    return "drawn" if winner == "draw" else "won" if winner == seat else "lost"


def _result(change: TableChange, seat: Seat) -> stored_results.Result:
    players, state = change.record.players, change.state
    deck = players[seat].deck
    assert state.winner
    pins = {stored_cards.unpinned(pin)[1]: pin for pin in stored_results.cards_of(change.db, change.record.id, seat)}
    return stored_results.Result(
        change.record.id,
        seat,
        change.head.at,
        outcome(state.winner, seat),
        players[seat].name,
        players[OTHER[seat]].name,
        deck.id if deck else None,
        deck.name if deck else "",
        tuple(
            pins.get(key) or stored_cards.pinned(change.db, key)
            for key in stored_results.distinct(state.sides[seat].played)
        ),
    )
