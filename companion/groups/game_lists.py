"""The home page lists one browser's games, which are looked up here."""

from typing import NamedTuple

from companion.engine.state import SEATS, Seat
from companion.runtime.pacing import paced
from companion.storage import stored_games, stored_results
from companion.storage.database import Database
from companion.storage.records import Entry, TableRecord
from companion.tables.results import outcome
from companion.tables.seating import locked_seats


class ListedGame(NamedTuple):
    record: TableRecord
    last: Entry
    seat: Seat | None  # This is None at a table that the browser only displays.

    @property
    def result(self) -> stored_results.Outcome | None:
        winner = self.last.state.winner
        return outcome(winner, self.seat) if winner and self.seat else None


class Listing(NamedTuple):
    games: list[ListedGame]
    damaged: list[str]  # These are the ids of tables that can't be read.
    more: bool


def _seat_of(record: TableRecord, device_id: str) -> Seat | None:
    """Return the device's seat even if it is locked, so that a removed phone can still watch its old games."""
    return next((seat for seat in SEATS if locked_seats.phone_of(record.players[seat].device_id) == device_id), None)


def games_of(db: Database, device_id: str, *, finished: bool, limit: int, skip: int = 0) -> Listing:
    """List the device's games, starting with the one played last.

    A game is left out if the device took it off its list, or if the seat has gone to another device.
    """
    table_ids = stored_results.listed(db, device_id, finished=finished, limit=limit + 1, skip=skip)
    found, damaged = [], []
    for table_id in paced(table_ids[:limit]):
        try:
            record = stored_games.table(db, table_id)
            if record and ((seat := _seat_of(record, device_id)) or locked_seats.phone_of(record.display) == device_id):
                found.append(ListedGame(record, stored_games.last_entry(db, table_id), seat))
        except stored_games.Damaged:
            damaged.append(table_id)
    return Listing(sorted(found, key=lambda game: -game.last.at), damaged, len(table_ids) > limit)
