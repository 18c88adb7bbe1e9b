"""A dead minion is looked up in the log, so that it can be brought back as it was.

Reading the log lets other requests run, so it must not be done inside a transaction.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from companion.engine.facts import Fact, Kind
from companion.engine.state import Minion, Piece, State
from companion.storage.database import Database
from companion.tables.history import game_log
from companion.tables.live_table import Table

_LISTED = 30


class DeadMinion(NamedTuple):
    was: Minion | None = None  # This is None if the minion is not dead.
    # These are the ids in the row where the minion last stood. There are none if it died in the move that brought it.
    row: tuple[str, ...] = ()


def _living(state: State) -> dict[str, DeadMinion]:
    """Return the living minions by id. A minion with no Health left may remain during a prompt, and is skipped."""
    rows = {seat: tuple(minion.id for minion in side.minions) for seat, side in state.sides.items()}
    return {minion.id: DeadMinion(minion, rows[minion.side]) for minion in state.minions() if not minion.dead}


def _deaths_and_returns(facts: Sequence[Fact]) -> Iterator[tuple[Piece, bool]]:
    """Yield each minion that dies, with True, and each that comes back, with False."""
    for fact in facts:
        if fact.kind in (Kind.DIED, Kind.BROUGHT_BACK) and fact.piece:
            yield fact.piece, fact.kind == Kind.DIED
        elif fact.kind == Kind.REBORN and fact.source:
            yield fact.source, False  # A reborn minion's card is still on the table.


def _deaths(newest_first: Iterable[game_log.EntryFacts]) -> Iterator[tuple[int, Piece]]:
    seen = set()
    for seq, facts in newest_first:
        for piece, died in reversed(list(_deaths_and_returns(facts))):
            if died and piece.id not in seen:
                yield seq, piece
            seen.add(piece.id)


def dead(db: Database, table: Table) -> list[Piece]:
    """List the dead minions, starting with the one that died last."""
    return [piece for _, piece in islice(_deaths(game_log.standing_facts(db, table, backwards=True)), _LISTED)]


def as_it_was(db: Database, table: Table, minion_id: str, before: int | None = None) -> DeadMinion:
    """Return a dead minion as it last stood alive, or as it arrived if it died in that same move.

    With `before`, that entry and later ones are ignored.
    """
    entries = (one for one in game_log.standing_facts(db, table, backwards=True) if before is None or one[0] < before)
    seq = next((seq for seq, piece in _deaths(entries) if piece.id == minion_id), None)
    if seq is None:
        return DeadMinion()
    entry = game_log.entry(db, table, seq)
    while entry.parent is not None:
        earlier = game_log.entry(db, table, entry.parent)
        if earlier.state.minion(minion_id) is None:
            break
        if dead_minion := _living(earlier.state).get(minion_id):
            return dead_minion
        entry = earlier
    return DeadMinion(next((minion for minion in _arrivals(entry.facts) if minion.id == minion_id), None))


def _arrivals(facts: Sequence[Fact]) -> Iterator[Minion]:
    for fact in facts:
        if fact.kind in (Kind.PLAYED, Kind.SUMMONED, Kind.COPIED) and fact.card and fact.piece:
            seat, summoned = fact.seat, fact.kind != Kind.PLAYED
            yield Minion(fact.piece.id, fact.card, seat, seat, summoned=summoned, just_arrived=True)


class DeadMinions:
    """This class answers `as_it_was` during a replay from the entry `start`, whose moves are not in the log yet."""

    def __init__(self, db: Database, table: Table, start: int, state: State) -> None:
        self._db, self._table, self._start = db, table, start
        self._last_seen = {minion.id: DeadMinion(minion) for minion in state.minions()} | _living(state)
        self._is_dead: dict[str, bool] = {}

    def read(self, facts: Sequence[Fact], state: State) -> None:
        self._last_seen.update((minion.id, DeadMinion(minion)) for minion in _arrivals(facts))
        self._last_seen.update(_living(state))
        self._is_dead.update((piece.id, died) for piece, died in _deaths_and_returns(facts))

    def as_it_was(self, minion_id: str) -> DeadMinion:
        if minion_id in self._is_dead:
            return self._last_seen.get(minion_id, DeadMinion()) if self._is_dead[minion_id] else DeadMinion()
        return as_it_was(self._db, self._table, minion_id, self._start)
