"""These functions read a game's log with its amendments applied.

Those that read many entries let other requests run, so they must not be called inside a transaction.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from weakref import WeakKeyDictionary

from companion.engine.facts import Fact, Kind
from companion.engine.state import State
from companion.problems import Unknown
from companion.runtime.pacing import paced
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import Entry
from companion.tables.live_table import Table

PIECE_HISTORY_LINES = 80
# Facts of these kinds name a piece, but nothing happens to that piece.
_ONLY_MENTION = frozenset({Kind.ALL_ATTACKED, Kind.ALL_STOPPED, Kind.STAYED, Kind.OVERRIDDEN})
_READ_AT_ONCE = 25

EntryFacts = tuple[int, tuple[Fact, ...]]  # The pair is an entry's `seq` and its facts.


def entry(db: Database, table: Table, seq: int) -> Entry:
    if not 0 <= seq <= table.last.seq:
        raise Unknown("The log has no such entry.")
    return stored_games.entry(db, table.id, seq, table.last.revisions)


_chains: WeakKeyDictionary[Table, tuple[int, stored_games.Revisions, list[int]]] = WeakKeyDictionary()


def standing(db: Database, table: Table) -> list[int]:
    """List the `seq` of the opening entry and of each move that is not undone or struck out, oldest first."""
    now, kept = (table.head.seq, table.last.revisions), _chains.get(table)
    if kept is None or kept[:2] != now:
        kept = _chains[table] = *now, stored_games.chain(db, table.id, *now)
    return list(kept[2])


def batches(seqs: Sequence[int]) -> Iterator[Sequence[int]]:
    return (seqs[start : start + _READ_AT_ONCE] for start in range(0, len(seqs), _READ_AT_ONCE))


def entries(db: Database, table: Table, seqs: Sequence[int]) -> Iterator[Entry]:
    return entries_as_of(db, table.id, seqs, table.last.revisions)


def entries_as_of(
    db: Database, table_id: str, seqs: Sequence[int], revisions: stored_games.Revisions
) -> Iterator[Entry]:
    return paced(one for batch in batches(seqs) for one in stored_games.entries(db, table_id, batch, revisions))


def standing_facts(db: Database, table: Table, *, backwards: bool = False) -> Iterator[EntryFacts]:
    """Yield the facts of the moves that stand at this call, whatever is played while they are being read."""
    table_id, revisions, seqs = table.id, table.last.revisions, standing(db, table)[:: -1 if backwards else 1]
    return paced(
        pair
        for batch in batches(seqs)
        for pair in zip(batch, stored_games.facts(db, table_id, batch, revisions), strict=True)
    )


def piece_history(db: Database, table: Table, piece_id: str) -> list[tuple[int, Fact]]:
    """List the latest facts about one hero or minion, each with its entry's `seq`."""
    lines = (
        (seq, fact)
        for seq, facts in standing_facts(db, table, backwards=True)
        for fact in reversed(facts)
        if fact.piece and fact.piece.id == piece_id and fact.kind not in _ONLY_MENTION
    )
    return list(islice(lines, PIECE_HISTORY_LINES))[::-1]


def position_before(db: Database, table: Table, one: Entry) -> State:
    if one.parent is not None:
        return entry(db, table, one.parent).state
    return stored_games.entry(db, table.id, max(0, one.seq - 1)).state
