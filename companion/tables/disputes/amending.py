"""An amendment, or the taking back of one, is stored and applied here.

The replayed moves are written in many small transactions, so that other requests can run. One final log entry then puts
them all into effect.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec.structs import replace

from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import Seat
from companion.problems import OverLimit, Stale, Unsaved
from companion.runtime.pacing import paced
from companion.storage import stored_games
from companion.storage.database import Database
from companion.storage.records import Amend, Entry, Proposal, Rewind
from companion.tables import library_updates, size_limits
from companion.tables.change import TableChange
from companion.tables.history import amendments_in_force, replaying
from companion.tables.history.replaying import Replay
from companion.tables.live_table import Table

MAX_AMENDMENTS = 50
MAX_REPLAYED = 20_000
_WRITTEN_AT_ONCE = 25


@contextmanager
def prepared(db: Database, table: Table, terms: Amend | Rewind, *, store: bool) -> Iterator[Replay]:
    """Replay the game and, if `store` is set, write the replayed moves. They are deleted again if the block raises."""
    with table.amendment_lock:
        # A game that is full of amendments still has room to take each of them back.
        room = 2 if isinstance(terms, Rewind) else 1
        if len(table.last.revisions) >= room * MAX_AMENDMENTS:
            raise OverLimit("A game holds at most %(limit)s amendments.", limit=room * MAX_AMENDMENTS)
        replay = replaying.replay(db, table, terms)
        if stored_games.count_versions(db, table.id) + len(replay.versions) > room * MAX_REPLAYED:
            raise OverLimit("Amendments can replay at most %(limit)s moves in one game.", limit=room * MAX_REPLAYED)
        size_limits.require_for_replay(db.within(table.record.group), table, replay.versions)
        if not store:
            yield replay
            return
        revision = replay.last.seq + 1
        _require_unchanged(table.last, replay)
        _delete(db, table, revision)  # A server that was stopped halfway may have left rows behind.
        try:
            for start in paced(range(0, len(replay.versions), _WRITTEN_AT_ONCE)):
                with db.writing():
                    stored_games.add_versions(db, table.id, revision, replay.versions[start : start + _WRITTEN_AT_ONCE])
            yield replay
        except Exception:
            with suppress(Unsaved):
                _delete(db, table, revision)
            raise


def _require_unchanged(last: Entry, replay: Replay | None) -> Replay:
    if replay is None or replay.last is not last:
        raise Stale("The table changed just before that tap, so it was not logged. Look, and tap again.")
    return replay


def _delete(db: Database, table: Table, revision: int) -> None:
    for _ in paced(range(0, MAX_REPLAYED, _WRITTEN_AT_ONCE)):
        with db.writing():
            if stored_games.delete_versions(db, table.id, revision, _WRITTEN_AT_ONCE) < _WRITTEN_AT_ONCE:
                return


def carry_out(change: TableChange, seat: Seat, terms: Amend | Rewind, replay: Replay | None) -> None:
    """Log the entry that puts a replay into effect. `replay` is None unless `prepared` has stored it."""
    replay, was = _require_unchanged(change.last, replay), change.last.revisions
    dropped = sorted({seq for seq in terms.drop if not terms.rewind_to or seq < terms.rewind_to})
    facts = [
        _first_fact(change, seat, terms, replay),
        *(Fact(Kind.STRUCK_OUT, Rule.CORRECTIONS, seat, amount=seq) for seq in dropped),
    ]
    if terms.rewind_to:
        turn = replay.state.turn
        facts.append(Fact(Kind.REWOUND, Rule.CORRECTIONS, seat, amount=terms.rewind_to, before=replay.cut, after=turn))
    revisions = (*was, change.last.seq + 1)
    head = stored_games.entry(change.db, change.record.id, replay.head, revisions)
    change.add_return(seat, facts, head, replay.state, revisions)
    change.update(proposals=tuple(_adjusted_to_replay(waiting, replay) for waiting in change.record.proposals))
    library_updates.forget_from(change, replay.head + 1)
    for seq in reversed(replay.left_out):
        if seq < replay.head:
            library_updates.forget(change, seq)
    library_updates.learn_again(change, replay.restored)
    for seq in replay.reread:
        library_updates.follow_amended(change, seq, was)


def _first_fact(change: TableChange, seat: Seat, terms: Amend | Rewind, replay: Replay) -> Fact:
    if isinstance(terms, Amend):
        return Fact(Kind.AMENDED if terms.move else Kind.STRUCK_OUT, Rule.CORRECTIONS, seat, amount=terms.entry)
    fact = Fact(Kind.RESTORED, Rule.CORRECTIONS, seat, amount=terms.before, after=replay.state.turn)
    if amendments_in_force.is_an_amendment(stored_games.facts(change.db, change.record.id, (terms.before,))[0]):
        return replace(fact, text=amendments_in_force.AN_AMENDMENT)
    return replace(fact, text=amendments_in_force.A_REWIND, before=len(replay.left_out))


def _adjusted_to_replay(proposal: Proposal, replay: Replay) -> Proposal:
    """Update a waiting proposal so that it names the same minions, and drops no move that is already gone."""
    terms = proposal.terms
    if not isinstance(terms, Amend | Rewind):
        return proposal
    if isinstance(terms, Amend) and terms.move:
        terms = replace(terms, move=replay.minions.renumbered(terms.move))
    drop, rewind_to = tuple(seq for seq in terms.drop if seq not in replay.left_out), terms.rewind_to
    if rewind_to in replay.left_out:
        rewind_to = next((version.seq for version in replay.versions if version.seq > (terms.rewind_to or 0)), None)
    return replace(proposal, terms=replace(terms, drop=drop, rewind_to=rewind_to))
