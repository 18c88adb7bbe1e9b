"""A rewind returns to a position that the log has stored, so no rule of the game runs.

It goes back to before a move, or to before an earlier rewind that no amendment has followed.
"""

from collections.abc import Container
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from companion.engine import moves
from companion.engine.facts import Fact, Kind, roll_results
from companion.engine.rules import Rule
from companion.engine.state import Seat
from companion.problems import Stale
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import Entry, TableRecord
from companion.tables import commands, library_updates
from companion.tables.change import TableChange
from companion.tables.history import amendments_in_force, game_log
from companion.tables.live_table import Table

_REWINDS = frozenset({Kind.UNDONE, Kind.REWOUND})
_command = msgspec.json.Decoder(commands.Command).decode


class RewindPlan(NamedTuple):
    """A plan says what going back to before `entry` would do."""

    entry: Entry
    to: Entry  # This move becomes the head.
    dropped: list[int]
    restored: list[int]


def next_to_undo(db: Database, table: Table, *, rewinds_too: bool) -> Entry:
    """Return the last move, or an amendment made since. With `rewinds_too`, a rewind just made comes first."""
    last, head = table.last, table.head
    if rewinds_too and last.facts and last.facts[0].kind == Kind.REWOUND:
        return last
    passed: set[int] = set()
    for seq in reversed(last.revisions):
        if seq < head.seq:
            break
        amendment = stored_games.entry(db, table.id, seq)
        # Repeated undos go ever further back, and never undo each other.
        if isinstance(_command(amendment.move), commands.Undo):
            passed.add(amendment.facts[0].amount)
        elif seq not in passed:
            in_force = amendments_in_force.load(db, table.id, last.revisions)
            is_next = amendment.head == head.seq and can_reverse(amendment, (head.seq,), in_force)
            return amendment if is_next else head
    return head


def was_agreed(entry: Entry) -> bool:
    """Tell whether a move came from a proposal."""
    return any(fact.kind in (Kind.DRAW_AGREED, Kind.COUNT_TAKEN) for fact in entry.facts[:1])


def may_undo_alone(entry: Entry, seat: Seat) -> bool:
    """Tell whether the seat may undo this entry without the other's consent.

    A player may undo their own move, the taking of their turn, or a correction by which the opponent won. An agreed
    move, or a move with a roll in it, needs both players.
    """
    if not entry.is_move or roll_results(entry.facts) or was_agreed(entry):
        return False
    if entry.seat == seat or any(fact.kind == Kind.TURN_TAKEN for fact in entry.facts[:1]):
        return True
    return won_by_correction(entry)


def won_by_correction(entry: Entry) -> bool:
    """Tell whether a player won by correcting a number. Nothing confirms a correction, so the loser may undo it."""
    return entry.is_move and entry.state.winner == entry.seat and isinstance(_command(entry.move), moves.Correct)


def require_open(record: TableRecord) -> None:
    if record.rematch:
        raise Stale("This game is closed: its rematch has begun.")


def can_reverse(entry: Entry, standing: Container[int], amendments: amendments_in_force.AmendmentsInForce) -> bool:
    """Tell whether the entry is an amendment or a rewind that is still in force."""
    if entry.is_move or not entry.facts or amendments_in_force.is_an_amendment(entry.facts):
        return entry.seq in amendments.in_force
    first = entry.facts[0]
    if first.kind == Kind.RESTORED:
        changed_more = first.before > 0 or entry.seq in entry.revisions
        return first.text == amendments_in_force.A_REWIND and changed_more and entry.head in standing
    return first.kind in _REWINDS and entry.head in standing and first.amount not in standing


def plan_rewind(db: Database, table: Table, seq: int) -> RewindPlan:
    require_open(table.record)
    head, revisions = table.head, table.last.revisions
    if seq == head.seq:
        if head.parent is None:
            raise Stale("There is nothing to undo.")
        return RewindPlan(head, game_log.entry(db, table, head.parent), [seq], [])
    chain = game_log.standing(db, table)
    entry = game_log.entry(db, table, seq) if 0 < seq <= table.last.seq else None
    if entry and seq in chain:
        place = chain.index(seq)
        return RewindPlan(entry, game_log.entry(db, table, chain[place - 1]), chain[place:], [])
    now = set(chain)
    if entry and can_reverse(entry, now, amendments_in_force.load(db, table.id, revisions)):
        before = stored_games.entry(db, table.id, seq - 1)
        if before.revisions == revisions:
            then = set(stored_games.chain(db, table.id, before.head, revisions))
            return RewindPlan(entry, stored_games.head(db, table.id, before), sorted(now - then), sorted(then - now))
    raise Stale("That entry is not a move that still stands.")


def go_back(change: TableChange, seat: Seat, plan: RewindPlan) -> None:
    entry, state = plan.entry, plan.to.state
    if entry.is_move:
        set_options = any(fact.kind == Kind.OPTION_SET for fact in entry.facts)
        kind = Kind.UNDONE if entry.seq == change.head.seq else Kind.REWOUND
    else:
        set_options = (
            entry.state.options != stored_games.entry(change.db, change.record.id, entry.seq - 1).state.options
        )
        kind = Kind.RESTORED
    if not set_options:
        # An option that was agreed since is not a move, and outlives the rewind.
        state = replace(state, options=change.state.options)
    what = "" if entry.is_move else amendments_in_force.A_REWIND
    fact = Fact(kind, Rule.CORRECTIONS, seat, amount=entry.seq, before=len(plan.dropped), after=state.turn, text=what)
    change.add_return(seat, [fact], plan.to, state, change.last.revisions)
    if plan.dropped:
        library_updates.forget_from(change, plan.dropped[0])
    library_updates.learn_again(change, plan.restored)
