"""Going back along a game's log: before a move, or before a rewind or an amendment. No rule runs."""

from collections.abc import Container
from typing import NamedTuple

from msgspec.structs import replace

from companion.engine.facts import Fact, Kind, rolled
from companion.engine.rules import Rule
from companion.engine.state import Seat
from companion.problems import Stale
from companion.storage import games
from companion.storage.database import Database
from companion.storage.records import Entry, TableRecord
from companion.tables import history, lessons
from companion.tables.change import TableChange
from companion.tables.live import Table

_REWINDS = frozenset({Kind.UNDONE, Kind.REWOUND})


class Way(NamedTuple):
    """What going back to before an entry would do."""

    entry: Entry
    to: Entry  # the head afterwards
    revisions: games.Revisions
    dropped: list[int]
    restored: list[int]


def next_to_undo(db: Database, table: Table, *, rewinds_too: bool) -> Entry:
    """The last move, or the amendment that has come since."""
    last, head = table.last, table.head
    if rewinds_too and last.facts and last.facts[0].kind == Kind.REWOUND:
        return last
    if last.revisions and last.revisions[-1] > head.seq:
        amendment = games.entry(db, table.id, last.revisions[-1])
        if amendment.head == head.seq:
            return amendment
    return head


def may_undo_alone(entry: Entry, seat: Seat) -> bool:
    """Your own move, or a turn that was ended for you. What both agreed, and a roll, both take back."""
    if not entry.is_move or rolled(entry.facts) or any(fact.kind == Kind.DRAW_AGREED for fact in entry.facts):
        return False
    return entry.seat == seat or any(fact.kind == Kind.TURN_TAKEN for fact in entry.facts[:1])


def require_open(record: TableRecord) -> None:
    if record.rematch:
        raise Stale("This game is closed: its rematch has begun.")


def can_reverse(table: Table, entry: Entry, standing: Container[int]) -> bool:
    """Is this an amendment or a rewind that is still in force?"""
    if entry.seq in table.last.revisions:
        return True
    first = entry.facts[0] if entry.facts else None
    return bool(first and first.kind in _REWINDS and entry.head in standing and first.amount not in standing)


def way_back(db: Database, table: Table, seq: int) -> Way:
    require_open(table.record)
    head, revisions = table.head, table.last.revisions
    if seq == head.seq:
        if head.parent is None:
            raise Stale("There is nothing to undo.")
        return Way(head, history.entry(db, table, head.parent), revisions, [seq], [])
    chain = history.standing(db, table)
    entry = history.entry(db, table, seq) if 0 < seq <= table.last.seq else None
    if entry and seq in chain:
        place = chain.index(seq)
        return Way(entry, history.entry(db, table, chain[place - 1]), revisions, chain[place:], [])
    now = set(chain)
    if entry is None or not can_reverse(table, entry, now):
        raise Stale("That entry is not a move that still stands.")
    before = games.entry(db, table.id, seq - 1)
    then = set(games.chain(db, table.id, before.head, before.revisions))
    return Way(entry, games.head(db, table.id, before), before.revisions, sorted(now - then), sorted(then - now))


def go_back(change: TableChange, seat: Seat, way: Way) -> None:
    entry, state, was = way.entry, way.to.state, change.last.revisions
    if entry.is_move:
        set_options = any(fact.kind == Kind.OPTION_SET for fact in entry.facts)
        kind = Kind.UNDONE if entry.seq == change.head.seq else Kind.REWOUND
    else:
        set_options = entry.state.options != games.entry(change.db, change.record.id, entry.seq - 1).state.options
        kind = Kind.RESTORED
    if not set_options:
        # An option that was agreed since is not a move, and outlives the rewind.
        state = replace(state, options=change.state.options)
    fact = Fact(kind, Rule.CORRECTIONS, seat, amount=entry.seq, before=len(way.dropped), after=state.turn)
    change.add_return(seat, [fact], way.to, state, way.revisions)
    if way.dropped:
        lessons.forget_from(change, way.dropped[0])
    lessons.learn_again(change, way.restored)
    for facts in games.facts(change.db, change.record.id, sorted(set(was) ^ set(way.revisions))):
        if facts[0].kind == Kind.AMENDED and facts[0].amount <= way.to.seq:
            lessons.follow_amended(change, facts[0].amount, was)
