"""One browser's games."""

from typing import NamedTuple

from companion.engine.state import SEATS, Seat
from companion.runtime.pacing import paced
from companion.storage import games, results
from companion.storage.database import Database
from companion.storage.records import Entry, TableRecord
from companion.tables import removal
from companion.tables.results import outcome


class Game(NamedTuple):
    record: TableRecord
    last: Entry
    seat: Seat | None  # None at a table that this browser only displays

    @property
    def result(self) -> results.Outcome | None:
        winner = self.last.state.winner
        return outcome(winner, self.seat) if winner and self.seat else None


class Listing(NamedTuple):
    games: list[Game]
    damaged: list[str]  # their ids
    more: bool


def _seat_of(record: TableRecord, holder: str) -> Seat | None:
    """A phone that was removed from the group still finds its old games, to watch them."""
    return next((seat for seat in SEATS if removal.phone_of(record.players[seat].holder) == holder), None)


def games_of(db: Database, holder: str, *, finished: bool, limit: int, skip: int = 0) -> Listing:
    """The one last played first, without those that it removed or whose seat has gone to another device."""
    table_ids = results.listed(db, holder, finished=finished, limit=limit + 1, skip=skip)
    found, damaged = [], []
    for table_id in paced(table_ids[:limit]):
        try:
            record = games.table(db, table_id)
            if record and ((seat := _seat_of(record, holder)) or removal.phone_of(record.display) == holder):
                found.append(Game(record, games.last_entry(db, table_id), seat))
        except games.Damaged:
            damaged.append(table_id)
    return Listing(sorted(found, key=lambda game: -game.last.at), damaged, len(table_ids) > limit)
