"""A finished game's result is final unless both seats agree to change it. Every command is checked for that here."""

import time

from companion.engine.state import OTHER, Seat
from companion.problems import Forbidden
from companion.storage import records
from companion.storage.records import Entry, TableRecord
from companion.tables import commands, results
from companion.tables.disputes.proposals import Sender
from companion.tables.live_table import Table
from companion.tables.seating import seats

UNDO_MINUTES = 5


def check_command(table: Table, sender: Sender, command: commands.Command) -> Sender:
    """Refuse a command by which one player would change a result, or mark the sender as needing consent."""
    record = table.record
    if table.state.phase != "over" or _is_only_phone(record, sender.own):
        return sender
    match command:
        case commands.Rename() if not may_name(record, sender.own, sender.seat):
            raise Forbidden("The game is over, so its names are final.")
        case commands.PickDeck():
            raise Forbidden("The game is over, so its decks are final.")
        case commands.StopSharing() if sender.for_both and record.shared_unasked:
            raise Forbidden("The game ended while the other player was away, so only they can take their seat back.")
        case commands.HandOver(accept=True) if not _is_recent(table.head) and any(
            seat_request.id == command.seat_request and seat_request.seat != sender.own
            for seat_request in record.seat_requests
        ):
            raise Forbidden("The game is over, so only its own player can hand that seat over.")
    match _terms(record, command):
        case records.Rematch():
            return sender
        case records.SharePhone() | records.SwapSeats():
            return sender._replace(must_ask=True)
        case _:
            return sender._replace(must_ask=not may_reopen(table, sender.own))


def may_reopen(table: Table, own: Seat) -> bool:
    """Tell whether this seat's phone may still undo the game's end as it could any other move."""
    record = table.record
    return _is_recent(table.head) or seats.missed_the_end(record, own) or _is_only_phone(record, own)


def may_name(record: TableRecord, own: Seat, seat: Seat) -> bool:
    """Tell whether the phone in `own` may name `seat` after the game, which it may only if the name is lacking."""
    speaks_for_it = seat == own or (record.shared_by == own and not record.shared_unasked)
    return speaks_for_it and results.lacks_name(record, seat)


def _is_recent(ending: Entry) -> bool:
    return time.time() - ending.at < UNDO_MINUTES * 60


def _is_only_phone(record: TableRecord, own: Seat) -> bool:
    """Tell whether both players use this one phone, and so can agree in person.

    A phone that has taken the table over doesn't count, because it can't speak for them.
    """
    taken_over = any(one.reversible and one.taker == record.players[own].device_id for one in record.takeovers)
    return record.shared_by == own and record.players[OTHER[own]].device_id is None and not taken_over


def _terms(record: TableRecord, command: commands.Command) -> records.Terms | None:
    if isinstance(command, commands.AnswerProposal):
        return next((waiting.terms for waiting in record.proposals if waiting.id == command.proposal), None)
    return command.terms if isinstance(command, commands.Propose) else None
