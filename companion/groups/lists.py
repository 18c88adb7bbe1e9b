"""One browser's games, and what its next table begins with."""

from contextlib import suppress
from typing import NamedTuple

from companion.engine.state import Seat
from companion.pacing import paced
from companion.storage import games, groups, results
from companion.storage.database import Database
from companion.storage.groups import Customs
from companion.storage.records import Entry, TableRecord
from companion.tables import seats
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


def games_of(db: Database, holder: str, *, finished: bool, limit: int, skip: int = 0) -> Listing:
    """The one last played first, without those that it removed or whose seat has gone to another device."""
    table_ids = results.listed(db, holder, finished=finished, limit=limit + 1, skip=skip)
    found, damaged = [], []
    for table_id in paced(table_ids[:limit]):
        try:
            record = games.table(db, table_id)
            if record and ((seat := seats.own_seat(record, holder)) or record.display == holder):
                found.append(Game(record, games.last_entry(db, table_id), seat))
        except games.Damaged:
            damaged.append(table_id)
    return Listing(sorted(found, key=lambda game: -game.last.at), damaged, len(table_ids) > limit)


def own_customs(db: Database, holder: str) -> Customs:
    """Where everybody shares one group, a table follows its opener's last one, unless a group was imported since."""
    group = groups.group(db)
    imported = group.imported if group else 0
    for record in games.tables_of(db, holder, hidden_too=True, limit=1):
        with suppress(games.Damaged):
            last = games.last_entry(db, record.id)
            if last.at > imported:
                return Customs(record.house_rules, record.turn_limit, last.state.options)
    return groups.customs(db) if imported else Customs()
