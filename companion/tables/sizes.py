"""How large a position may grow. Every entry of a game's log stores one."""

from collections.abc import Sequence

import msgspec

from companion.engine import moves
from companion.engine.state import State
from companion.problems import OverLimit
from companion.storage import games, room
from companion.storage.database import Database

MAX_POSITION = 128_000
MAX_POSITION_IN_PLAY = 2 * MAX_POSITION  # so that a game at the limit can be played on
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
    # A position that is past both limits already was stored before there were any.
    if adds_much or was <= MAX_POSITION_IN_PLAY < size:
        raise _too_large()


def require_for_replay(db: Database, now: State, versions: Sequence[games.Version]) -> None:
    largest = max((len(version.state.encode()) for version in versions), default=0)
    if _size(now) <= MAX_POSITION_IN_PLAY < largest:
        raise _too_large()
    room.require_for_running_game(db, sum(len(one.move) + len(one.facts) + len(one.state) for one in versions))
