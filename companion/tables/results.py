"""One browser's games, and its record by opponent and by deck."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Literal, NamedTuple

from companion.engine.state import OTHER, SEATS, Seat
from companion.storage import games, groups, results
from companion.storage.database import Database
from companion.storage.records import Entry, TableRecord
from companion.tables.change import TableChange

Result = Literal["won", "lost", "drawn"]


class Game(NamedTuple):
    record: TableRecord
    last: Entry
    seat: Seat | None  # None at a table that this browser only displays

    @property
    def result(self) -> Result | None:
        winner = self.last.state.winner
        if winner is None or self.seat is None:
            return None
        return "drawn" if winner == "draw" else "won" if winner == self.seat else "lost"


def games_of(db: Database, holder: str) -> list[Game]:
    """Newest first, without those that it removed or whose seat has gone to another device."""
    return [
        Game(record, games.last_entry(db, record.id), seat)
        for record in games.tables_of(db, holder)
        if (seat := next((s for s in SEATS if record.players[s].holder == holder), None)) or record.display == holder
    ]


def tally(played: list[Game], label: Callable[[TableRecord, Seat], str | None]) -> dict[str, Counter[Result]]:
    """Wins, losses and draws under each label, the most played first."""
    counts: dict[str, Counter[Result]] = defaultdict(Counter)
    for game in played:
        if game.seat and game.result and (name := label(game.record, game.seat)):
            counts[name][game.result] += 1
    return dict(sorted(counts.items(), key=lambda item: -item[1].total()))


def set_hidden(db: Database, holder: str, table_id: str, hidden: bool) -> None:
    with db.writing():
        games.set_hidden(db, holder, table_id, hidden)


def follow(change: TableChange) -> None:
    """Keep the group's results and house rules true to a change, inside its transaction."""
    record, state, was, before = change.record, change.state, change.table.record, change.table.state
    if state.winner or before.winner:
        results.delete(change.db, record.id)
        for seat in SEATS if state.winner else ():
            results.add(change.db, _result(change, seat), record.players[seat].holder)
    agreed = (record.house_rules, record.turn_limit, state.options)
    if agreed != (was.house_rules, was.turn_limit, before.options):
        groups.set_customs(change.db, groups.Customs(*agreed))


def outcome(winner: str, seat: Seat) -> results.Outcome:
    return "drawn" if winner == "draw" else "won" if winner == seat else "lost"


def _result(change: TableChange, seat: Seat) -> results.Result:
    players, state = change.record.players, change.state
    deck = players[seat].deck
    assert state.winner
    return results.Result(
        change.record.id,
        seat,
        change.head.at,
        outcome(state.winner, seat),
        players[seat].name,
        players[OTHER[seat]].name,
        deck.id if deck else None,
        deck.name if deck else "",
        state.sides[seat].played,
    )
