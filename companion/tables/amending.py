"""Making an amendment: its replay is checked and stored over many turns of the loop, and takes effect in one entry."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from companion.engine.facts import Fact, Kind
from companion.engine.rules import Rule
from companion.engine.state import Seat
from companion.pacing import paced
from companion.problems import OverLimit, Stale, Unsaved
from companion.storage import games
from companion.storage.database import Database
from companion.storage.records import Amend, Entry
from companion.tables import lessons, replaying
from companion.tables.change import TableChange
from companion.tables.live import Table
from companion.tables.replaying import Replay

MAX_AMENDMENTS = 50
MAX_REPLAYED = 20_000
_WRITTEN_AT_ONCE = 25


@contextmanager
def prepared(db: Database, table: Table, terms: Amend, *, store: bool) -> Iterator[Replay]:
    """Replay the game, and with `store` write it down ahead. Whatever `carry_out` didn't use is deleted again."""
    with table.amending:
        if len(table.last.revisions) >= MAX_AMENDMENTS:
            raise OverLimit("A game holds at most %(limit)s amendments.", limit=MAX_AMENDMENTS)
        replay = replaying.replay(db, table, terms)
        if games.count_versions(db, table.id) + len(replay.versions) > MAX_REPLAYED:
            raise OverLimit("Amendments can replay at most %(limit)s moves in one game.", limit=MAX_REPLAYED)
        if not store:
            yield replay
            return
        revision = replay.last.seq + 1
        _require_unchanged(table.last, replay)
        _delete(db, table, revision)  # left by a server that was stopped halfway
        try:
            for start in paced(range(0, len(replay.versions), _WRITTEN_AT_ONCE)):
                with db.writing():
                    games.add_versions(db, table.id, revision, replay.versions[start : start + _WRITTEN_AT_ONCE])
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
            if games.delete_versions(db, table.id, revision, _WRITTEN_AT_ONCE) < _WRITTEN_AT_ONCE:
                return


def carry_out(change: TableChange, seat: Seat, terms: Amend, replay: Replay | None) -> None:
    """`replay` is None unless it has been stored."""
    replay = _require_unchanged(change.last, replay)
    dropped = sorted({seq for seq in terms.drop if not terms.rewind_to or seq < terms.rewind_to})
    facts = [
        Fact(Kind.AMENDED if terms.move else Kind.STRUCK_OUT, Rule.CORRECTIONS, seat, amount=terms.entry),
        *(Fact(Kind.STRUCK_OUT, Rule.CORRECTIONS, seat, amount=seq) for seq in dropped),
    ]
    if terms.rewind_to:
        turn = replay.state.turn
        facts.append(Fact(Kind.REWOUND, Rule.CORRECTIONS, seat, amount=terms.rewind_to, before=replay.cut, after=turn))
    revisions = (*change.last.revisions, change.last.seq + 1)
    head = games.entry(change.db, change.record.id, replay.head, revisions)
    change.add_return(seat, facts, head, replay.state, revisions)
    for seq in dropped:
        lessons.forget(change, seq)
    if terms.rewind_to:
        lessons.forget_from(change, terms.rewind_to)
    if terms.move:
        lessons.follow_amended(change, terms.entry, revisions[:-1])
    else:
        lessons.forget(change, terms.entry)
