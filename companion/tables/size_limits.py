"""These checks limit the bytes in a position and in a game's log, where every entry stores a whole position."""

from collections.abc import Sequence

import msgspec

from companion.engine import moves
from companion.engine.state import State
from companion.problems import OverLimit
from companion.storage import space_limits, stored_games
from companion.storage.database import Database
from companion.tables.live_table import Table

MAX_POSITION = 128_000
MAX_POSITION_IN_PLAY = 2 * MAX_POSITION  # A game that has reached MAX_POSITION can still be played on.
LOG_MEGABYTES = 200  # This stops one table from filling its group.
_ORDINARY_CARD = 4000


def _size(state: State) -> int:
    return len(msgspec.json.encode(state))


def _too_large() -> OverLimit:
    return OverLimit(
        "That would put more than %(limit)s kB of cards and effects on the table. Take something off it first.",
        limit=MAX_POSITION // 1000,
    )


def require_for_move(before: State, after: State, command: object) -> None:
    if (size := _size(after)) <= MAX_POSITION:
        return
    was = _size(before)
    adds_much = isinstance(command, moves.Play | moves.ByHand | moves.Correct) and size - was > _ORDINARY_CARD
    # A position that is already past both limits comes from an older release, and must stay playable.
    if adds_much or was <= MAX_POSITION_IN_PLAY < size:
        raise _too_large()


def require_room_in_log(db: Database, table: Table, adding: int = 0) -> None:
    space_limits.require_for_running_game(db, adding)
    left = LOG_MEGABYTES * space_limits.MEGABYTE - adding
    if space_limits.group_bytes(db) < left:  # The whole group is smaller than the limit, so the log need not be read.
        return
    seq, size = table.counted_log_size
    size += stored_games.bytes_logged(db, table.id, seq, table.last.seq)
    table.counted_log_size = table.last.seq, size
    if size >= left:
        raise OverLimit("This game's log is full (%(limit)s MB). Concede, and open a new table.", limit=LOG_MEGABYTES)


def require_for_replay(db: Database, table: Table, versions: Sequence[stored_games.ReplayedEntry]) -> None:
    largest = max((len(version.state.encode()) for version in versions), default=0)
    if _size(table.state) <= MAX_POSITION_IN_PLAY < largest:
        raise _too_large()
    require_room_in_log(db, table, sum(len(one.move) + len(one.facts) + len(one.state) for one in versions))
