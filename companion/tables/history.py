"""Reading a game's log, and going back along it."""

from msgspec.structs import replace

from companion.engine.facts import Fact, Kind, rolled
from companion.engine.rules import Rule
from companion.engine.state import Seat
from companion.library import learning
from companion.problems import Stale, Unknown
from companion.storage import games
from companion.storage.database import Database
from companion.storage.records import Entry
from companion.tables.change import Change
from companion.tables.live import Table


def entry(db: Database, table: Table, seq: int) -> Entry:
    found = games.entry(db, table.id, seq) if seq <= table.last.seq else None
    if found is None:
        raise Unknown("The log has no such entry.")
    return found


def standing(db: Database, table: Table) -> list[int]:
    """The opening entry and the moves that have not been undone, oldest first."""
    parents = games.parents(db, table.id)
    chain = [table.head.seq]
    while chain[-1] in parents:
        chain.append(parents[chain[-1]])
    return chain[::-1]


def standing_entries(db: Database, table: Table) -> list[Entry]:
    seqs = set(standing(db, table))
    return [entry for entry in games.entries(db, table.id) if entry.seq in seqs]


def ledger(db: Database, table: Table, piece_id: str) -> list[tuple[int, Fact]]:
    """Everything that has happened to one hero or minion, with the entry that it happened in."""
    seqs = set(standing(db, table))
    return [
        (seq, fact)
        for seq, facts in games.facts_by_seq(db, table.id)
        for fact in facts
        if seq in seqs and fact.piece and fact.piece.id == piece_id
    ]


def may_undo_alone(head: Entry, seat: Seat) -> bool:
    """Your own move, or a turn that was ended for you. What both agreed, or saw rolled, both take back."""
    kind = head.facts[0].kind if head.facts else None
    return kind != Kind.DRAW_AGREED and not rolled(head.facts) and (head.seat == seat or kind == Kind.TURN_TAKEN)


def move_to_take_back(change: Change, seq: int) -> Entry:
    if change.record.rematch:
        raise Stale("This game is closed: its rematch has begun.")
    if not change.head.is_move:
        raise Stale("There is nothing to undo.")
    if seq == change.head.seq:
        return change.head
    if seq not in standing(change.db, change.table)[1:]:
        raise Stale("That entry is not a move that still stands.")
    return entry(change.db, change.table, seq)


def take_back(change: Change, seat: Seat, move: Entry) -> None:
    """Restore the stored position from before the move. No rule runs."""
    assert move.parent is not None
    earlier = entry(change.db, change.table, move.parent)
    state = earlier.state
    if not any(fact.kind == Kind.OPTION_SET for fact in move.facts):
        # An option that was agreed since is not a move, and outlives the rewind.
        state = replace(state, options=change.state.options)
    kind = Kind.UNDONE if move.seq == change.head.seq else Kind.REWOUND
    change.add_return(seat, Fact(kind, Rule.CORRECTIONS, seat, amount=move.seq, after=state.turn), earlier, state)
    learning.forget(change.db, change.record.id, move.seq)
